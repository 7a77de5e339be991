"""Exports a world of 65,537 x 65,537 samples as 1,024 tiles, on the workers of Dask's distributed scheduler.

Each tile has the bytes that one process would write. The workers must all see FOLDER, which gets 8.6 GB.
"""

import argparse
import itertools
from pathlib import Path

from distributed import Client, LocalCluster

import tilth

SIZE, TILES = 65_537, 32


def export_tile(folder: Path, tile: tuple[int, int]) -> str:
    # With a range, no worker has to look at the whole world for its lowest and highest points.
    report = tilth.export(
        folder / "world.xml", folder / "world.r16", size=SIZE, tiles=TILES, only_tile=tile, range=(-600, 600), threads=1
    )
    return str(report.files[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scheduler", help="its address; two workers on this machine by default")
    parser.add_argument("--every", type=int, default=1, help="write only each so manyth tile, for a trial")
    wanted = parser.parse_args()
    folder = wanted.folder.resolve()

    world = tilth.new(size=1025, cell=64)
    world["noise"].set(scale=9000, height=280, octaves=12)
    world.save(folder / "world.xml")

    tiles = list(itertools.product(range(TILES), repeat=2))[:: wanted.every]
    cluster = wanted.scheduler or LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None)
    with Client(cluster) as client:
        files = client.gather([client.submit(export_tile, folder, tile) for tile in tiles])
    print(f"Wrote {len(files)} tiles")
