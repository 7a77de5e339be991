#pragma once

#include "base/Settings.h"

namespace tilth {

struct Water {
    double level = 0;
    Colour colour = Colour::fromHex(0x14527a);
    double clarity = 8;

    static const Kind& kind();
};

} // namespace tilth
