#include "sensors/WeightMap.h"

#include "base/Limits.h"
#include "terrain/GridShape.h"
#include "terrain/Sampling.h"

namespace tilth {

const Kind& WeightMap::kind() {
    using W = WeightMap;
    constexpr Range samples{2, limits::samplesInMemory};
    constexpr Range lengths{1e-4, 1e9};
    static const Kind table = makeKind<W>(
        "weight-map", "Weight map",
        "Values such as yield, where more sensors are wanted the higher they are.",
        {parameter("data", &W::data,
                   {.label = "Data",
                    .help = "A file of little-endian float32 values, north row first.",
                    .internal = true}),
         parameter("columns", &W::columns,
                   {.label = "Columns", .help = "Of the data.", .limits = samples, .internal = true}),
         parameter("rows", &W::rows,
                   {.label = "Rows", .help = "Of the data.", .limits = samples, .internal = true}),
         parameter("width", &W::width,
                   {.label = "Width",
                    .help = "From the first column to the last.",
                    .unit = "m",
                    .limits = lengths,
                    .internal = true}),
         parameter("depth", &W::depth,
                   {.label = "Depth",
                    .help = "From the first row to the last.",
                    .unit = "m",
                    .limits = lengths,
                    .internal = true}),
         parameter("east", &W::east,
                   {.label = "East", .help = "Of its middle.", .unit = "m", .internal = true}),
         parameter("north", &W::north,
                   {.label = "North", .help = "Of its middle.", .unit = "m", .internal = true})});
    return table;
}

Result<> WeightMap::check() const {
    return checkFloatGrid(data, columns, rows).at("data");
}

double WeightMap::valueAt(Point point) const {
    return data ? sampleBilinear(floatsIn(*data), {columns, rows},
                                 GridShape{columns, rows, width, depth}.sampleAt(point - Point(east, north)))
                : NAN;
}

} // namespace tilth
