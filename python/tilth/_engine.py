"""Calls into libtilth, which app/library/PythonBridge.cpp answers."""

from __future__ import annotations

import ctypes
import json
import os
import sys
import threading
import warnings
from pathlib import Path
from typing import Any, NoReturn

import numpy
from numpy.typing import NDArray


class TilthError(Exception):
    """Bad input or a failure, with the message that the command line gives. Nothing was changed."""


class TilthWarning(UserWarning):
    """A cap, a guess, a dropped row or an ignored setting."""


def _load() -> ctypes.CDLL:
    # In a wheel it lies within the package, and in a build or an installation above it.
    for folder in Path(__file__).resolve().parents:
        if (file := folder / "lib/libtilth.so.1").exists():
            library = ctypes.CDLL(str(file))
            library.tilthPythonCreate.restype = ctypes.c_void_p
            library.tilthPythonRun.restype = ctypes.c_char_p
            return library
    raise ImportError("Tilth's engine, lib/libtilth.so.1, is not installed with this package")


_library = _load()


def as_bytes(text: str | os.PathLike[str]) -> str:
    """One letter for each byte, since a file's name need not be UTF-8."""
    if "\0" in os.fspath(text):
        raise TilthError(f"{text!r}: a text cannot hold a null character")
    return os.fsencode(text).decode("latin-1")


def warn(message: str) -> None:
    """At the caller's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, TilthWarning, stacklevel=level)


class Handle:
    """A scene, a run or an array in the engine. Threads that use the same one take turns."""

    __array_interface__: dict[str, Any]

    def __init__(self) -> None:
        self._destroy = _library.tilthPythonDestroy
        self._address = ctypes.c_void_p(_library.tilthPythonCreate())
        self._turn = threading.Lock()
        if not self._address:
            raise MemoryError

    def __del__(self) -> None:
        self._destroy(self._address)

    def __reduce__(self) -> NoReturn:
        raise TypeError("an open scene cannot be pickled; save it, and give the other process its file's name")

    def ask(self, request: str, **given: Any) -> Any:
        """For what takes no time."""
        return self._unpack(self._send(Handle(), {"do": request, **given}, None))

    def work(self, request: str, values: NDArray[numpy.float32] | None = None, **given: Any) -> tuple[Any, Handle]:
        """Gives the answer, and a handle to what the request made.

        Python delivers Ctrl-C only between its own instructions, so the engine runs on another thread.
        """
        call = Handle()
        replies: list[bytes | None] = [None]
        done = threading.Event()

        def send() -> None:
            try:
                replies[0] = self._send(call, {"do": request, **given}, values)
            finally:
                done.set()

        threading.Thread(target=send, name="tilth", daemon=True).start()
        try:
            done.wait()
        except BaseException:
            _library.tilthPythonStop(call._address)
            done.wait()
            raise
        return self._unpack(replies[0]), call

    def array(self, request: str, **given: Any) -> NDArray[Any]:
        """A view of the engine's own memory, which lasts as long as the array."""
        layout, owner = self.work(request, **given)
        owner.__array_interface__ = {**layout, "shape": tuple(layout["shape"]), "data": tuple(layout["data"])}
        owner.__array_interface__["version"] = 3
        return numpy.asarray(owner)

    def _send(self, call: Handle, request: dict[str, Any], values: NDArray[numpy.float32] | None) -> bytes | None:
        text = json.dumps(request).encode()
        data = None if values is None else ctypes.c_void_p(values.ctypes.data)
        with self._turn:
            reply: bytes | None = _library.tilthPythonRun(call._address, self._address, text, data)
        return reply

    @staticmethod
    def _unpack(text: bytes | None) -> Any:
        if text is None:
            raise MemoryError
        reply = json.loads(text)
        for message in reply["warnings"]:
            warn(message)
        if "error" in reply:
            raise TilthError(reply["error"])
        return reply["value"]
