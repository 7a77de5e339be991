#include "render/Overlays.h"

#include <algorithm>
#include <cmath>

namespace tilth {

Result<> Overlays::enable(std::string_view name) {
    const auto position = std::ranges::find(names, name) - names.begin();
    constexpr int shadings = 6;
    if (position == std::ssize(names))
        return fail("'{}' is not one of {}", name, fmt::join(names, ", "));
    if (position >= shadings)
        *std::array{&contours, &grid, &wireframe, &index}[position - shadings] = true;
    else if (shading != Shading::Natural || water != Water::None)
        return fail("choose only one of {}", fmt::join(std::span(names).first(shadings), ", "));
    else if (position < 3)
        shading = Shading(position + 1);
    else
        water = Water(position - 2);
    return {};
}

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

Legend Legend::of(const Overlays& overlays) {
    const std::vector dryToWet{Colour::fromHex(0xffffd9), Colour::fromHex(0xc7e9b4),
                               Colour::fromHex(0x41b6c4), Colour::fromHex(0x225ea8),
                               Colour::fromHex(0x081d58)};
    if (overlays.water == Overlays::Water::Flow)
        return {"Area upslope", dryToWet, {"1 m²", "0.1 ha", "100 ha"}};
    if (overlays.water == Overlays::Water::Wetness)
        return {"Wetness index", dryToWet, {"2", "6", "10", "14+"}};
    if (overlays.water == Overlays::Water::Streams)
        return {"Water", {Colour::fromHex(0x0a3fd0), Colour::fromHex(0x56b4e9)}, {"streams", "lakes"}};
    return of(overlays.shading);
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
