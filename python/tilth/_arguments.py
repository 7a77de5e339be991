"""From Python's values to the words that a command takes."""

from __future__ import annotations

import datetime
import json
import numbers
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy
from numpy.typing import NDArray

from ._engine import TilthError, as_bytes


class Shapes(Protocol):
    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


class Table(Protocol):
    def to_csv(self, file: Any, /, *, index: bool) -> Any: ...


class Named:
    """What stands for its path where a command takes a name."""

    @property
    def path(self) -> str:
        raise NotImplementedError


PathName: TypeAlias = str | os.PathLike[str]
File: TypeAlias = PathName | Shapes | Table
Value: TypeAlias = PathName | Named | float | datetime.date | Sequence[float] | Sequence[str] | NDArray[Any]
Assignments: TypeAlias = str | Sequence[str] | Mapping[str, Value | File]


class Flag(NamedTuple):
    name: str
    takes: str  # As --help spells it.
    repeats: bool
    required: bool = False

    @property
    def separator(self) -> str:
        return "x" if self.takes in ("WxH", "CxR") else ":" if self.takes == "MIN:MAX" else ","


Given: TypeAlias = Iterable[tuple[Flag, object]]


def _is_list(value: object) -> bool:
    if isinstance(value, numpy.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _has_shapes(value: object) -> bool:
    # Its class is asked first, since working the shapes out can be slow.
    return hasattr(type(value), "__geo_interface__") or hasattr(value, "__geo_interface__")


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, numpy.generic) else str(value)


class Spelling:
    """Spells options out. Shapes and tables become files, which last until it is closed."""

    def __init__(self) -> None:
        self._folders: list[tempfile.TemporaryDirectory[str]] = []

    def close(self) -> None:
        for folder in self._folders:
            folder.cleanup()

    def options(self, given: Given) -> dict[str, list[str]]:
        words = {}
        for flag, value in given:
            if flag.name.startswith("-") and not flag.takes:
                if value:
                    words[flag.name] = list[str]()
            elif value is not None and (texts := self._texts(flag, value)):
                words[flag.name] = [as_bytes(text) for text in texts]
            elif flag.required:
                raise TilthError(f"{flag.name} is required")
        return words

    def _texts(self, flag: Flag, value: Any) -> list[str]:
        if flag.repeats and isinstance(value, Mapping):
            # A name is left as it is, and a key is spelt with hyphens.
            return [f"{self._key(flag, key)}={self._text(flag, each)}" for key, each in value.items()]
        is_one_of_parts = _is_list(value) and "," in flag.takes and all(isinstance(n, numbers.Real) for n in value)
        if flag.repeats and _is_list(value) and not (is_one_of_parts and len(value) > 0):
            return [self._text(flag, each) for each in value]
        return [self._text(flag, value)]

    @staticmethod
    def _key(flag: Flag, text: str) -> str:
        if "KEY" not in flag.takes and flag.name != "ASSIGNMENTS":
            return text
        name, dot, key = text.rpartition(".")
        return name + dot + key.rstrip("_").replace("_", "-")

    def _text(self, flag: Flag, value: Any) -> str:
        if isinstance(value, str | os.PathLike):
            return str(os.fspath(value))
        if isinstance(value, Named) and "FILE" not in flag.takes:
            return value.path
        if isinstance(value, bool | numpy.bool_):
            return "true" if value else "false"
        if isinstance(value, numbers.Real):
            return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)
        if isinstance(value, datetime.date):
            return value.isoformat().removesuffix("T00:00:00")
        if _is_list(value):
            return flag.separator.join(self._text(flag, part) for part in value)
        if "FILE" in flag.takes + flag.name and (_has_shapes(value) or hasattr(value, "to_csv")):
            return str(self._written(flag, value))
        raise TypeError(f"{flag.name} does not take a {type(value).__name__}")

    def _written(self, flag: Flag, value: Any) -> Path:
        self._folders.append(tempfile.TemporaryDirectory(prefix="tilth-"))
        file = Path(self._folders[-1].name, flag.name.lstrip("-").lower())
        if not _has_shapes(value):
            index = value.index
            value.to_csv(file.with_suffix(".csv"), index=any(index.names) or index.dtype.kind == "M")
            return file.with_suffix(".csv")
        # __geo_interface__ leaves the coordinate system out, so shapes that have one go as longitudes and latitudes.
        if getattr(value, "crs", None) is not None and hasattr(value, "to_crs"):
            value = value.to_crs(4326)
        file.with_suffix(".geojson").write_text(json.dumps(value.__geo_interface__, default=_plain))
        return file.with_suffix(".geojson")
