"""Tries seeds of the island, and keeps the one with the most gentle ground to build on.

Usage: seed_sweep.py FOLDER
"""

import sys
from pathlib import Path

import tilth

folder = Path(sys.argv[1])
scene = tilth.new(preset="island")
scene.resize(size=257)
cell = scene.info().terrain["cell_m"]
noise = scene["noise"]
sea = scene.nodes(tilth.kinds.Water)[0]

hectares: dict[int, float] = {}
for seed in range(1, 9):
    noise.seed = seed
    gentle = (scene.heights() > sea.level + 2) & (scene.map("slope") < 8)
    hectares[seed] = gentle.sum() * cell**2 / 10_000
    print(f"seed {seed}: {hectares[seed]:.1f} ha")

noise.seed = max(hectares, key=hectares.__getitem__)
scene.save(folder / "island.xml")
scene.render(folder / "island.png")
