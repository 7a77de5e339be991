#pragma once

#include "base/Settings.h"
#include "scene/Placement.h"

namespace tilth {

struct Room {
    Placement place{{0, 1.5, 0}};
    glm::dvec3 size{5, 3, 4};
    double wall = 0.3;

    static const Kind& kind();
};

struct Portal {
    Placement place{{0, 1, 0}};
    double width = 1;
    double height = 2;
    bool isShut = false;

    static const Kind& kind();
};

} // namespace tilth
