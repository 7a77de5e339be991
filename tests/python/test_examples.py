import os
import re
import subprocess
import sys
from pathlib import Path

import geopandas
from conftest import BUILD, SOURCE, command_line
from shapely.geometry import box

import tilth


def example(name, *words):
    return subprocess.check_output([sys.executable, SOURCE / "python/examples" / name, ".", *words], text=True)


def test_the_sweep_keeps_the_best_seed():
    areas = {int(seed): float(area) for seed, area in re.findall(r"seed (\d+): (\S+)", example("seed_sweep.py"))}
    assert len(set(areas.values())) > 4
    assert tilth.open("island.xml")["noise"].seed == max(areas, key=areas.get)


def test_the_farms_sensors_cover_its_parcels():
    example("farm_from_geopandas.py")
    reach = geopandas.read_file("sensors.gpkg").buffer(60.1, 64).unary_union
    assert reach.contains(box(500_000, 5_400_000, 500_400, 5_400_300))
    assert reach.contains(box(500_420, 5_400_000, 500_700, 5_400_250))


def test_dasks_tiles_have_the_bytes_of_one_process():
    example("world_on_dask.py", "--every", "341")
    tiles = sorted(Path().glob("world_x*.r16"))
    assert len(tiles) == 4
    for tile in tiles:
        place = ",".join(re.findall(r"\d+", tile.stem))
        flags = "--size", 65537, "--tiles", "32x32", "--only-tile", place, "--range=-600:600"
        alone = command_line("export", "world.xml", "alone.r16", *flags)
        assert alone["warnings"] == []
        assert Path(alone["files"][0]).read_bytes() == tile.read_bytes()
        assert tile.stat().st_size == 2 * 2049**2


def test_the_manuals_code_runs():
    blocks = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/python.md").read_text(), re.DOTALL)
    Path("examples").symlink_to(SOURCE / "projects")
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], check=True)


def test_a_wheel_works_by_itself_outside_the_checkout():
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run([sys.executable, "-m", "venv", "--system-site-packages", "env"], check=True, env=plain)
    pip = ["env/bin/pip", "--isolated", "--no-cache-dir", "--quiet"]
    build = "--config-settings", f"build={BUILD}"
    subprocess.run([*pip, "wheel", "--no-index", "--no-deps", *build, SOURCE], check=True, env=plain)
    subprocess.run([*pip, "install", "--no-index", *Path().glob("tilth-*.whl")], check=True, env=plain)
    subprocess.run(["env/bin/python", SOURCE / "tests/outside/installed.py", "env"], check=True, env=plain)
