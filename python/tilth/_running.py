"""Runs a command on an open scene or on a file."""

from __future__ import annotations

import os
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeAlias

from ._arguments import Given, PathName, Spelling
from ._engine import Handle, TilthError, as_bytes
from ._report import Report

if TYPE_CHECKING:
    from ._scene import Scene

    Subject: TypeAlias = Scene | PathName


def run(command: str, scene: Subject | None, threads: int | None, given: Given) -> Report:
    if threads is not None and not 1 <= threads <= 1024:
        raise TilthError(f"--threads: {threads} is not from 1 to 1024")
    request: dict[str, Any] = {"command": command, "threads": int(threads or 0)}
    if isinstance(scene, str | os.PathLike):
        request["file"] = as_bytes(scene)
    handle = Handle() if scene is None or isinstance(scene, str | os.PathLike) else scene._handle
    with closing(Spelling()) as spelling:
        answer, _ = handle.work("command", options=spelling.options(given), **request)
    return Report(**answer)


def create(command: str, file: PathName | None, threads: int | None, given: Given) -> Scene:
    from ._scene import Scene, open

    if file is not None:
        run(command, file, threads, given)
        return open(file)
    scene = Scene()
    run(command, scene, threads, given)
    return scene
