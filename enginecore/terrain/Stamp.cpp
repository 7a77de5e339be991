#include "terrain/Stamp.h"

#include "terrain/LayerStack.h"
#include "terrain/NoiseLayers.h"
#include "terrain/PerlinKernel.h"
#include "terrain/Sampling.h"

namespace tilth {

namespace {

/// From 0 at the rim, where `reach` is 1, to about 1. `crags` is ridged noise.
double stampProfile(StampLayer::Form form, double reach, double crags, double roughness) {
    const double inside = 1 - reach;
    if (form == StampLayer::Form::Mountain)
        return inside * inside * (2 - inside) * std::lerp(1, 0.3 + crags, roughness);
    const double rough = 1 + 0.15 * roughness * (crags - 0.5);
    if (form == StampLayer::Form::Mesa)
        return rough * (0.45 * std::pow(std::min(inside / 0.42, 1.0), 2) +
                        0.55 * (1 - glm::smoothstep(0.53, 0.6, reach)));
    constexpr double rim = 0.55;
    return rough * (reach < rim ? std::pow(reach / rim, 3) - 0.6 : 0.4 * std::pow(inside / (1 - rim), 3));
}

} // namespace

const Kind& StampLayer::kind() {
    using S = StampLayer;
    static const Kind table = makeLayerKind<S>(
        "stamp", "Stamp", "Adds one landform.",
        {
            parameter("shape", &S::form,
                      {.label = "Shape",
                       .help = "An image is flat until one is imported.",
                       .choices = {"mountain", "crater", "mesa", "image"}}),
            parameter("east", &S::east,
                      {.label = "East", .help = "Of its middle.", .unit = "m", .slider = {-1000, 1000}}),
            parameter("north", &S::north,
                      {.label = "North", .help = "Of its middle.", .unit = "m", .slider = {-1000, 1000}}),
            parameter("radius", &S::radius,
                      {.label = "Radius",
                       .help = "Of its foot, or half the image's longer side.",
                       .unit = "m",
                       .limits = {0.001, 1e7},
                       .slider = {5, 5000},
                       .logarithmic = true}),
            parameter("height", &S::height,
                      {.label = "Height",
                       .help = "From its foot to its top.",
                       .unit = "m",
                       .limits = {-1e5, 1e5},
                       .slider = {0, 500}}),
            parameter("rotation", &S::rotation,
                      {.label = "Rotation",
                       .help = "Clockwise.",
                       .unit = "°",
                       .limits = {-360, 360},
                       .slider = {-180, 180}}),
            parameter("roughness", &S::roughness,
                      {.label = "Roughness",
                       .help = "At 0 it is perfectly round.",
                       .limits = {0, 1},
                       .needs = {keyIsNot("shape", "image")}}),
            parameter("seed", &S::seed,
                      {.label = "Seed",
                       .help = "Of its roughness.",
                       .slider = {0, 999},
                       .needs = {keyIsNot("shape", "image"), keyIsNot("roughness", "0")}}),
            parameter("data", &S::data,
                      {.label = "Data",
                       .help = "A file of little-endian float32 values from 0 to 1, north row first.",
                       .internal = true}),
            parameter("columns", &S::columns,
                      {.label = "Columns", .help = "Of the data.", .limits = {2, 4096}, .internal = true}),
            parameter("rows", &S::rows,
                      {.label = "Rows", .help = "Of the data.", .limits = {2, 4096}, .internal = true}),
        });
    return table;
}

Painter StampLayer::painter(const LayerInput& input) const {
    return [stamp = *this, shape = input.shape](const Window& window, Grid<float>& heights) {
        const Point centre(stamp.east, stamp.north);
        const Window part = shape.windowOver(Extent{centre, centre}.grown(1.5 * stamp.radius)).within(window);
        if (part.columns <= 0 || part.rows <= 0)
            return;
        const glm::dvec2 turn(std::cos(glm::radians(stamp.rotation)), std::sin(glm::radians(stamp.rotation)));
        NoisePlaces own(shape, part, stamp.radius, -centre, 0, 0);
        for (size_t at = 0; at < own.xs.size(); ++at) {
            const glm::dvec2 place = own.origin + glm::dvec2(own.xs[at], own.zs[at]);
            own.xs[at] = float(glm::dot(turn, place));
            own.zs[at] = float(cross(turn, place));
        }
        own.origin = {0.3, 0.6};
        const std::vector<float> wobble = own.fractal({5, 0.55, 2.1, latticeSeed(stamp.seed)}, Fold::None);
        const std::vector<float> crags = own.fractal({6, 0.55, 2.1, latticeSeed(~stamp.seed)}, Fold::Ridged);
        const glm::dvec2 last(stamp.columns - 1, stamp.rows - 1);
        for (size_t at = 0; at < own.xs.size(); ++at) {
            const glm::dvec2 place(own.xs[at], own.zs[at]);
            double value = 0;
            if (stamp.form != Form::Picture)
                value = stampProfile(
                    stamp.form,
                    std::min(glm::length(place) * (1 + 0.2 * stamp.roughness * std::max(wobble[at], -1.5f)),
                             1.0),
                    crags[at], stamp.roughness);
            else if (stamp.data)
                value = sampleBilinear(floatsIn(*stamp.data), {stamp.columns, stamp.rows},
                                       (place * std::max(last.x, last.y) + last) / 2.0);
            if (!std::isnan(value))
                heights(part.column - window.column + int(at % part.columns),
                        part.row - window.row + int(at / part.columns)) += float(stamp.height * value);
        }
    };
}

} // namespace tilth
