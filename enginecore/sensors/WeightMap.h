#pragma once

#include "base/Grid.h"
#include "base/Settings.h"

namespace tilth {

/// Values such as yield or conductivity on a grid. Lloyd's layout can follow them.
struct WeightMap {
    SharedBlob data; ///< Little-endian float32, north row first, with NaN where nothing is known.
    int columns = 2;
    int rows = 2;
    double width = 1;
    double depth = 1;
    double east = 0; ///< Of its middle.
    double north = 0;

    static const Kind& kind();
    Result<> check() const;
    /// NaN where nothing is known.
    double valueAt(Point point) const;
};

} // namespace tilth
