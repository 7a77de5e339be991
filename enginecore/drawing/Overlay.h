#pragma once

#include "evaluation/Evaluator.h"
#include "render/DrawList.h"

namespace tilth {

/// A map as it is painted on the ground.
struct Overlay {
    DrapedImage picture;
    Legend legend; ///< It has no colours if the picture explains itself.

    size_t bytes() const { return picture.bytes(); }
};

/// A null one means that there is nothing to show, or for a hasty query, nothing yet.
using OverlayResult = Result<Derived<Overlay>>;

inline std::vector<Colour> rampFrom(std::initializer_list<std::uint32_t> hexes) {
    std::vector<Colour> colours(hexes.size());
    std::ranges::transform(hexes, colours.begin(), [](std::uint32_t hex) { return Colour::fromHex(hex); });
    return colours;
}

} // namespace tilth
