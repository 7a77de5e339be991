#pragma once

#include "evaluation/RadioNetwork.h"

namespace tilth {

/// A sensor or a gateway, with all that the crew is told of it. Its node lives as long as the project.
struct PlannedPlace {
    const Node* node;
    std::string mark; ///< On the plan's map: 1 and up, or G1 and up.
    Point place;
    std::optional<Point> lonLat;
    std::optional<double> height;
    std::string field;
    std::string zone;
    std::string depths;
    std::optional<Link> link;
    std::string gateway; ///< Of the link.
};

/// The sensors in the project's order, and then the gateways.
Result<std::vector<PlannedPlace>> stationsOf(const Query& query);

/// A short way through all the places from the first, as their numbers.
std::vector<int> walkThrough(const std::vector<Point>& places);

} // namespace tilth
