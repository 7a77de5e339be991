"""Drops a ball at five places of a Gazebo bundle. Each must rest on the mesh that Gazebo shows, as Gazebo reads it."""

import json
import math
import os
import subprocess
import sys
import xml.etree.ElementTree as xml

from gz.math import Angle, CoordinateVector3, SphericalCoordinates, Vector3d
from gz.sim import Link, Model, TestFixture, World, world_entity

RADIUS = 0.25
PLACES = [(-310.3, 205.7), (250.2, 333.3), (12.5, -280.9), (-150.6, -390.1), (402.4, -55.5)]
folder = os.path.abspath(sys.argv[1])


def ground_at(east, north):
    """The height at which a ball's middle rests, from the ground's slope there."""
    def height(x, y):
        words = [os.environ["TILTH"], "profile", "level.xml", f"--from={x},{y}", f"--to={x + 1},{y}", "--json"]
        return json.loads(subprocess.run(words, check=True, capture_output=True).stdout)["profile"][0][1]
    here = height(east, north)
    return here + RADIUS * math.hypot(1, (height(east + 0.05, north) - here) / 0.05, (height(east, north + 0.05) - here) / 0.05)


def rests():
    """Each ball slides on an upright rail, since it would roll away."""
    tree = xml.parse(folder + "/world.sdf")
    world = tree.find("world")
    world.find("physics/real_time_factor").text = "0"
    link = world.find("model[@name='ground']/link")
    assert link.findtext("visual/geometry/mesh/uri") == link.findtext("collision/geometry/mesh/uri")
    for number, (east, north) in enumerate(PLACES):
        world.append(xml.fromstring(f"""<model name="ball{number}"><pose>{east} {north} {ground_at(east, north) + 1} 0 0 0</pose>
            <link name="ball"><collision name="ball"><geometry><sphere><radius>{RADIUS}</radius></sphere></geometry></collision></link>
            <joint name="rail" type="prismatic"><parent>world</parent><child>ball</child><axis><xyz>0 0 1</xyz></axis></joint></model>"""))
    tree.write(folder + "/drop.sdf")
    found = {}

    def note(_info, store):
        for name in [f"ball{number}" for number in range(len(PLACES))] + ["door"]:
            model = Model(World(world_entity(store)).model_by_name(store, name))
            found.setdefault(name, []).append(Link(model.canonical_link(store)).world_pose(store).pos())

    fixture = TestFixture(folder + "/drop.sdf")
    fixture.on_post_update(note)
    fixture.finalize()
    fixture.server().run(True, 1500, False)
    os.remove(folder + "/drop.sdf")
    return found


found = rests()
errors = [abs(found[f"ball{number}"][-1].z() - ground_at(*place)) for number, place in enumerate(PLACES)]
print("the balls rest", ", ".join(f"{1000 * error:.0f}" for error in errors), "mm from Tilth's ground")
assert max(errors) < 0.01

manifest = json.load(open(folder + "/manifest.json"))
x, y, z = manifest["joints"][0]["position"]
arms = [place.distance(Vector3d(x, -z, y)) for place in found["door"]]
assert max(abs(arm - 1) for arm in arms) < 0.01 and min(place.z() for place in found["door"]) < y - 0.9, "the door does not swing on its hinge"

place = manifest["place"]
earth = SphericalCoordinates(SphericalCoordinates.EARTH_WGS84, *(Angle(math.radians(place[key])) for key in ("latitude", "longitude")),
                             0, Angle(math.radians(place["heading_deg"])))
corner = earth.spherical_from_local_position(CoordinateVector3.metric(400, 300, 0))
longitude, latitude = map(float, subprocess.run(["gdaltransform", "-s_srs", place["crs"], "-t_srs", "EPSG:4326", "-output_xy"], check=True, text=True,
                                                capture_output=True, input=f"{place['easting'] + 400} {place['northing'] + 300}").stdout.split())
off = 111_200 * math.hypot(corner.lat().degree() - latitude, (corner.lon().degree() - longitude) * math.cos(math.radians(latitude)))
print(f"a point 500 m out lies {off:.2f} m from where GDAL puts it")
assert off < 0.5
