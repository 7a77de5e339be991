import json
import subprocess
import sys
from pathlib import Path

import geopandas
import pandas
import pytest
from conftest import SOURCE
from shapely.geometry import Polygon, box, shape

import tilth

pytestmark = pytest.mark.filterwarnings("ignore::tilth.TilthWarning")


def test_shapes_are_those_of_the_exports():
    farm = tilth.open(SOURCE / "projects/farm.xml")
    farm.zones(count=2)
    for what in "fields", "zones", "sensors":
        farm.export("a.geojson", what=what)
        written = json.loads(Path("a.geojson").read_text())["features"]
        ours = [*farm.features(what), *(farm.features("gateways") if what == "sensors" else [])]
        assert len(ours) == len(written) > 0
        for feature, other in zip(ours, written, strict=True):
            assert shape(feature.geometry).hausdorff_distance(shape(other["geometry"])) < 1e-7
            assert feature.properties["name"] == other["properties"]["name"]


@pytest.mark.parametrize("crs", [25832, 4326, 3857])
def test_a_field_keeps_its_place_and_its_hole(crs):
    outline = box(500_000, 5_400_000, 500_300, 5_400_200)
    field = Polygon(outline.exterior, [box(500_100, 5_400_050, 500_150, 5_400_100).exterior])
    farm = tilth.new(field=geopandas.GeoDataFrame({"name": ["a"], "n": [3]}, geometry=[field], crs=25832).to_crs(crs))
    back = farm.features("fields").to_geopandas().to_crs(25832)
    assert back.geometry[0].symmetric_difference(field).area < 1
    assert back["n"][0] == 3


def test_a_scene_that_lies_nowhere_gives_metres():
    scene = tilth.new(size=101, cell=2)
    scene.add_node("sensor", "s", east=10, north=-20)
    assert scene.features("sensors").crs is None
    assert scene["s"].__geo_interface__["geometry"] == {"type": "Point", "coordinates": [10, -20]}
    assert scene.table("sensors")[["east_m", "north_m"]].values.tolist() == [[10, -20]]
    assert shape(scene.features("fields")[0].geometry).area == pytest.approx(200 * 200)
    assert len(scene.features("zones").to_geopandas()) == 0


def test_tables_go_in_and_out():
    farm = tilth.open(SOURCE / "projects/farm.xml")
    days = pandas.date_range("2025-05-01", periods=30, name="date")
    season = farm.season(weather=pandas.DataFrame({"tmax": 24, "tmin": 11, "rain": range(30)}, index=days))
    assert season.table("days").set_index("date").rain_mm.to_dict() == dict(zip(days, range(30), strict=True))
    sensor = farm.table("sensors").id[0]
    moisture = [0.3 - day / 1000 for day in range(30)]
    farm.import_(readings=pandas.DataFrame({"date": days, "id": sensor, "depth_m": 0.3, "moisture": moisture}))
    assert farm.table("readings")["moisture (m3/m3)"].tolist() == pytest.approx(moisture)


def test_others_who_share_gdal_keep_its_drivers():
    script = f"""
import tilth
tilth.open({str(SOURCE / "projects/farm.xml")!r}).export("a.tif")
import ctypes
gdal = ctypes.CDLL(next(line.split()[-1] for line in open("/proc/self/maps") if "libgdal." in line))
assert all(gdal.GDALGetDriverByName(name) for name in (b"VRT", b"CSV"))
"""
    subprocess.run([sys.executable, "-c", script], check=True)
