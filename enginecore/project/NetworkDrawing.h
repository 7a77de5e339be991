#pragma once

#include "base/Colour.h"
#include "project/Network.h"
#include "project/SensorDrawing.h"
#include "render/DrawList.h"
#include "sensors/Links.h"
#include "sensors/Season.h"

namespace tilth {

/// From red, where nothing gets through, to blue. Grey if the link is not known.
Colour colourOfLink(const Link& link);

/// Adds masts and links, and a map of margin or sight if the display asks for one.
Result<> drawNetwork(DrawList& list, const Project& project, const Network& network,
                     const SensorDisplay& display, StageCache& cache);
/// Adds a map of the simulated field, or of what the sensors make of it, if the display asks for one.
void drawSeason(DrawList& list, const Project& project, const Season& season, const Survey& survey,
                const SensorDisplay& display);

} // namespace tilth
