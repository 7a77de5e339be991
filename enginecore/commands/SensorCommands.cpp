#include "base/Text.h"
#include "commands/Command.h"
#include "commands/FarmReports.h"
#include "commands/Requests.h"
#include "commands/Tables.h"
#include "evaluation/FieldCoverage.h"
#include "importers/PlanImport.h"
#include "operations/Planning.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"

namespace tilth {
namespace {

/// The flags are the whole question; what the scene was last planned with plays no part.
Result<SensorPlan> planFrom(const Arguments& arguments) {
    TILTH_TRY(const Settings settings, settingsWithFlags(SensorPlan{}, arguments));
    SensorPlan plan = *settings.as<SensorPlan>();
    if (arguments.has("--radius") && plan.radius <= 0)
        return fail("--radius: it must be above 0");
    plan.goal = arguments.has("--count") ? Goal::Count : Goal::Coverage;
    if (const auto weight = arguments.text("--weight"))
        plan.weighting = weight == "slope"     ? Weighting::Slope
                         : weight == "wetness" ? Weighting::Wetness
                         : weight == "flow"    ? Weighting::Flow
                                               : Weighting::Map;
    return plan;
}

/// The project with the question, and with the files that go with it.
Result<Project> withQuestion(const Invocation& call, const SensorPlan& plan, const TableOptions& tables) {
    const Arguments& arguments = call.arguments;
    TILTH_TRY(Project project, setOnly(call.project, plan));
    if (arguments.has("--replace-locked"))
        for (const Node* sensor : call.project.all(Sensor::kind()))
            project.erase(sensor->id);
    if (const auto file = arguments.text("--keep")) {
        TILTH_TRY(project, importSensors(project, *file, arguments.text("--crs"), tables, call.warnings));
    }
    TILTH_TRY(const auto width, arguments.number("--exclude-width"));
    if (width && !arguments.has("--exclude"))
        call.warnings.emplace_back("--exclude-width has no effect without --exclude");
    for (const std::string& file : arguments.list("--exclude")) {
        TILTH_TRY(project, importExclusions(project, file, width, call.warnings));
    }
    if (arguments.has("--crs") && !arguments.has("--keep"))
        call.warnings.emplace_back("--crs has no effect without --keep");
    warnOfFlatGround(project, call.warnings);
    if (plan.weighting == Weighting::Map && arguments.text("--weight") != "map")
        return importWeightMap(project, *arguments.text("--weight"), call.job.silent(), call.warnings);
    return project;
}

Result<Outcome> describeCoverage(const Query& query, const Sites& sites, double radius) {
    TILTH_TRY(const auto covered, coverageOf(query, sites, radius));
    const Coverage coverage = covered->coverage.value_or(Coverage{});
    Outcome outcome{.json = {{"sensors", sites.size()}}, .summary = counted(std::ssize(sites), "sensor")};
    if (radius > 0) {
        outcome.json["coverage_percent"] = coverage.percent;
        outcome.summary +=
            fmt::format(", {} covered within {:g} m", formatCoverage(coverage.percent), radius);
    }
    outcome.json["largest_gap_m"] = coverage.largestGap.distance;
    outcome.json["largest_gap_at"] = {coverage.largestGap.place.x, coverage.largestGap.place.y};
    outcome.summary += fmt::format(", largest gap {:.5g} m\n", coverage.largestGap.distance);
    reportFields(query.project, sites, radius, outcome);
    return outcome;
}

Result<Outcome> runPlan(const Invocation& call) {
    TILTH_TRY(const SensorPlan plan, planFrom(call.arguments));
    TILTH_TRY(const TableOptions tables, tableOptionsFrom(call.arguments));
    TILTH_TRY(Project project, withQuestion(call, plan, tables));
    TILTH_TRY(project, planProject(call.query.about(project), {}, &call.warnings));
    warnOfIgnoredFlags(project, plan, call.arguments, call.warnings);
    TILTH_TRY(Outcome outcome, describeCoverage(call.query, sensorPositions(project), plan.radius));
    const auto kept = std::ranges::count_if(project.all(Sensor::kind()),
                                            [](const Node* node) { return node->as<Sensor>()->locked; });
    outcome.json["kept"] = kept;
    if (kept > 0)
        outcome.summary += fmt::format("{} of them were kept where they stood\n", kept);
    for (const Node* node : project.all(Sensor::kind()))
        if (const std::string& reason = node->as<Sensor>()->reason; !reason.empty()) {
            outcome.json["reasons"].push_back({{"id", node->name}, {"reason", reason}});
            outcome.summary += fmt::format("{}: {}\n", node->name, reason);
        }
    outcome.project = project;
    TILTH_CHECK(reportTables(tables, call.arguments, outcome));
    return outcome;
}

Result<Outcome> runCoverage(const Invocation& call) {
    TILTH_TRY(const SensorPlan plan, planFrom(call.arguments));
    TILTH_TRY(const TableOptions tables, tableOptionsFrom(call.arguments));
    Sites sites = sensorPositions(call.project);
    if (const auto file = call.arguments.text("--sensors")) {
        TILTH_TRY(const std::vector<Waypoint> points,
                  readSensors(call.project, *file, call.arguments.text("--crs"), tables, call.warnings));
        sites.resize(points.size());
        std::ranges::transform(points, sites.begin(), &Waypoint::place);
    }
    if (sites.empty())
        return fail("the scene has no sensors; plan some, or give --sensors");
    TILTH_TRY(Outcome outcome, describeCoverage(call.query, sites, plan.radius));
    TILTH_CHECK(reportTables(tables, call.arguments, outcome));
    return outcome;
}

Result<Outcome> runCurve(const Invocation& call) {
    TILTH_TRY(const SensorPlan plan, planFrom(call.arguments));
    TILTH_TRY(const TableOptions tables, tableOptionsFrom(call.arguments));
    TILTH_TRY(const Project project, withQuestion(call, plan, tables));
    TILTH_TRY(const std::vector<CurvePoint> curve, curveOf(call.query.about(project)));
    Outcome outcome{.summary = "Sensors  Coverage    Bound        Cost\n"};
    for (const auto& [sensors, percent, bound] : curve) {
        const double cost = plan.cost * double(sensors - curve.front().sensors);
        outcome.json["curve"].push_back(
            {{"sensors", sensors}, {"coverage_percent", percent}, {"bound_percent", bound}, {"cost", cost}});
        outcome.summary += fmt::format("{:7} {:>9} {:>8} {:>11}\n", sensors, formatCoverage(percent),
                                       formatCoverage(bound), withThousands(std::llround(cost)));
    }
    TILTH_CHECK(reportTables(tables, call.arguments, outcome));
    return outcome;
}

Result<> checkPlanUsage(const Arguments& arguments) {
    if (arguments.has("--count") && arguments.has("--coverage"))
        return fail("give --count or --coverage, not both");
    if (!arguments.has("--count") && !arguments.has("--radius"))
        return fail("plan needs --radius or --count");
    if (arguments.has("--weight") && arguments.text("--layout") != "lloyd")
        return fail("--weight goes with --layout lloyd");
    return {};
}

Result<> needsRadius(const Arguments& arguments) {
    return arguments.has("--radius") ? Result<>() : fail("--radius is required");
}

constexpr Option radiusOption{"--radius", "M", "How far one sensor's reading is taken to hold"};
constexpr Option sensorCrsOption{"--crs", "EPSG:N",
                                 "The system of the file's eastings and northings; the scene's by default"};

std::vector<Option> withConstraintOptions(std::vector<Option> options) {
    options.insert(
        options.end(),
        {{"--setback", "M", "Stay this far from the field's edges and from exclusion zones"},
         {"--spacing", "M", "Stay this far from other sensors"},
         {"--max-slope", "DEGREES", "Stay off steeper ground"},
         {"--min-margin", "DB", "Stay where a gateway of the scene hears with this margin"},
         {"--exclude", "FILE", "Stay out of these polygons, lines and points; may be repeated", true},
         {"--exclude-width", "M", "The whole width of those lines and points; 4 by default"},
         {"--keep", "FILE", "Sensors that stay put: a table, GeoJSON, KML or GPX"},
         sensorCrsOption,
         {"--replace-locked", "", "Do not keep the scene's locked sensors"},
         {"--seed", "N", "The same seed gives the same plan"}});
    return withTableOptions(std::move(options));
}

} // namespace

std::vector<Command> sensorCommands() {
    return {
        {"plan", "Place sensors on the field", "tilth plan farm.xml --radius 50 --setback 5",
         SceneUse::Changes,
         withConstraintOptions(
             {radiusOption,
              {"--count", "N", "Place this many, the kept ones included"},
              {"--coverage", "PERCENT", "Place the fewest that cover this much; 100 by default"},
              {"--layout", "NAME",
               "cover (the default), lloyd, hex or grid; with --count also zones or clhs"},
              {"--layers", "NAME,NAME",
               "With clhs, the layers to sample; all map layers, or else the terrain's, by default"},
              {"--least-per-field", "N",
               "With --count, what each of a farm's fields gets at least; 1 by default"},
              {"--weight", "slope|wetness|flow|FILE", "With lloyd, gather sensors where this is high"}}),
         runPlan, checkPlanUsage},
        {"coverage", "Measure how sensors cover the field",
         "tilth coverage farm.xml --radius 50 --sensors stations.csv", SceneUse::Reads,
         withTableOptions(
             {radiusOption, {"--sensors", "FILE", "These instead of the scene's own"}, sensorCrsOption}),
         runCoverage, needsRadius},
        {"curve", "List coverage and cost against the number of sensors",
         "tilth curve farm.xml --radius 50 --cost 250", SceneUse::Reads,
         withConstraintOptions({radiusOption, {"--cost", "PRICE", "Of one new sensor"}}), runCurve,
         needsRadius},
    };
}

} // namespace tilth
