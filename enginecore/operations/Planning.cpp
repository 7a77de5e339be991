#include "operations/Planning.h"

#include "base/Text.h"
#include "evaluation/FieldCoverage.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/RadioNetwork.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"
#include "sensors/AllowedGround.h"
#include "sensors/LayoutSteps.h"
#include "terrain/Sampling.h"
#include "terrain/Slope.h"

#include <set>

namespace tilth {
namespace {

/// Gives S001, S002 and so on, skipping names that the project's sensors have.
class SensorNamer {
public:
    SensorNamer(const Project& project, size_t first) : next_(first) {
        for (const Node* node : project.all(Sensor::kind()))
            taken_.insert(node->name);
    }
    std::string next() {
        std::string name;
        do {
            name = fmt::format("S{:03}", next_++);
        } while (taken_.contains(name));
        return name;
    }

private:
    std::set<std::string> taken_;
    size_t next_;
};

Project withPlannedSensors(Project project, const PlanProblem& problem, const Sites& sites) {
    for (const Project before = project; const Node* sensor : before.all(Sensor::kind()))
        if (!sensor->as<Sensor>()->locked)
            project.erase(sensor->id);
    Sites added(sites.begin() + std::ssize(problem.kept), sites.end());
    const double laneWidth = 1.5 * typicalRadius(problem, std::max<size_t>(added.size(), 1));
    std::ranges::stable_sort(added, {}, [&](Point site) {
        const int lane = int((problem.field.extent().max.y - site.y) / laneWidth);
        return std::pair(lane, lane % 2 == 0 ? site.x : -site.x);
    });
    SensorNamer names(project, 1);
    const Id holder = project.only(SensorPlan::kind())->id;
    for (const Point site : added)
        project.insert({.name = names.next(), .settings = Sensor{site.x, site.y}, .parent = holder});
    return project;
}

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

Result<PlanProblem> problemOf(const Query& query) {
    const Project& project = query.project;
    TILTH_TRY(Region field, fieldOf(project));
    TILTH_TRY(const SharedGround ground, groundOf(query));
    Sites kept;
    for (const Node* node : project.all(Sensor::kind()))
        if (node->as<Sensor>()->locked)
            kept.push_back(node->as<Sensor>()->position());
    std::function<bool(Point)> isHeard;
    if (const double margin = project.only<SensorPlan>()->minMargin; margin > 0) {
        if (!project.only<Gateway>())
            return fail("a least margin needs a gateway; place one first");
        TILTH_TRY(const auto network, networkOf(query));
        isHeard = [margin, network](Point place) {
            const Link link = network->land->link(network->gateways, place);
            return link.isKnown && link.margin() >= margin;
        };
    }
    TILTH_TRY(PlanProblem problem, poseProblem(*project.only<SensorPlan>(), std::move(field), *ground,
                                               exclusionsOf(project), std::move(kept), isHeard));
    TILTH_TRY(problem.weight, weightOf(query, ground));
    return problem;
}

} // namespace

Result<Project> addSensor(const Project& project, Point place) {
    const size_t count = project.all(Sensor::kind()).size();
    if (count >= limits::sensors)
        return fail("a scene holds at most {} sensors", withThousands(limits::sensors));
    place = roundedToMicrometres(place);
    TILTH_TRY(const Project planned, setOnly(project, questionFor(project)));
    return addNode(planned, {SensorNamer(project, count + 1).next(), Sensor{place.x, place.y}});
}

Result<Project> planProject(const Query& query, const ProjectWatcher& watch) {
    const Project& project = query.project;
    TILTH_TRY(const PlanProblem problem, problemOf(query.part(0, 0.02)));
    TILTH_TRY(const Sites sites, planSensors(problem, query.job.part(0.02, 1), [&](const Sites& step) {
                  if (watch.wanted && watch.wanted())
                      watch.show(withPlannedSensors(project, problem, step));
              }));
    return withPlannedSensors(project, problem, sites);
}

Result<std::vector<CurvePoint>> curveOf(const Query& query) {
    SensorPlan plan = *query.project.only<SensorPlan>();
    plan.goal = Goal::Coverage;
    plan.coverage = 1; // The curve shows what can be reached, so next to none is demanded.
    TILTH_TRY(const PlanProblem problem, problemOf(query.about(*setOnly(query.project, plan)).silent()));
    return coverageCurve(problem, query.job);
}

Result<std::vector<JudgedLayout>> compareLayouts(const Query& query, const Season& season) {
    const Project& project = query.project;
    if (!project.only<Sensor>())
        return fail("the scene has no sensors to compare; place some first");
    TILTH_TRY(const auto covered, coverageOf(query));
    std::vector<JudgedLayout> judged{{"this scene", judgeLayout(season, probesOf(project), covered->field)}};
    Project bare = project;
    for (const Node* sensor : project.all(Sensor::kind()))
        bare.erase(sensor->id);
    constexpr std::array<std::string_view, 5> names{"cover", "lloyd", "hex", "grid", "lloyd by wetness"};
    for (int index = 0; index < std::ssize(names); ++index) {
        SensorPlan plan = *project.only<SensorPlan>();
        plan.goal = Goal::Count;
        plan.count = int(covered->sites.size());
        plan.layout = index < 4 ? Layout(index) : Layout::Lloyd;
        plan.weighting = index < 4 ? Weighting::None : Weighting::Wetness;
        TILTH_TRY(const Project asked, setOnly(bare, plan));
        const Result<Project> planned = planProject(query.about(asked).part(index / 5.0, (index + 1) / 5.0));
        TILTH_CHECK(query.job.proceed());
        // The scene's constraints may rule a layout out.
        if (planned)
            judged.push_back(
                {std::string(names[index]), judgeLayout(season, probesOf(*planned), covered->field)});
    }
    return judged;
}

} // namespace tilth
