#pragma once

#include "drawing/Overlay.h"

namespace tilth {

/// A map's numbers, on the grid that they were worked out on.
struct MapValues {
    std::shared_ptr<const Grid<float>> values;
    GridShape shape;
};

/// One thing that can be shown on the ground, or exported as a raster, or both.
struct MapKind {
    /// What an export writes. Numbers come whole from `values`, and the others are made a tile at a time.
    enum class Raster { None, Elevations, Slopes, Colours, Normals, Splats, Materials, Numbers, Masked };

    std::string_view name; ///< For --map and --overlay.
    std::string_view label;
    std::string_view unit;  ///< As a GeoTIFF names it.
    bool isOfField = false; ///< It is about the sensors, and lies over one of the ground's.
    Raster raster = Raster::None;
    Result<MapValues> (*values)(const Query&) = nullptr;
    Overlays::Shading shading = Overlays::Shading::Natural; ///< For those that the renderer works out.
    OverlayResult (*overlay)(const Query&, int day) = nullptr;
    bool isOfSeason = false;   ///< It changes with the day.
    bool isOfReadings = false; ///< Likewise, but with the days of the real readings.

    bool isShown() const { return overlay || shading != Overlays::Shading::Natural; }
    bool isExported() const { return raster != Raster::None; }
    bool isPicture() const { return raster >= Raster::Colours && raster <= Raster::Materials; }
};

const std::vector<MapKind>& mapKinds();

/// Null if there is none of that name.
const MapKind* findMap(std::string_view name);

/// The names of those that pass, such as &MapKind::isShown, with commas between.
std::string mapNames(bool (MapKind::*passes)() const);

} // namespace tilth
