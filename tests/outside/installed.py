"""Uses the laws and the importer of an installed package. Usage: installed.py FOLDER-THAT-HOLDS-IT"""

import sys
from pathlib import Path

import tilth

scene = tilth.new(preset="island", size=65, cell=8)
scene.export("island.glb")
scene.add_node("entity", model="island.glb")
assert scene.info().entities[0]["triangles"] > 0
scene.add_node("point-mass", position=(0, 1000, 0))
run = scene.start_physics()
run.advance(1)
assert abs(run.positions[0, 1] - (1000 - 9.81 / 2)) < 0.01, run.positions

folder = str(Path(sys.argv[1]).resolve())
loaded = {line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
own = [file for file in loaded if "libtilth" in file or "/laws/" in file]
assert own and all(file.startswith(folder) for file in own), own
