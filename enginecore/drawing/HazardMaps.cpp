#include "drawing/HazardMaps.h"

#include "evaluation/GroundColours.h"
#include "evaluation/HazardProducts.h"

namespace tilth {

namespace {

template <Grid<float> RockPaths::* Member>
Result<Derived<RockPaths>> studyFor(const Query& query) {
    return rockPathsOf(query);
}
template <Grid<float> FloodMarks::* Member>
Result<Derived<FloodMarks>> studyFor(const Query& query) {
    return floodMarksOf(query);
}

template <auto Member>
Result<MapValues> hazardValues(const Query& query) {
    TILTH_TRY(const auto study, studyFor<Member>(query));
    return MapValues{{study, &((*study).*Member)}, study->shape};
}

/// The legend spans three powers of ten, of which this is the least.
struct Decades {
    std::string title;
    double least;
    bool isWet;

    Hash hash() const { return Hash().add(title).add(least); }
};

Overlay paintAbove(const GridShape& shape, const Grid<float>& shown, const Decades& scale,
                   const Grid<float>& where, double threshold) {
    Legend legend{scale.title, scale.isWet ? rampFrom({0xbfe6f2, 0x41b6c4, 0x225ea8, 0x2a0a5e})
                                           : rampFrom({0xfcf39a, 0xf98e09, 0xbc3754, 0x420a68})};
    for (const double factor : {1, 10, 100, 1000})
        legend.labels.push_back(fmt::format("{:g}", scale.least * factor));
    legend.labels.back() += '+';
    Image image(shape.columns, shape.rows,
                Colour{legend.colours[0].red, legend.colours[0].green, legend.colours[0].blue, 0});
    for (size_t cell = 0; cell < image.values().size(); ++cell)
        if (where.values()[cell] > threshold) {
            image.values()[cell] =
                legend.colourAt(std::log10(std::max(shown.values()[cell] / scale.least, 1.0)) / 3);
            image.values()[cell].alpha = 225;
        }
    return {drapedOver(shape, std::move(image)), legend};
}

constexpr double leastRiseShown = 0.003;

template <auto Shown, auto Where, class Study>
Result<Overlay> paintHazard(const Build<Overlay>&, const Derived<Study>& study, const Decades& scale,
                            double threshold) {
    return paintAbove(study->shape, (*study).*Shown, scale, (*study).*Where, threshold);
}

template <auto Member>
OverlayResult rockOverlay(const Query& query, const std::string& title) {
    TILTH_TRY(const auto paths, rockPathsOf(query));
    if (!paths)
        return Derived<Overlay>{};
    const double top = std::pow(
        10, std::ceil(std::log10(std::max<double>(std::ranges::max(((*paths).*Member).values()), 1)) - 0.5));
    return query.derive(
        {query.onGrid("rock overlay")}, paintHazard<Member, &RockPaths::passes, RockPaths>, paths,
        Decades{title, std::max(top / 1000, Member == &RockPaths::passes ? 1.0 : 0), false}, 0.0);
}

template <auto Member>
OverlayResult floodOverlay(const Query& query, const std::string& title) {
    TILTH_TRY(const auto marks, floodMarksOf(query));
    if (!marks)
        return Derived<Overlay>{};
    return query.derive({query.onGrid("flood overlay")}, paintHazard<Member, &FloodMarks::rise, FloodMarks>,
                        marks, Decades{title, 0.01, true}, leastRiseShown);
}

template <auto Member>
MapKind hazardMap(std::string_view name, std::string_view label, std::string_view unit,
                  decltype(MapKind::overlay) overlay) {
    return {name, label, unit, false, MapKind::Raster::Numbers, hazardValues<Member>, {}, overlay};
}

} // namespace

DrapedImage paintRisen(const GridShape& shape, const Grid<float>& risen) {
    return paintAbove(shape, risen, {"", 0.01, true}, risen, leastRiseShown).picture;
}

std::vector<MapKind> hazardMaps() {
    using R = RockPaths;
    using F = FloodMarks;
    return {
        hazardMap<&R::passes>(
            "rock-reach", "Rockfall: reach", "",
            [](const Query& query, int) { return rockOverlay<&R::passes>(query, "Rocks that pass"); }),
        hazardMap<&R::energy>(
            "rock-energy", "Rockfall: energy", "kilojoule",
            [](const Query& query, int) { return rockOverlay<&R::energy>(query, "Greatest energy (kJ)"); }),
        hazardMap<&R::height>(
            "rock-height", "Rockfall: bounce height", "metre",
            [](const Query& query, int) { return rockOverlay<&R::height>(query, "Highest flight (m)"); }),
        hazardMap<&F::depth>(
            "flood-depth", "Flood: depth", "metre",
            [](const Query& query, int) { return floodOverlay<&F::depth>(query, "Greatest depth (m)"); }),
        hazardMap<&F::speed>("flood-speed", "Flood: speed", "metre per second", [](const Query& query, int) {
            return floodOverlay<&F::speed>(query, "Greatest speed (m/s)");
        })};
}

} // namespace tilth
