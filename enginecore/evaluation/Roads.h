#pragma once

#include "evaluation/Evaluator.h"
#include "render/Objects.h"
#include "terrain/Ground.h"
#include "terrain/Spline.h"

namespace tilth {

/// The visible splines that are roads, lowest first.
std::vector<const Node*> roadsOf(const Project& project);

/// The decks, parapets and piers of all roads, in the world's frame. Null if there are none.
Result<Derived<Objects>> bridgesOf(const Query& query);

/// A ribbon `lift` above the ground and the bridges. U runs from 0 at its left edge to 1 at its right, and V
/// counts lengths of `tile` metres. What lies wholly on one of `joined` is left out.
Mesh roadSurface(const Course& course, const Ground& ground, const std::vector<Course>& joined, double lift,
                 double tile);

/// Says where given heights or junctions make a road steeper than its grade, and where a bridge is buried.
Result<Warnings> roadWarnings(const Query& query);

} // namespace tilth
