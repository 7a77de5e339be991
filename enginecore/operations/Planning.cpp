#include "operations/Planning.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "evaluation/FieldCoverage.h"
#include "operations/FieldPlans.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"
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

Project withPlannedSensors(Project project, const std::vector<Placed>& added) {
    for (const Project before = project; const Node* sensor : before.all(Sensor::kind()))
        if (!sensor->as<Sensor>()->locked)
            project.erase(sensor->id);
    SensorNamer names(project, 1);
    const Id holder = project.only(SensorPlan::kind())->id;
    for (const auto& [site, reason] : added)
        project.insert(
            {.name = names.next(), .settings = Sensor{site.x, site.y, false, reason}, .parent = holder});
    return project;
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

Result<Project> planProject(const Query& query, const ProjectWatcher& watch, Warnings* warnings) {
    const auto show = [&](const std::function<std::vector<Placed>()>& step) {
        if (watch.wanted && watch.wanted())
            watch.show(withPlannedSensors(query.project, step()));
    };
    Warnings unheard;
    TILTH_TRY(const std::vector<Placed> added, planFields(query, show, warnings ? *warnings : unheard));
    return withPlannedSensors(query.project, added);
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
