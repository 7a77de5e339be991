#pragma once

#include "base/Settings.h"

namespace tilth {

/// An image on the ground, north up.
struct Photo {
    SharedBlob image;
    double east = 0;
    double north = 0;
    double width = 1024;
    double depth = 1024;
    double opacity = 1;

    static const Kind& kind();
};

} // namespace tilth
