#pragma once

#include "base/Result.h"

#include <glm/glm.hpp>
#include <vector>

namespace tilth {

/// From "X,Y,Z" for each, with spaces between.
Result<std::vector<glm::dvec3>> parsePlaces(std::string_view text);
std::string formatPlaces(const std::vector<glm::dvec3>& places);

/// A place on a smooth line through space.
struct CurveStation {
    glm::dvec3 place;
    glm::dvec3 heading; ///< Of unit length.
    glm::dvec3 bend;    ///< Towards the centre of its curvature, and as long as one over the radius.
    double along;       ///< Metres from the start.
};

/// The cubic spline through the points, in short pieces. A closed one ends at its start. Empty unless two
/// differ.
std::vector<CurveStation> curveThrough(std::vector<glm::dvec3> points, bool isClosed);

} // namespace tilth
