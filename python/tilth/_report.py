"""What a command tells."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any


class Report(Mapping[str, Any]):
    """The keys of the command's --json, as items and as attributes. It prints as the command's summary."""

    def __init__(self, results: dict[str, Any], summary: str) -> None:
        self._results = results
        self._summary = summary

    def __getitem__(self, key: str) -> Any:
        return self._results[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        if key not in self._results:
            raise AttributeError(f"this report has no {key}; it has {', '.join(self) or 'no keys'}")
        return self._results[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        return self._summary.rstrip() or "Done"

    def table(self, key: str) -> Any:
        """One of its lists, such as "curve", "links", "days" or "bodies", as a pandas DataFrame."""
        import pandas

        rows = getattr(self, key)
        frame = pandas.DataFrame.from_dict(rows, orient="index") if isinstance(rows, dict) else pandas.DataFrame(rows)
        return frame.assign(date=pandas.to_datetime(frame["date"])) if "date" in frame else frame
