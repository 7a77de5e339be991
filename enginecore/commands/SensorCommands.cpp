#include "base/Text.h"
#include "commands/Command.h"
#include "project/Edits.h"
#include "project/SensorEdits.h"
#include "sensors/Coverage.h"

namespace tilth {
namespace {

/// The flags are the whole question; what the scene was last planned with plays no part.
Result<Settings> planFrom(const Arguments& arguments) {
    const Kind& kind = SensorPlan::kind();
    std::vector<Assignment> values{
        {kind.find("goal"), int(arguments.has("--count") ? Goal::Count : Goal::Coverage)}};
    for (const Parameter& parameter : kind.parameters) {
        const std::string flag = fmt::format("--{}", parameter.key);
        if (const auto text = arguments.text(flag)) {
            TILTH_TRY(Value value, parameter.parse(*text).at(flag));
            TILTH_CHECK(parameter.validate(value).at(flag));
            values.push_back({&parameter, std::move(value)});
        }
    }
    TILTH_TRY(Settings plan, Settings(kind).with(values));
    if (arguments.has("--radius") && plan.as<SensorPlan>()->radius <= 0)
        return fail("--radius: it must be above 0");
    return plan;
}

Result<Outcome> describeCoverage(const Project& project, const Sites& sites, double radius) {
    TILTH_TRY(Region field, fieldOf(project));
    const Coverage coverage = measureCoverage(RegionIndex(std::move(field)), sites, radius);
    Outcome outcome{.json = {{"sensors", sites.size()}}, .summary = counted(std::ssize(sites), "sensor")};
    if (radius > 0) {
        outcome.json["coverage_percent"] = coverage.percent;
        outcome.summary +=
            fmt::format(", {} covered within {:g} m", formatCoverage(coverage.percent), radius);
    }
    outcome.json["largest_gap_m"] = coverage.largestGap.distance;
    outcome.summary += fmt::format(", largest gap {:.5g} m\n", coverage.largestGap.distance);
    return outcome;
}

Result<Outcome> runPlan(const Invocation& call) {
    TILTH_TRY(const Settings plan, planFrom(call.arguments));
    TILTH_TRY(Project project, setOnly(call.project, plan));
    TILTH_TRY(project, planProject(project, call.job));
    TILTH_TRY(Outcome outcome,
              describeCoverage(project, sensorPositions(project), plan.as<SensorPlan>()->radius));
    outcome.project = project;
    return outcome;
}

Result<> checkPlanUsage(const Arguments& arguments) {
    if (arguments.has("--count") && arguments.has("--coverage"))
        return fail("give --count or --coverage, not both");
    if (!arguments.has("--count") && !arguments.has("--radius"))
        return fail("plan needs --radius or --count");
    return {};
}

} // namespace

Command planCommand() {
    return {"plan",
            "Place sensors on the field",
            "tilth plan island.xml --layout lloyd --count 24 --radius 130",
            SceneUse::Changes,
            {{"--radius", "M", "How far one sensor's reading is taken to hold"},
             {"--count", "N", "Place this many"},
             {"--coverage", "PERCENT", "Place the fewest that cover this much; 100 by default"},
             {"--layout", "NAME", "lloyd or grid"},
             {"--seed", "N", "The same seed gives the same plan"}},
            runPlan,
            checkPlanUsage};
}

} // namespace tilth
