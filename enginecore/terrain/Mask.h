#pragma once

#include "base/Settings.h"
#include "terrain/Layer.h"

namespace tilth {

/// Limits what holds it to part of the ground. Several masks multiply.
struct Mask {
    enum class Type {
        Height,
        Slope,
        Aspect,
        Curvature,
        Flow,
        Wetness,
        Wear,
        Deposit,
        Noise,
        Outline,
        Painted,
        Snow,
        Ice,
        ToWater
    } type = Type::Slope;
    double min = 0;
    double max = 25;
    double softness = 5;
    bool inverts = false;
    double scale = 100;
    int seed = 1;
    SharedRegion outline = std::make_shared<const Region>();
    bool hidden = false;

    static const Kind& kind();
    /// With bounds that suit the type.
    static Mask usual(Type type);
    bool looksAround() const { return (type > Type::Height && type < Type::Noise) || type >= Type::Snow; }
    /// Of its bounds and softness. Empty if they have none.
    std::string_view unit() const;
    /// From 0 to 1, for a value of its type.
    float weightOf(double value) const;
};

/// Turns heights into the values that a mask judges. `recipe` is the mask's own.
Result<Painter> valuesPainter(const Mask& mask, const LayerRecipe& recipe, const LayerInput& input);

/// Turns heights into the product of the weights of the recipe's masks. Empty if it has none. Masks of the
/// distance to water are left out, since the water follows from the heights.
Result<Painter> masksPainter(const LayerInput& input);

} // namespace tilth
