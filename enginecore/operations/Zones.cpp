#include "operations/Zones.h"

#include "base/Parallel.h"
#include "base/Text.h"
#include "evaluation/FarmProducts.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "sensors/Zoning.h"

#include <ranges>

namespace tilth {

namespace {

struct FieldZones {
    std::vector<Region> zones;
    std::vector<ZoneIndex> indices;
    double knownShare = 1;
};

Result<FieldZones> zonesOfField(const Region& field, const std::vector<Covariate>& layers,
                                const ZoneRequest& request) {
    TILTH_TRY(const FieldSamples samples, FieldSamples::of(field, layers, 8000));
    const double least = request.leastHectares * 1e4;
    const bool varies = std::ranges::any_of(std::views::iota(1, samples.size()), [&](int sample) {
        return samples.squaredDistance(sample, samples.values.row(0)) > 0;
    });
    const int count =
        varies ? int(std::clamp(field.area() / (1.15 * least + 1e-9), 1.0, double(request.count))) : 1;
    FieldZones made{
        zonesFrom(field, samples, FuzzyClasses::of(samples, count), least), {}, samples.knownShare};
    std::erase_if(made.zones, std::mem_fn(&Region::empty));
    for (int tried = 2; varies && tried <= std::max(request.count, 6); ++tried) {
        const FuzzyClasses classes = FuzzyClasses::of(samples, tried);
        made.indices.push_back({tried, classes.fuzziness, classes.entropy});
    }
    return made;
}

} // namespace

Result<Zoned> withZones(const Query& query, const ZoneRequest& request, Warnings& warnings) {
    TILTH_CHECK(query.needTerrain());
    TILTH_TRY(const std::vector<Covariate> layers, covariatesOf(query, request.layers));
    const Farm farm(query.project);
    TILTH_CHECK(farm.checkApart());
    const std::vector<Farm::Plot>& fields = farm.fields();
    std::vector<Result<FieldZones>> made(fields.size(), Error{});
    TILTH_CHECK(parallelFor(int(fields.size()), query.job, [&](int index) {
        made[index] = zonesOfField(fields[index].area.region(), layers, request).at(fields[index].name());
    }));
    if (std::ranges::none_of(made, [](const Result<FieldZones>& one) { return bool(one); }))
        return made.front().error();

    Zoned zoned{query.project};
    for (const Node* zone : query.project.all(Zone::kind()))
        zoned.project.erase(zone->id);
    const std::string names =
        fmt::format("{}", fmt::join(layers | std::views::transform(&Covariate::name), ","));
    double judgedArea = 0;
    for (size_t index = 0; const Farm::Plot& field : fields) {
        const Result<FieldZones>& own = made[index++];
        if (!own) {
            warnings.push_back(own.error().message + ", so it has no zones");
            continue;
        }
        if (own->knownShare < 0.9)
            warnings.push_back(
                fmt::format("{}: the layers miss {:.0f}% of it, which goes to the nearest zone", field.name(),
                            100 - 100 * own->knownShare));
        if (std::ssize(own->zones) < request.count)
            warnings.push_back(fmt::format("{} has {}, since it is too small or too even for {} of {:g} ha",
                                           field.name(), counted(std::ssize(own->zones), "zone"),
                                           request.count, request.leastHectares));
        for (int number = 1; number <= std::ssize(own->zones); ++number) {
            const std::string name = fields.size() > 1 ? fmt::format("{} zone {}", field.name(), number)
                                                       : fmt::format("zone {}", number);
            TILTH_TRY(zoned.project,
                      addNode(zoned.project,
                              {.name = freeName(zoned.project, name),
                               .settings = Zone{std::make_shared<const Region>(own->zones[number - 1]),
                                                number, names},
                               .parent = field.node ? field.node->id : Id::Root}));
        }
        judgedArea += own->indices.empty() ? 0 : field.area.area();
        zoned.indices.resize(std::max(zoned.indices.size(), own->indices.size()));
        for (size_t at = 0; const ZoneIndex& more : own->indices) {
            ZoneIndex& mean = zoned.indices[at++];
            const double share = field.area.area() / judgedArea;
            mean = {more.count, std::lerp(mean.fuzziness, more.fuzziness, share),
                    std::lerp(mean.entropy, more.entropy, share)};
        }
    }
    return zoned;
}

} // namespace tilth
