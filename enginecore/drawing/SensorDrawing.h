#pragma once

#include "drawing/Maps.h"
#include "evaluation/RadioNetwork.h"

namespace tilth {

/// What is drawn of the sensors. It belongs to the view, and is not saved.
struct SensorDisplay {
    bool cells = true;
    bool discs = true;
    bool names = true;
    bool links = true;
    const MapKind* map = findMap("uncovered"); ///< Null for none.
    int day = 0;                               ///< Of the season.

    bool operator==(const SensorDisplay&) const = default;
};

// Each adds to a list that has its ground.

/// Probes, cells and discs.
Result<> drawSensors(DrawList& list, const Query& query, const SensorDisplay& display, Warnings& caps);

/// Masts and links.
void drawNetwork(DrawList& list, const Project& project, const RadioNetwork& network, bool withLinks,
                 Warnings& caps);

} // namespace tilth
