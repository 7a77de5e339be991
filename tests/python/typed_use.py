"""Only mypy reads this. It fails if a line that is marked as wrong passes."""

import tilth

scene = tilth.new(preset="island", size=(257, 257), set={"noise.seed": 3})
noise = scene.node("noise", tilth.kinds.Perlin)
noise.seed = noise.octaves + 1
noise.seed = "one"  # type: ignore[assignment]
noise.blend = "sideways"  # type: ignore[assignment]
scene.plan(radius=50, layout="hex")
scene.plan(raduis=50)  # type: ignore[call-arg]
tilth.plan("farm.xml", radius="far")  # type: ignore[arg-type]
