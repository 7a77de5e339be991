#pragma once

#include "drawing/Overlay.h"

namespace tilth {

Colour colourOfZone(int number);

/// The outlines of fields, zones and exclusion zones. The list has its ground.
void drawFarm(DrawList& list, const Project& project);

OverlayResult zoneOverlay(const Query& query, int day);
OverlayResult layerOverlay(const Query& query, const Node& layer);

} // namespace tilth
