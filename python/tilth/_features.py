"""Fields, zones and sensors, for GeoPandas, Shapely and their like."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Feature:
    geometry: dict[str, Any]
    properties: dict[str, Any]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "Feature", "geometry": self.geometry, "properties": self.properties}


@dataclass(frozen=True)
class Features:
    """As they were when asked for. With no `crs` they are in metres east and north of the terrain's centre."""

    features: list[Feature]
    crs: str | None

    def __len__(self) -> int:
        return len(self.features)

    def __iter__(self) -> Iterator[Feature]:
        return iter(self.features)

    def __getitem__(self, index: int) -> Feature:
        return self.features[index]

    def __repr__(self) -> str:
        return f"<{len(self)} features in {self.crs or 'metres'}>"

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "FeatureCollection", "features": [feature.__geo_interface__ for feature in self]}

    def to_pandas(self) -> Any:
        """Their properties, and where each point lies."""
        import pandas

        axes = ("lon", "lat") if self.crs else ("east_m", "north_m")
        rows = [dict(feature.properties) for feature in self]
        for row, feature in zip(rows, self, strict=True):
            if feature.geometry["type"] == "Point":
                row.update(zip(axes, feature.geometry["coordinates"], strict=True))
        return pandas.DataFrame(rows)

    def to_geopandas(self) -> Any:
        import geopandas

        if not self.features:
            return geopandas.GeoDataFrame(geometry=[], crs=self.crs)
        return geopandas.GeoDataFrame.from_features(self, crs=self.crs)
