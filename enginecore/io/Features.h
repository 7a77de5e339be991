#pragma once

#include "base/Region.h"
#include "io/Attributes.h"
#include "io/OutputSet.h"

#include <span>

namespace tilth {

/// An area, or else a point, in longitudes and latitudes of WGS 84.
struct Feature {
    std::string name;
    Attributes attributes;
    Point place{};
    Region area;
};

/// As GeoJSON, KML, GeoPackage or Shapefile, by the file's extension. `layer` says what they are.
Result<> addFeatures(OutputSet& output, const Path& file, const std::string& layer,
                     std::span<const Feature> features, Warnings& warnings);

std::string encodeKml(const std::string& layer, std::span<const Feature> features);

/// Waypoints, and a route through them in the order of those numbers.
std::string encodeGpx(std::span<const Feature> points, const std::vector<int>& route);

/// ISO 11783-10 task data: a partfield for each area, with the points whose attribute `field` names it. Those
/// of no field go to the nearest.
std::string encodeIsoxml(std::span<const Feature> fields, std::span<const Feature> points);

} // namespace tilth
