"""A node of a scene, and its keys."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias, TypeVar

from ._arguments import Named, Value
from ._engine import TilthError

if TYPE_CHECKING:
    from ._scene import Scene

Vector: TypeAlias = Sequence[float]
Held = TypeVar("Held")


class Key(Generic[Held]):
    """One parameter of a kind of node."""

    def __init__(self, key: str, help: str) -> None:
        self.key = key
        self.__doc__ = help

    def __get__(self, node: Node | None, kind: type[Node]) -> Held:
        value: Any = self if node is None else node.values()[self.key]
        return value  # type: ignore[no-any-return]

    def __set__(self, node: Node, value: Held) -> None:
        setattr(node, self.key, value)


class Node(Named):
    """A layer, an entity, a sensor or any other part of a scene. Its keys are attributes, with _ for -."""

    kind_name: ClassVar[str]
    _kinds: ClassVar[dict[str, type[Node]]] = {}
    _scene: Scene
    _id: int

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind_name = kind
        Node._kinds[kind] = cls

    def __init__(self, scene: Scene, number: int) -> None:
        self.__dict__.update(_scene=scene, _id=number)

    def _facts(self) -> Any:
        return self._scene._handle.ask("node", id=self._id)

    @property
    def name(self) -> str:
        return str(self._facts()["name"])

    @name.setter
    def name(self, name: str) -> None:
        self.set(name=name)

    @property
    def path(self) -> str:
        """Such as "/terrain/noise", which every command takes for a name."""
        return f"/{self._facts()['path']}"

    @property
    def parent(self) -> Node | None:
        reference = self._facts()["parent"]
        return None if reference is None else self._scene._node(reference)

    @property
    def children(self) -> list[Node]:
        return [self._scene._node(each) for each in self._scene._handle.ask("nodes", parent=self._id)]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """Of a field, a zone, a sensor or a gateway. Scene.features() is quicker for many."""
        if self.kind_name not in ("field", "zone", "sensor", "gateway"):
            raise AttributeError("__geo_interface__")
        what: Any = f"{self.kind_name}s"
        name = self.name
        found = [each for each in self._scene.features(what) if each.properties["name"] == name]
        if len(found) != 1:
            raise TilthError(f"{len(found)} {what} are named '{name}'; use features()")
        return found[0].__geo_interface__

    def values(self) -> dict[str, Any]:
        """By their keys, as the command line spells them."""
        return {key: tuple(v) if isinstance(v, list) else v for key, v in self._facts()["values"].items()}

    def set(self, /, **values: Value) -> None:
        """All at once, so that values that limit each other can move together."""
        path = self.path
        self._scene.set({f"{path}.{key}": value for key, value in values.items()})

    def __setattr__(self, key: str, value: Any) -> None:
        self.set(**{key: value})

    def __getattr__(self, key: str) -> Any:
        # A law has keys of its own, besides those of its kind.
        values = {} if key.startswith("_") else self.values()
        if key.replace("_", "-") not in values:
            raise AttributeError(f"a {self.kind_name} has no key '{key}'; it has {', '.join(values)}")
        return values[key.replace("_", "-")]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and other._scene is self._scene and other._id == self._id

    def __hash__(self) -> int:
        return self._id

    def __repr__(self) -> str:
        return f"<{self.kind_name} {self.path}>"
