#pragma once

#include "terrain/Layer.h"

namespace tilth {

struct ErosionLayer {
    enum class Method { Classic, Rivers } method = Method::Rivers;
    enum class Style { Custom, Alpine, Badlands, Rolling } style = Style::Custom;
    double valleys = 1;
    double detail = 1;
    double deposition = 0.5;
    double rounding = 0.2;
    double talus = 40;
    double thermal = 0.5;
    double seaLevel = -12'000;
    bool keepsBasins = false;
    int seed = 1;
    double strata = 0;
    double bedThickness = 40;
    double dip = 2;
    double dipDirection = 90;
    Blending blending{Blending::Mode::Replace};

    static constexpr LayerKind::Traits traits{.filters = true, .looksAround = true, .cost = 300};
    static const Kind& kind();
    bool isClassic() const { return method == Method::Classic; }
    /// A style sets the numbers that were not given with it, and a number that differs ends the style.
    void follow(const std::vector<Assignment>& changes);
    Result<Painter> painter(const LayerInput& input) const;
    /// Turns the heights beneath into the depth that rivers wore away, or else laid down.
    Result<Painter> depthPainter(const LayerInput& input, bool ofWear) const;
};

/// In an erosion layer: harder or softer rock, where its masks say.
struct Hardness {
    double amount = 4;
    bool hidden = false;

    static const Kind& kind();
};

/// In an erosion layer: rain that falls where its masks say.
struct Rain {
    double amount = 2;
    double elsewhere = 0.1;
    bool hidden = false;

    static const Kind& kind();
};

} // namespace tilth
