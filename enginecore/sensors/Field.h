#pragma once

#include "base/Settings.h"

namespace tilth {

/// The area that sensors must cover.
struct Field {
    SharedRegion outline = std::make_shared<const Region>();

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
