#include "hazards/Flood.h"

#include "hazards/ShallowWater.h"

#include <chrono>

namespace tilth {

const Kind& FloodStudy::kind() {
    using F = FloodStudy;
    const Condition hasSource = keyIsNot("inflow", "0");
    static const Kind table = makeKind<F>(
        "flood", "Flood",
        "Lets rain or a source run over the land, for maps of the greatest depth and speed.",
        {
            parameter("seconds", &F::seconds,
                      {.label = "Time",
                       .help = "How long it runs.",
                       .unit = "s",
                       .limits = {0, 1e7},
                       .slider = {10, 86'400},
                       .logarithmic = true}),
            parameter("rain", &F::rain,
                      {.label = "Rain",
                       .help = "On all the land. None soaks in, so give only what runs off.",
                       .unit = "mm/h",
                       .limits = {0, 1e5},
                       .slider = {0, 300}}),
            parameter("inflow", &F::inflow,
                      {.label = "Source",
                       .help = "What wells up at one place.",
                       .unit = "m³/s",
                       .limits = {0, 1e6},
                       .slider = {0, 500}}),
            parameter("east", &F::east,
                      {.label = "East",
                       .help = "Of the source.",
                       .unit = "m",
                       .slider = {-2000, 2000},
                       .needs = {hasSource}}),
            parameter("north", &F::north,
                      {.label = "North",
                       .help = "Of the source.",
                       .unit = "m",
                       .slider = {-2000, 2000},
                       .needs = {hasSource}}),
            parameter("lasting", &F::lasting,
                      {.label = "Lasting",
                       .help = "The share of the time after which the rain and the source stop.",
                       .limits = {0, 1}}),
            parameter("roughness", &F::roughness,
                      {.label = "Roughness",
                       .help = "Manning's n: about 0.015 for paving, 0.035 for pasture and 0.1 for woods.",
                       .limits = {0, 1},
                       .slider = {0.01, 0.15}}),
            parameter("edges", &F::edges,
                      {.label = "Edges",
                       .help = "Whether water leaves over the terrain's edge and into voids.",
                       .choices = {"open", "closed"}}),
            parameter("cells", &F::cells,
                      {.label = "Most cells",
                       .help = "Along a side. Half as many are about eight times as quick.",
                       .limits = {8, 4096},
                       .slider = {64, 2048},
                       .logarithmic = true}),
        });
    return table;
}

Result<FloodMarks> FloodMarks::of(const FloodStudy& flood, const Ground& ground, const WaterSurface* water,
                                  const FloodWatcher& watcher, const Job& job) {
    const GridShape& shape = ground.shape();
    if (flood.inflow > 0 && !ground.heightAt({flood.east, flood.north}))
        return fail("there is no ground at the source, {:g}, {:g}; the terrain reaches {:g} m east and west "
                    "of its middle, and {:g} m north and south",
                    flood.east, flood.north, shape.width / 2, shape.depth / 2);
    const Grid<float> bed = ground.samples().read(shape.whole());
    Grid<float> start(shape.columns, shape.rows, 0);
    for (size_t cell = 0; water && cell < start.values().size(); ++cell)
        if (const float depth = water->levels.values()[cell] - bed.values()[cell];
            depth > 0 && water->flows.values()[cell] == glm::i8vec2(0))
            start.values()[cell] = depth;
    ShallowWater flow(shape, bed, ground.filled().read(shape.whole()), start,
                      {flood.roughness,
                       flood.edges == FloodStudy::Edges::Closed,
                       flood.rain / 3.6e6,
                       {flood.east, flood.north},
                       flood.inflow});
    FloodMarks marks{shape};
    using Clock = std::chrono::steady_clock;
    Clock::time_point nextShown = Clock::now();
    double time = 0;
    for (const double until : {flood.seconds * flood.lasting, flood.seconds}) {
        for (; time < until * (1 - 1e-12); ++marks.steps) {
            TILTH_CHECK(job.proceed());
            time += flow.step(until - time);
            if (Clock::now() < nextShown)
                continue;
            job.report(time / flood.seconds);
            if (watcher.show) {
                Grid<float> risen = flow.depths();
                std::ranges::transform(risen.values(), start.values(), risen.values().begin(), std::minus());
                watcher.show(time, shape, risen);
            }
            nextShown = Clock::now() + std::chrono::milliseconds(150);
        }
        flow.setting.rain = flow.setting.inflow = 0;
    }
    std::tie(marks.added, marks.held, marks.left) = std::tuple(flow.added(), flow.held(), flow.left());
    marks.rise = marks.depth = flow.greatestDepths();
    marks.speed = flow.greatestSpeeds();
    for (size_t cell = 0; cell < start.values().size(); ++cell) {
        marks.rise.values()[cell] -= start.values()[cell];
        if (std::isnan(bed.values()[cell]))
            marks.rise.values()[cell] = marks.depth.values()[cell] = marks.speed.values()[cell] = NAN;
    }
    return marks;
}

double FloodMarks::areaOver(double metres) const {
    return double(std::ranges::count_if(rise.values(), [&](float risen) { return risen > metres; })) *
           shape.cellWidth() * shape.cellDepth();
}

} // namespace tilth
