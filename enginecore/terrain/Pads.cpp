#include "terrain/Pads.h"

namespace tilth {

namespace {

struct LaidPad {
    Pad pad;
    double rise = 0;
    double level = 0;
    double reach = 0; ///< Of its banks.
};

/// Nothing if it lies wholly off the ground.
std::optional<LaidPad> laidPad(const Pad& pad, const LayerInput& input) {
    LaidPad laid{pad, std::tan(glm::radians(pad.bank))};
    constexpr int steps = 4;
    std::vector<double> heights;
    for (int y = -steps; y <= steps; ++y)
        for (int x = -steps; x <= steps; ++x)
            if (const Point place = pad.toMap(Point(x * pad.width, y * pad.depth) / (2.0 * steps));
                input.shape.extent().contains(place))
                heights.push_back(input.heightBeneath(place));
    std::erase_if(heights, [](double height) { return std::isnan(height); });
    if (heights.empty())
        return std::nullopt;
    for (const double height : heights)
        laid.level += height / double(heights.size());
    // Each triangle that reaches under it must be level.
    const double cell = std::hypot(input.shape.cellWidth(), input.shape.cellDepth());
    laid.pad.width += 2 * cell;
    laid.pad.depth += 2 * cell;
    laid.reach = 4 * cell + std::hypot(pad.width, pad.depth) / 2 +
                 4 * (std::ranges::max(heights) - std::ranges::min(heights)) / laid.rise;
    return laid;
}

} // namespace

const Kind& Pad::kind() {
    static const Kind table =
        makeKind<Pad>("pad", "Pad", {},
                      {parameter("east", &Pad::east, {}), parameter("north", &Pad::north, {}),
                       parameter("width", &Pad::width, {}), parameter("depth", &Pad::depth, {}),
                       parameter("yaw", &Pad::yaw, {}), parameter("bank", &Pad::bank, {})});
    return table;
}

Point Pad::toMap(Point own) const {
    const Point across(std::cos(glm::radians(yaw)), std::sin(glm::radians(yaw)));
    return Point(east, north) + across * own.x + Point(-across.y, across.x) * own.y;
}

double Pad::distanceTo(Point point) const {
    const Point own = Pad{.yaw = -yaw}.toMap(point - Point(east, north));
    return glm::length(glm::max(glm::abs(own) - Point(width, depth) / 2.0, 0.0));
}

Window Pad::windowOn(const GridShape& shape, double reach) const {
    return shape.windowOver(Extent{{east, north}, {east, north}}.grown(std::hypot(width, depth) / 2 + reach));
}

const Kind& Pads::kind() {
    static const Kind table = makeLayerKind<Pads>("pads", "Pads", {}, {});
    return table;
}

Painter Pads::painter(const LayerInput& input) {
    std::vector<LaidPad> pads;
    for (const LayerRecipe& part : input.recipe.parts)
        if (const auto laid = laidPad(*part.settings.as<Pad>(), input))
            pads.push_back(*laid);
    return [pads, shape = input.shape](const Window& window, Grid<float>& heights) {
        // All banks come first, so that none spills over a neighbour's pad.
        for (const bool isBank : {true, false})
            for (const LaidPad& pad : pads) {
                const Window part = pad.pad.windowOn(shape, pad.reach).within(window);
                for (int y = part.row; y < part.endRow(); ++y)
                    for (int x = part.column; x < part.endColumn(); ++x) {
                        float& height = heights(x - window.column, y - window.row);
                        const double distance = pad.pad.distanceTo(shape.pointAt(x, y));
                        if (std::isnan(height) || (distance > 0) != isBank || distance >= pad.reach)
                            continue;
                        const double shaped = std::clamp<double>(height, pad.level - distance * pad.rise,
                                                                 pad.level + distance * pad.rise);
                        height = float(glm::mix(shaped, double(height),
                                                glm::smoothstep(0.5 * pad.reach, pad.reach, distance)));
                    }
            }
    };
}

} // namespace tilth
