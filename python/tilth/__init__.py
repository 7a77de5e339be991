"""Shape terrains, arrange scenes, run physics and plan sensor networks.

>>> scene = tilth.new(preset="island", size=(257, 257))
>>> scene["noise"].seed = 12
>>> heights = scene.heights()
>>> scene.export("island.tif")

Every command of `tilth` is a function here, and a method of Scene. `tilth.kinds` has every kind of node.
"""

from . import commands, kinds
from ._engine import TilthError, TilthWarning
from ._features import Feature, Features
from ._node import Node
from ._physics import Run
from ._report import Report
from ._scene import Picture, Scene, from_heights, open
from .commands import *  # noqa: F403

__version__ = commands.VERSION
__all__ = ["Feature", "Features", "Node", "Picture", "Report", "Run", "Scene", "TilthError", "TilthWarning"]
__all__ += ["commands", "from_heights", "kinds", "open"]
