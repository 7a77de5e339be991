#pragma once

#include "project/Stage.h"
#include "render/DrawList.h"

namespace tilth {

Object ballFor(const Node& pointMass, const glm::dmat4& toWorld);
/// Springs, surfaces and trails, where their bodies are at that moment.
void drawLinks(const Project& project, const Moment& moment, DrawList& list);
/// The box and the direction of each field that has a box.
void drawFields(const Project& project, DrawList& list);

} // namespace tilth
