#include "operations/FieldPlans.h"

#include "base/Parallel.h"
#include "base/Text.h"
#include "evaluation/FarmProducts.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/RadioNetwork.h"
#include "geo/RegionAlgebra.h"
#include "operations/Budget.h"
#include "project/SensorQueries.h"
#include "sensors/AllowedGround.h"
#include "sensors/LayoutSteps.h"
#include "sensors/Planner.h"
#include "terrain/Sampling.h"
#include "terrain/Slope.h"

namespace tilth {

namespace {

Result<std::function<double(Point)>> weightOf(const Query& query, const SharedGround& ground) {
    const Project& project = query.project;
    using Weight = std::function<double(Point)>;
    const SensorPlan& plan = *project.only<SensorPlan>();
    if (plan.layout != Layout::Lloyd || plan.weighting == Weighting::None)
        return Weight();
    if (plan.weighting == Weighting::Slope)
        return Weight([ground](Point point) {
            const GridShape& shape = ground->shape();
            const glm::ivec2 sample(glm::clamp(shape.sampleAt(point) + 0.5, glm::dvec2(0),
                                               glm::dvec2(shape.columns - 1, shape.rows - 1)));
            return slopeDegrees(gradientAt(ground->surface(), shape, sample.x, sample.y));
        });
    if (plan.weighting != Weighting::Map) {
        const GridShape shape = ground->shape().thinnedTo(Drainage::mostCellsToShow);
        TILTH_TRY(const auto water, filledDrainageOf(query.on(shape)));
        const Grid<float> values = plan.weighting == Weighting::Wetness
                                       ? water->wetness
                                       : water->area.map([](float area) { return std::log1p(area); });
        return Weight([values, shape,
                       least = HeightStatistics::of(values.values()).range().min](Point point) {
            return sampleBilinear(values.values(), {shape.columns, shape.rows},
                                  shape.sampleAt(glm::clamp(point, shape.extent().min, shape.extent().max))) -
                   least;
        });
    }
    if (const auto* map = project.only<WeightMap>())
        return Weight([map = *map](Point point) { return map.valueAt(point); });
    return fail("the plan is weighted by a map, and the scene has none; import one first");
}

/// What the questions about all fields share. Any thread may pose one.
struct PlanSetting {
    SensorPlan plan;
    SharedGround ground;
    std::vector<Region> exclusions;
    Sites kept;
    std::function<bool(Point)> isHeard;
    std::function<double(Point)> weight;

    static Result<PlanSetting> of(const Query& query) {
        const Project& project = query.project;
        TILTH_CHECK(fieldOf(project));
        PlanSetting setting{.plan = *project.only<SensorPlan>(), .exclusions = exclusionsOf(project)};
        TILTH_TRY(setting.ground, groundOf(query));
        for (const Sensor& sensor : project.every<Sensor>())
            if (sensor.locked)
                setting.kept.push_back(sensor.position());
        if (const double margin = setting.plan.minMargin; margin > 0) {
            if (!project.only<Gateway>())
                return fail("a least margin needs a gateway; place one first");
            TILTH_TRY(const auto network, networkOf(query));
            setting.isHeard = [margin, network](Point place) {
                const Link link = network->land->link(network->gateways, place);
                return link.isKnown && link.margin() >= margin;
            };
        }
        TILTH_TRY(setting.weight, weightOf(query, setting.ground));
        return setting;
    }

    Result<PlanProblem> pose(Region field) const {
        TILTH_TRY(PlanProblem problem,
                  poseProblem(plan, std::move(field), *ground, exclusions, kept, isHeard));
        problem.weight = weight;
        return problem;
    }

    /// For one field of several. The others' sensors are kept clear of.
    PlanSetting within(const Farm& farm, const Farm::Plot& field, int count, const Sites& standing) const {
        PlanSetting own = *this;
        own.plan.count = count;
        std::erase_if(own.kept, [&](Point site) { return farm.fieldAt(site) != &field; });
        const Extent near = field.area.extent().grown(plan.setback + plan.spacing + 1);
        std::erase_if(own.exclusions, [&](const Region& zone) { return !zone.extent().overlaps(near); });
        for (const Point site : standing)
            if (plan.spacing > 0 && near.contains(site) && farm.fieldAt(site) != &field)
                own.exclusions.push_back(
                    widenedLine({site}, 2.02 * std::max(plan.spacing - plan.setback, 0.01)));
        return own;
    }
};

/// Along a path that snakes from the north-west.
std::vector<Placed> inWalkingOrder(const PlanProblem& problem, std::vector<Placed> added) {
    const double laneWidth = 1.5 * typicalRadius(problem, std::max<size_t>(added.size(), 1));
    std::ranges::stable_sort(added, {}, [&](const Placed& one) {
        const int lane = int((problem.field.extent().max.y - one.place.y) / laneWidth);
        return std::pair(lane, lane % 2 == 0 ? one.place.x : -one.place.x);
    });
    return added;
}

std::vector<Placed> newAmong(const PlanProblem& problem, const Sites& sites) {
    std::vector<Placed> added;
    for (size_t index = problem.kept.size(); index < sites.size(); ++index)
        added.push_back({sites[index]});
    return inWalkingOrder(problem, std::move(added));
}

/// What the layouts for few sensors know of one field.
struct FieldLayers {
    std::vector<NamedZone> zones;
    std::vector<Covariate> layers;

    static Result<FieldLayers> of(const Query& query, const Farm::Plot& field) {
        const SensorPlan& plan = *query.project.only<SensorPlan>();
        FieldLayers known;
        if (plan.layout == Layout::Hypercube) {
            TILTH_TRY(known.layers, covariatesOf(query, plan.layers));
        }
        for (const Node* node : plan.layout == Layout::Zones ? field.zones : std::vector<const Node*>()) {
            TILTH_TRY(std::vector<Covariate> layers,
                      covariatesOf(query, node->as<Zone>()->layers).at(node->name));
            // The field may have been redrawn since.
            if (Region outline = intersectionOf(*node->as<Zone>()->outline, field.area.region());
                !outline.empty())
                known.zones.push_back({node->name, std::move(outline), std::move(layers)});
        }
        return known;
    }
};

Result<std::vector<Placed>> answer(const PlanProblem& problem, const FieldLayers& known, const Job& job,
                                   const PlanWatcher& watch, Warnings& warnings) {
    const Layout layout = problem.plan.layout;
    if (layout == Layout::Zones && known.zones.empty())
        warnings.emplace_back("it has no zones, so its sensors are spread evenly");
    if (layout < Layout::Zones || problem.plan.count <= std::ssize(problem.kept) ||
        (layout == Layout::Zones && known.zones.empty())) {
        PlanProblem even = problem;
        even.plan.layout = layout < Layout::Zones ? layout : Layout::Cover;
        TILTH_TRY(const Sites sites, planSensors(even, job, watch));
        return newAmong(problem, sites);
    }
    TILTH_TRY(std::vector<Placed> added, layout == Layout::Zones
                                             ? placeInZones(problem, known.zones, warnings)
                                             : placeByHypercube(problem, known.layers));
    return inWalkingOrder(problem, std::move(added));
}

Result<std::vector<Placed>> planSeveral(const Query& query, const Farm& farm, const PlanSetting& setting,
                                        Warnings& warnings) {
    const std::vector<Farm::Plot>& fields = farm.fields();
    TILTH_CHECK(farm.checkApart());
    TILTH_TRY(const std::vector<int> counts, setting.plan.goal == Goal::Count
                                                 ? shareBudget(farm, setting.plan, setting.kept)
                                                 : std::vector(fields.size(), 1));
    std::vector<FieldLayers> known;
    std::vector<std::string> bare;
    for (const Farm::Plot& field : fields) {
        if (counts[known.size()] == 0)
            bare.push_back(field.name());
        TILTH_TRY(known.emplace_back(), FieldLayers::of(query, field));
    }
    if (!bare.empty())
        warnings.push_back(fmt::format("these fields get no sensor: {}", someOf(bare)));

    std::vector<Result<std::vector<Placed>>> plans(fields.size(), std::vector<Placed>());
    std::vector<Warnings> remarks(fields.size());
    Sites standing = setting.kept;
    const auto planOne = [&](int index) {
        if (counts[index] == 0)
            return;
        const Result<PlanProblem> problem =
            setting.within(farm, fields[index], counts[index], standing).pose(fields[index].area.region());
        plans[index] = problem ? answer(*problem, known[index], query.job.silent(), {}, remarks[index])
                               : problem.error();
    };
    // With a spacing, each field must know of those before it.
    const bool takesTurns = setting.plan.spacing > 0;
    TILTH_CHECK(parallelFor(takesTurns ? 0 : int(fields.size()), query.job, planOne));
    std::vector<Placed> all;
    for (int index = 0; index < std::ssize(fields); ++index) {
        if (takesTurns)
            planOne(index);
        TILTH_CHECK(query.job.proceed());
        TILTH_TRY(const std::vector<Placed> own, std::move(plans[index]).at(fields[index].name()));
        for (const Placed& one : own)
            standing.push_back(all.emplace_back(one).place);
        for (const std::string& remark : remarks[index])
            warnings.push_back(fmt::format("{}: {}", fields[index].name(), remark));
    }
    if (standing.size() > limits::sensors)
        return fail("this layout takes {} sensors, over the limit of {}", withThousands(std::ssize(standing)),
                    withThousands(limits::sensors));
    return all;
}

} // namespace

Result<PlanProblem> problemOf(const Query& query) {
    TILTH_TRY(const PlanSetting setting, PlanSetting::of(query));
    return setting.pose(*fieldOf(query.project));
}

Result<std::vector<Placed>>
planFields(const Query& query, const std::function<void(const std::function<std::vector<Placed>()>&)>& watch,
           Warnings& warnings) {
    TILTH_TRY(const PlanSetting setting, PlanSetting::of(query.part(0, 0.02)));
    if (setting.plan.layout >= Layout::Zones && setting.plan.goal != Goal::Count)
        return fail("the layouts zones and clhs place a count of sensors, and cannot plan for coverage");
    if (setting.plan.layout == Layout::Zones && !query.project.only<Zone>())
        return fail("the scene has no zones; make some first");
    const Farm farm(query.project);
    if (farm.fields().size() > 1)
        return planSeveral(query.part(0.02, 1), farm, setting, warnings);
    TILTH_TRY(const PlanProblem problem, setting.pose(farm.fields()[0].area.region()));
    TILTH_TRY(const FieldLayers known, FieldLayers::of(query, farm.fields()[0]));
    return answer(
        problem, known, query.job.part(0.02, 1),
        [&](const Sites& step) { watch([&] { return newAmong(problem, step); }); }, warnings);
}

} // namespace tilth
