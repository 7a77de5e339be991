#include "render/Overlays.h"

#include <algorithm>
#include <cmath>

namespace tilth {

Legend Legend::of(Overlays::Shading shading) {
    const auto hex = [](std::uint32_t rgb) { return Colour::fromHex(rgb); };
    switch (shading) {
    // Both ramps stay readable under the common kinds of colour blindness.
    case Overlays::Shading::Slope:
        return {"Slope",
                {hex(0xfde725), hex(0x5ec962), hex(0x21918c), hex(0x3b528b), hex(0x440154)},
                {"0°", "15°", "30°", "45°+"}};
    case Overlays::Shading::Aspect:
        return {"Faces",
                {hex(0x2f1d48), hex(0x4f8fd0), hex(0xf4efe4), hex(0xd9822b), hex(0x2f1d48)},
                {"N", "E", "S", "W", "N"}};
    case Overlays::Shading::Hillshade:
        return {"Light from the north-west", {hex(0x000000), hex(0xffffff)}, {"none", "full"}};
    case Overlays::Shading::Natural:
        break;
    }
    return {};
}

Colour Legend::colourAt(double fraction) const {
    const double place = std::clamp(fraction, 0.0, 1.0) * double(colours.size() - 1);
    const size_t lower = std::min(size_t(place), colours.size() - 2);
    const auto mix = [&](std::uint8_t Colour::* channel) {
        return std::uint8_t(std::lround(std::lerp(
            double(colours[lower].*channel), double(colours[lower + 1].*channel), place - double(lower))));
    };
    return {mix(&Colour::red), mix(&Colour::green), mix(&Colour::blue)};
}

double roundStep(double most) {
    const double power = std::pow(10, std::floor(std::log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

double contourInterval(Range heights) {
    return heights.span() > 0 ? roundStep(heights.span() / 14) : 1;
}

double gridInterval(const Extent& terrain) {
    return roundStep(std::max(terrain.size().x, terrain.size().y) / 8);
}

} // namespace tilth
