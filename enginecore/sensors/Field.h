#pragma once

#include "base/Date.h"
#include "base/Settings.h"
#include "sensors/Soil.h"
#include <map>

namespace tilth {

/// One of a farm's fields. Together they are the area that sensors must cover.
struct Field {
    SharedRegion outline = std::make_shared<const Region>();
    std::string attributes; ///< A JSON object, or nothing.
    int crop = 0;           ///< Among Soil's, from 1. At 0 it is the scene's, and so are these two.
    int texture = 0;
    int sowing = 0;
    int sensors = -1; ///< Below 0 it gets its share.
    std::string irrigated;

    static const Kind& kind();
    Result<> check() const;
    Soil soilFrom(Soil usual) const;
    /// Millimetres by day.
    Result<std::map<Date, double>> irrigations() const;
};

/// The parts of a field that are alike.
struct Zone {
    SharedRegion outline = std::make_shared<const Region>();
    int number = 1;
    std::string layers; ///< That it was made from, with commas between.

    static const Kind& kind();
    Result<> check() const;
};

/// An area that no new sensor may stand in. It must still be covered.
struct Exclusion {
    SharedRegion outline = std::make_shared<const Region>();

    static const Kind& kind();
    Result<> check() const;
};

} // namespace tilth
