#include "drawing/FieldMaps.h"

#include "base/Parallel.h"
#include "base/Text.h"
#include "evaluation/FieldCoverage.h"
#include "evaluation/GroundColours.h"
#include "evaluation/RadioNetwork.h"
#include "evaluation/ReadingProducts.h"
#include "evaluation/SoilSeason.h"
#include "geo/NearestSite.h"
#include "project/SensorQueries.h"
#include "readings/DayMap.h"
#include "sensors/Handover.h"
#include "terrain/Sampling.h"

namespace tilth {
namespace {

// Blue and orange stay apart under every common kind of colour blindness.
constexpr Colour coveredColour = Colour::fromHex(0x56b4e9, 24);
constexpr Colour uncoveredColour = Colour::fromHex(0xff7a1a, 130);
constexpr Colour unknownColour = Colour::fromHex(0x9a9a9a);
constexpr Range marginRange{0, 40};

Image coverageShades(const FieldCoverage& covered, const PixelFrame& frame) {
    Image shades(frame.columns, frame.rows, uncoveredColour);
    for (const Point site : covered.sites)
        forEachSpan(frame, site, covered.radius, [&](int row, int first, int end) {
            std::fill_n(&shades(first, row), end - first, coveredColour);
        });
    return shades;
}

Image nearestShades(const FieldCoverage& covered, const PixelFrame& frame, Metric metric) {
    // Okabe and Ito's colours, given out so that neighbours differ.
    constexpr std::array<std::uint32_t, 8> palette{0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442,
                                                   0x0072b2, 0xd55e00, 0xcc79a7, 0xdddddd};
    const Voronoi voronoi(covered.sites);
    std::vector<int> shades(covered.sites.size(), -1);
    for (int site = 0; site < std::ssize(shades); ++site) {
        shades[site] = site % int(palette.size());
        for (size_t tries = 1;
             tries < palette.size() &&
             std::ranges::any_of(
                 voronoi.neighbours(site), [&](int other) { return shades[other] == shades[site]; });
             ++tries)
            shades[site] = (shades[site] + 1) % int(palette.size());
    }
    return nearestSites(frame, covered.sites, metric).map([&](int site) {
        return Colour::fromHex(palette[shades[site]], 140);
    });
}

Result<Overlay> paintCoverage(const Build<Overlay>&, const Derived<FieldCoverage>& field, CoverageMap map) {
    const FieldCoverage& covered = *field;
    constexpr double longestSide = 1024;
    const Extent extent = covered.field.extent();
    const glm::ivec2 size =
        glm::ceil(extent.size() * longestSide / std::max(extent.size().x, extent.size().y));
    const PixelFrame frame{extent, size.x, size.y};
    const Image shades =
        map == CoverageMap::Uncovered
            ? coverageShades(covered, frame)
            : nearestShades(covered, frame,
                            map == CoverageMap::Manhattan ? Metric::Manhattan : Metric::Euclidean);
    Image paint(size.x, size.y, Colour::fromHex(0x56b4e9, 0));
    forEachSpan(frame, covered.field.region(), [&](int row, int first, int end) {
        std::copy_n(&shades(first, row), end - first, &paint(first, row));
    });
    return Overlay{{std::move(paint), extent}};
}

Overlay paintFrom(const Grid<float>& values, const GridShape& shape, const Legend& legend, Range range) {
    return {drapedOver(shape, values.map([&](float value) {
                Colour colour =
                    std::isnan(value) ? unknownColour : legend.colourAt((value - range.min) / range.span());
                colour.alpha = std::isnan(value) ? 60 : 205;
                return colour;
            })),
            legend};
}

Result<Overlay> paintMargins(const Build<Overlay>&, const Derived<Grid<float>>& margins,
                             const GridShape& grid) {
    return paintFrom(*margins, grid, marginLegend(), marginRange);
}

Result<Overlay> paintSight(const Build<Overlay>&, const Derived<Grid<float>>& sight, const GridShape& shape) {
    const GridShape coarse = shape.thinnedTo(2048);
    return paintFrom(
        resampled(*sight, shape, coarse), coarse,
        {"From the gateways, over the bare ground", rampFrom({0x3b2a50, 0xf0e442}), {"hidden", "in sight"}},
        {0, 1});
}

Result<Overlay> paintSeason(const Build<Overlay>& build, SeasonMap map, const Derived<Season>& season,
                            size_t day, const Derived<FieldCoverage>& covered, const Probes& probes) {
    const std::vector<double> readings = probes.moistureOn(*season, day);
    const bool rebuilds = map >= SeasonMap::Rebuilt;
    const Interpolator kriging = rebuilds ? probes.kriging(*season) : Interpolator{};
    const GridShape shape = season->shape.thinnedTo(rebuilds ? 96 : 512);
    Grid<float> values(shape.columns, shape.rows, NAN);
    TILTH_CHECK(parallelFor(shape.rows, build.job, [&](int y) {
        for (int x = 0; x < shape.columns; ++x)
            if (const Point place = shape.pointAt(x, y);
                covered->field.contains(place) ||
                glm::distance(place, covered->field.nearestOnBoundary(place)) < shape.cellWidth()) {
                const Season::Reading truth = season->truthAt(day, place);
                values(x, y) = float(map == SeasonMap::Temperature ? truth.temperature
                                     : !rebuilds                   ? truth.moisture
                                                 : kriging.at(place, probes.sites).of(readings) -
                                                       (map == SeasonMap::Mistake ? truth.moisture : 0));
            }
    }));

    const auto paint = [&](std::string_view title, std::initializer_list<std::uint32_t> colours, Range range,
                           int decimals) {
        Legend legend{fmt::format("{}, {}", title, formatDate(season->dateOf(day))), rampFrom(colours)};
        for (const double share : {0.0, 0.5, 1.0})
            legend.labels.push_back(fmt::format("{:.{}f}", range.min + share * range.span(), decimals));
        return paintFrom(values, shape, legend, range);
    };
    if (map == SeasonMap::Temperature) {
        const auto [cold, warm] =
            std::ranges::minmax(season->days, {}, [](const Season::Day& each) { return each.warmth.x; });
        return paint("Simulated soil °C", {0x2c2a7a, 0x9c3a86, 0xed6925, 0xfcf3a4},
                     {std::floor(cold.warmth.x - 1), std::ceil(warm.warmth.x + 1)}, 0);
    }
    if (map == SeasonMap::Mistake)
        return paint("Rebuilt less simulated", {0xb35806, 0xf7f7f7, 0x2166ac}, {-0.04, 0.04}, 2);
    return paint(rebuilds ? "Kriged from simulated readings" : "Simulated moisture",
                 {0x8c510a, 0xdfc27d, 0xc7eae5, 0x35978f, 0x08306b}, season->moisture, 2);
}

Result<Overlay> paintMeasured(const Build<Overlay>& build, MeasuredMap map, const Derived<FarmRecord>& record,
                              int day, const Readings& shown, const Derived<FieldCoverage>& covered,
                              const Handover& handover) {
    const Gauge gauge = record->gaugeNear(Quantity::Moisture, shown.depth).value_or(Gauge{});
    const Date date = std::min(record->first + std::chrono::days(day), record->last);
    const DayTable table = record->table(gauge);
    const std::optional<DayMap> guesses = DayMap::of(table, date);
    const std::string when =
        fmt::format("{}, {}", handover.measures().depthsText(formatNumber(gauge.depth())), formatDate(date));
    const Extent extent = covered->field.extent();
    if (!guesses)
        return Overlay{{Image(2, 2, Colour{0, 0, 0, 0}), extent},
                       {"Under 3 sound probes at " + when, {unknownColour, unknownColour}, {"no map", ""}}};
    // The scale stays the same from day to day.
    Range range{1, 0};
    for (const std::vector<float>& row : table.rows)
        for (const float value : row)
            range = {std::fmin(range.min, std::floor(20 * value) / 20),
                     std::fmax(range.max, std::floor(20 * value + 1) / 20)};
    range = map == MeasuredMap::Doubt ? Range{0, 0.16} : range;
    Legend legend =
        map == MeasuredMap::Doubt
            ? Legend{"90% interval, ±, at " + when, rampFrom({0xffffe5, 0xfec44f, 0xcc4c02, 0x4a1486})}
            : Legend{fmt::format("{}; ±{:.2f} between probes", when, guesses->usualReach()),
                     rampFrom({0x8c510a, 0xdfc27d, 0xc7eae5, 0x35978f, 0x08306b})};
    for (const double share : {0.0, 0.5, 1.0})
        legend.labels.push_back(fmt::format("{:.2f}", range.min + share * range.span()));
    const double pixel = std::max(extent.size().x, extent.size().y) / 360;
    const PixelFrame frame{extent, int(std::ceil(extent.size().x / pixel)),
                           int(std::ceil(extent.size().y / pixel))};
    constexpr int block = 4;
    Grid<float> values(frame.columns / block + 2, frame.rows / block + 2);
    TILTH_CHECK(parallelFor(values.rows(), build.job, [&](int y) {
        for (int x = 0; x < values.columns(); ++x) {
            const DayMap::Guess guess = guesses->at(frame.centreOf(x * block, y * block));
            values(x, y) = float(map == MeasuredMap::Doubt ? guess.reach : guess.value);
        }
    }));
    Image image(frame.columns, frame.rows, Colour{128, 128, 128, 0});
    const auto paint = [&](int x, int y, double value, int alpha) {
        image(x, y) = legend.colourAt((value - range.min) / range.span());
        image(x, y).alpha = std::uint8_t(alpha);
    };
    forEachSpan(frame, covered->field.region(), [&](int row, int first, int end) {
        for (int x = first; x < end; ++x)
            paint(x, row,
                  sampleBilinear(values.values(), {values.columns(), values.rows()},
                                 glm::dvec2(x, row) / double(block)),
                  205);
    });
    // What was really read stands out as a disc.
    for (size_t probe = 0; probe < guesses->sites().size(); ++probe)
        forEachSpan(frame, guesses->sites()[probe], 6 * pixel, [&](int row, int first, int end) {
            for (int x = first; x < end; ++x)
                paint(x, row, map == MeasuredMap::Doubt ? 0 : guesses->values()[probe], 255);
        });
    return Overlay{{std::move(image), extent}, legend};
}

} // namespace

OverlayResult overlayOf(const Query& query, MeasuredMap map, int day) {
    if (!query.project.only<ProbeLog>())
        return Derived<Overlay>{};
    TILTH_TRY(const auto record, recordOf(query));
    TILTH_TRY(const auto covered, coverageOf(query));
    return query.derive({Hash().add("field overlay")}, paintMeasured, map, record, day,
                        query.project.onlyOrUsual<Readings>(), covered,
                        query.project.onlyOrUsual<Handover>());
}

OverlayResult overlayOf(const Query& query, CoverageMap map, int) {
    TILTH_TRY(const auto covered, coverageOf(query));
    if (covered->sites.empty() || (map == CoverageMap::Uncovered && covered->radius <= 0))
        return Derived<Overlay>{};
    return query.derive({Hash().add("field overlay")}, paintCoverage, covered, map);
}

OverlayResult overlayOf(const Query& query, RadioMap map, int) {
    if (!query.project.only<Gateway>())
        return Derived<Overlay>{};
    const bool isMargin = map == RadioMap::Margin;
    const GridShape grid = isMargin ? query.shape.thinnedTo(128) : query.shape;
    TILTH_TRY(const auto values, isMargin ? marginsOf(query, grid) : sightOf(query));
    return query.derive({query.onGrid("field overlay")}, isMargin ? paintMargins : paintSight, values, grid);
}

OverlayResult overlayOf(const Query& query, SeasonMap map, int day) {
    TILTH_TRY(const auto season, seasonOf(query));
    TILTH_TRY(const auto covered, coverageOf(query));
    if (!season || (map >= SeasonMap::Rebuilt && covered->sites.empty()))
        return Derived<Overlay>{};
    return query.derive({query.onGrid("field overlay")}, paintSeason, map, season,
                        std::min<size_t>(day, season->days.size() - 1), covered, probesOf(query.project));
}

const Legend& marginLegend() {
    static const Legend legend{"Radio margin",
                               rampFrom({0xd73027, 0xfc8d59, 0xfee090, 0x91bfdb, 0x2c6fbb}),
                               {"0 dB", "10", "20", "30", "40+"}};
    return legend;
}

Colour colourOfLink(const Link& link) {
    return link.isKnown ? marginLegend().colourAt(link.margin() / marginRange.max) : unknownColour;
}

} // namespace tilth
