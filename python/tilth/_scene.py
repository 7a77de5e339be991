"""An open scene."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

import numpy
from numpy.typing import ArrayLike, NDArray

from . import commands, kinds
from ._arguments import File, Flag, PathName, Spelling, Value
from ._engine import Handle, TilthError, as_bytes
from ._features import Feature, Features
from ._node import Node
from ._physics import Run

SomeNode = TypeVar("SomeNode", bound=Node)
Size = int | tuple[int, int]


@dataclass(frozen=True)
class Picture:
    """A notebook shows it."""

    png: bytes = field(repr=False)

    def _repr_png_(self) -> bytes:
        return self.png


class Scene(commands.SceneCommands):
    """A terrain and all that stands on it. Every command is a method, and none saves it but save().

    It keeps what it has worked out, so after an edit only what follows from that edit is done again.
    """

    def __init__(self) -> None:
        """An empty one. See tilth.new() and tilth.open()."""
        self._handle = Handle()

    def save(self, file: PathName) -> None:
        """It fails rather than undo what another program did to the file since it was opened or saved."""
        self._handle.work("save", file=as_bytes(file))

    def copy(self) -> Scene:
        """It costs nothing, and the two share what has been worked out."""
        other = Scene()
        other._handle = self._handle.work("copy")[1]
        return other

    __copy__ = copy

    def __deepcopy__(self, copied: object) -> Scene:
        return self.copy()

    def __repr__(self) -> str:
        return f"<tilth.Scene with {len(self._handle.ask('nodes'))} nodes>"

    # Nodes

    def _node(self, reference: tuple[int, str]) -> Node:
        return Node._kinds[reference[1]](self, reference[0])

    def __getitem__(self, name: str) -> Node:
        """By its name, or by its path where several share that."""
        return self._node(self._handle.ask("find", name=as_bytes(name)))

    def __contains__(self, name: str) -> bool:
        try:
            self[name]
        except TilthError:
            return any(node.name == name for node in self.nodes())
        return True

    def node(self, name: str, kind: type[SomeNode]) -> SomeNode:
        """The same as scene[name], for a type checker to know its keys."""
        node = self[name]
        if not isinstance(node, kind):
            raise TilthError(f"{name} is a {node.kind_name}, and no {kind.kind_name}")
        return node

    @overload
    def nodes(self) -> list[Node]: ...
    @overload
    def nodes(self, kind: type[SomeNode]) -> list[SomeNode]: ...
    def nodes(self, kind: type[Node] = Node) -> list[Any]:
        """All, or those of one of tilth.kinds."""
        return [node for each in self._handle.ask("nodes") if isinstance(node := self._node(each), kind)]

    @overload
    def add_node(self, kind: str, /, name: str = "", parent: str | Node | None = None, **keys: Value) -> Node: ...
    @overload
    def add_node(
        self, kind: type[SomeNode], /, name: str = "", parent: str | Node | None = None, **keys: Value
    ) -> SomeNode: ...
    def add_node(
        self, kind: str | type[Node], /, name: str = "", parent: str | Node | None = None, **keys: Value
    ) -> Node:
        """The same as add(), and gives the new node."""
        word = kind if isinstance(kind, str) else kind.kind_name
        holder = None if parent is None else self._own(parent).path
        added = self.add(word, name=name or None, parent=holder, set=keys).added
        if word == kinds.Law.kind_name:  # The scene may have had it already.
            return next(law for law in self.nodes(kinds.Law) if law.name == added)
        return self._newest(word)

    def _newest(self, kind: str) -> Node:
        return self._node(self._handle.ask("newest", kind=kind))

    def _own(self, node: str | Node) -> Node:
        if isinstance(node, Node) and node._scene is not self:
            raise TilthError(f"{node.name} belongs to another scene")
        return node if isinstance(node, Node) else self[node]

    # Arrays

    def heights(self, size: Size | None = None) -> NDArray[numpy.float32]:
        """Metres, north row first, with NaN for voids. `size` is columns and rows over the same ground.

        The array is the engine's own memory, so it is read-only. Later edits leave it as it is.
        """
        return self.map("height", size)

    def map(self, name: str, size: Size | None = None) -> NDArray[Any]:
        """One of export's maps, such as "slope", "flow" or "mask:NAME". Colours and normals are RGBA bytes."""
        options = Spelling().options([(Flag("--map", "NAME", False), name), (Flag("--size", "WxH", False), size)])
        return self._handle.array("map", options=options)

    def add_layer(self, heights: ArrayLike, name: str = "", parent: str | Node | None = None) -> kinds.Elevation:
        """Adds metres, north row first, over the whole terrain, as its highest layer. NaN is a void."""
        return self._add_array("add layer", kinds.Elevation, heights, name, parent)

    def add_mask(self, shares: ArrayLike, parent: str | Node, name: str = "") -> kinds.Mask:
        """Limits a layer, a ground material or a scatter by values from 0 to 1, laid out like heights."""
        return self._add_array("add mask", kinds.Mask, shares, name, parent)

    def _add_array(
        self, request: str, kind: type[SomeNode], array: ArrayLike, name: str, parent: str | Node | None
    ) -> SomeNode:
        masked = numpy.ma.asarray(array, dtype=numpy.float32)  # type: ignore[no-untyped-call]
        values = numpy.ascontiguousarray(masked.filled(numpy.nan))
        if values.ndim != 2:
            raise TilthError(f"the array needs rows and columns, and its shape is {values.shape}")
        holder = None if parent is None else self._own(parent)._id
        self._handle.work(request, values, shape=values.shape, name=as_bytes(name), parent=holder)
        return kind(self, self._newest(kind.kind_name)._id)

    # Shapes and tables

    def features(self, what: Literal["fields", "zones", "sensors", "gateways"]) -> Features:
        """With the attributes of an export, in longitudes and latitudes if the scene lies on the earth."""
        if what not in ("fields", "zones", "sensors", "gateways"):
            raise TilthError(f"'{what}' is not one of fields, zones, sensors, gateways")
        are_areas = what in ("fields", "zones")
        answer, _ = self._handle.work(what if are_areas else "stations")
        found = [Feature(each["geometry"], each["properties"]) for each in answer["features"]]
        wanted = [feature for feature in found if are_areas or feature.properties["kind"] + "s" == what]
        return Features(wanted, "EPSG:4326" if answer["on_earth"] else None)

    def table(self, what: Literal["fields", "zones", "sensors", "gateways", "readings", "scatter"]) -> Any:
        """A pandas DataFrame. "readings" are those of real probes, with their flags."""
        if what != "readings" and what != "scatter":
            return self.features(what).to_pandas()
        import pandas

        with tempfile.TemporaryDirectory(prefix="tilth-") as folder:
            file = Path(folder, "table.csv")
            self.readings(out=file) if what == "readings" else self.export(file, what=what)
            return pandas.read_csv(file, dtype={"id": str}, keep_default_na=False, na_values=[""])

    # Pictures and physics

    def picture(self, size: tuple[int, int] = (800, 450), **flags: Any) -> Picture:
        """With the flags of render()."""
        with tempfile.TemporaryDirectory(prefix="tilth-") as folder:
            file = Path(folder, "picture.png")
            self.render(file, size=size, **flags)
            return Picture(file.read_bytes())

    def _repr_png_(self) -> bytes:
        return self.picture().png

    def start_physics(
        self, step: float | None = None, integrator: str | None = None, laws: File | Sequence[File] | None = None
    ) -> Run:
        """With the flags of simulate()."""
        flags = Flag("--step", "DT", False), Flag("--integrator", "NAME", False), Flag("--laws", "FOLDER", True)
        with closing(Spelling()) as spelling:
            options = spelling.options(zip(flags, (step, integrator, laws), strict=True))
            answer, handle = self._handle.work("start", options=options)
        return Run(handle, **answer)


def open(file: PathName) -> Scene:
    """Reads a scene's XML."""
    scene = Scene()
    scene._handle.work("open", file=as_bytes(file))
    return scene


def from_heights(heights: ArrayLike, cell: float = 1) -> Scene:
    """A scene whose terrain is this array of metres, north row first, with `cell` metres between samples."""
    shape = numpy.shape(heights)
    if len(shape) != 2:
        raise TilthError(f"the array needs rows and columns, and its shape is {shape}")
    scene = commands.new(preset="empty", size=shape[::-1], cell=cell)
    scene.add_layer(heights, "elevation")
    return scene
