#pragma once

#include "io/Features.h"

namespace tilth {

/// A Point, or a MultiPolygon with closed rings. `coordinatesOf` spells each place.
inline Attributes geoJsonGeometryOf(const Feature& feature, Attributes (*coordinatesOf)(Point)) {
    if (feature.area.empty())
        return {{"type", "Point"}, {"coordinates", coordinatesOf(feature.place)}};
    Attributes parts = Attributes::array();
    for (const Polygon& part : feature.area.parts) {
        Attributes& rings = parts.emplace_back(Attributes::array());
        for (const Ring& ring : part) {
            Attributes& corners = rings.emplace_back(Attributes::array());
            for (size_t at = 0; at <= ring.size(); ++at)
                corners.push_back(coordinatesOf(ring[at % ring.size()]));
        }
    }
    return {{"type", "MultiPolygon"}, {"coordinates", parts}};
}

} // namespace tilth
