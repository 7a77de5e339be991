"""Plans sensors and a gateway for the fields of a GeoDataFrame, and gives them back as one.

Usage: farm_from_geopandas.py FOLDER
"""

import sys
from pathlib import Path

import geopandas
from shapely.geometry import box

import tilth

folder = Path(sys.argv[1])
# Yours would come from geopandas.read_file(). Any coordinate system will do.
outlines = [box(500_000, 5_400_000, 500_400, 5_400_300), box(500_420, 5_400_000, 500_700, 5_400_250)]
parcels = geopandas.GeoDataFrame({"name": ["Mill", "Brook"]}, geometry=outlines, crs="EPSG:25832")

farm = tilth.new(field=parcels, feature="all")
print(farm.plan(radius=60, setback=5))
links = farm.links(gateway="auto", mast=6).table("links")
print(links[["id", "distance_m", "margin_db"]].sort_values("margin_db").head())

sensors = farm.features("sensors").to_geopandas().to_crs(parcels.crs)
sensors.to_file(folder / "sensors.gpkg")
farm.save(folder / "farm.xml")
