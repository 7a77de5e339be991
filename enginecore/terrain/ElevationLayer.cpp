#include "terrain/ElevationLayer.h"

#include "base/Limits.h"
#include "terrain/AddedDetail.h"
#include "terrain/Sampling.h"
#include "terrain/Voids.h"

namespace tilth {

ElevationLayer ElevationLayer::holding(const Grid<float>& heights, double cell) {
    return {makeFloatBlob(heights.values()), heights.columns(), heights.rows(), cell};
}

const Kind& ElevationLayer::kind() {
    using E = ElevationLayer;
    constexpr Range samples{2, limits::samplesInMemory};
    static const Kind table = makeLayerKind<E>(
        "elevation", "Imported elevation", "Adds heights that came from a file.",
        {parameter("data", &E::data,
                   {.label = "Data",
                    .help = "A file of little-endian float32 metres, north row first, with NaN for voids.",
                    .internal = true}),
         parameter("columns", &E::columns,
                   {.label = "Columns", .help = "Of the data.", .limits = samples, .internal = true}),
         parameter("rows", &E::rows,
                   {.label = "Rows", .help = "Of the data.", .limits = samples, .internal = true}),
         parameter("cell", &E::cell,
                   {.label = "Cell size",
                    .help = "Of the data.",
                    .unit = "m",
                    .limits = {1e-4, 1e5},
                    .internal = true}),
         parameter(
             "nodata", &E::nodata,
             {.label = "Void value", .help = "What a GeoTIFF export writes for a void.", .internal = true}),
         parameter("exaggeration", &E::exaggeration,
                   {.label = "Exaggeration",
                    .help = "Multiplies the heights.",
                    .limits = {0, 100},
                    .slider = {0, 5}}),
         parameter("offset", &E::offset,
                   {.label = "Offset",
                    .help = "Is added to the heights.",
                    .unit = "m",
                    .limits = {-1e5, 1e5},
                    .slider = {-1000, 1000}}),
         parameter("fill-voids", &E::fillsVoids,
                   {.label = "Fill voids",
                    .help = "Gives places without data a smooth height from their surroundings."}),
         parameter("detail", &E::detail,
                   {.label = "Added detail",
                    .help = "Makes up gullies between the data's samples, where the terrain has at least "
                            "four times as many a side. They average back to the data.",
                    .limits = {0, 3},
                    .slider = {0, 2}})});
    return table;
}

Result<> ElevationLayer::check() const {
    return checkFloatGrid(data, columns, rows).at("data");
}

Painter ElevationLayer::painter(const LayerInput& input) const {
    if (!data)
        return [](const Window&, Grid<float>&) {};
    std::shared_ptr<const Grid<float>> filled;
    std::shared_ptr<const AddedDetail> finer;
    if (const bool addsDetail = detail > 0 && AddedDetail::shows(shape(), input.shape);
        fillsVoids || addsDetail) {
        Grid<float> heights(columns, rows);
        std::ranges::copy(floatsIn(*data), heights.values().begin());
        filled = std::make_shared<const Grid<float>>(fillVoids(std::move(heights)));
        if (addsDetail)
            finer = std::make_shared<const AddedDetail>(*filled, shape(), detail);
        if (!fillsVoids)
            filled.reset();
    }
    return [layer = *this, filled, finer, shape = input.shape](const Window& window, Grid<float>& heights) {
        const std::span<const float> source = filled ? filled->values() : floatsIn(*layer.data);
        const glm::ivec2 size(layer.columns, layer.rows);
        const glm::dvec2 last(size - 1);
        const bool asImported = layer.exaggeration == 1 && layer.offset == 0;
        const Grid<float> detailed = finer ? finer->heights(shape, window) : Grid<float>();
        for (int y = 0; y < window.rows; ++y)
            for (int x = 0; x < window.columns; ++x) {
                const Point point = shape.pointAt(window.column + x, window.row + y);
                const glm::dvec2 place = glm::dvec2(point.x, -point.y) / layer.cell + last / 2.0;
                const float plain =
                    sampleBilinear(source, size, filled ? glm::clamp(place, glm::dvec2(0), last) : place);
                const float height = finer && !std::isnan(plain) ? detailed(x, y) : plain;
                // Even adding 0 would change the bits of -0, and an untouched grid must export as it came.
                float& out = heights(x, y);
                out =
                    asImported && out == 0 ? height : float(out + height * layer.exaggeration + layer.offset);
            }
    };
}

} // namespace tilth
