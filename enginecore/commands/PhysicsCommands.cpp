#include "base/Text.h"
#include "commands/Command.h"
#include "evaluation/GroundProducts.h"
#include "io/Csv.h"
#include "io/OutputSet.h"
#include "operations/Dropping.h"
#include "project/Edits.h"
#include "project/LawEdits.h"
#include "project/Names.h"
#include "simulation/Simulation.h"

namespace tilth {

namespace {

Result<Project> asRequested(const Invocation& call) {
    Project project = call.project;
    if (!project.only(Law::kind())) {
        if (project.only<Terrain>() || hasSolids(project) || project.only<Spring>() ||
            project.only<ForceField>()) {
            TILTH_TRY(project, withUsualLaws(project));
        }
        call.warnings.emplace_back(
            project.only(Law::kind())
                ? fmt::format(
                      "the scene has no laws, so the usual ones act{}; add laws to choose them yourself",
                      lawNamed(project, "gravity") ? ", with gravity" : "")
                : "the scene has no laws, so there is no gravity and nothing moves; add one with: tilth add "
                  "SCENE law --name motion");
    }
    if (const auto step = call.arguments.text("--step")) {
        TILTH_TRY(const Assignment value, parseAssignment(Stepping::kind(), "step", *step));
        TILTH_TRY(const Settings stepping, Settings(Stepping{}).with({value}));
        TILTH_TRY(project, setOnly(project, stepping));
    }
    if (auto name = call.arguments.text("--integrator")) {
        const std::map<std::string, std::string> fullNames{{"explicit-euler", "euler"},
                                                           {"explicit", "euler"},
                                                           {"semi-implicit-euler", "semi-implicit"},
                                                           {"velocity-verlet", "verlet"}};
        if (fullNames.contains(*name))
            name = fullNames.at(*name);
        if (!lawNamed(project, "motion"))
            return fail("--integrator: it belongs to the law motion, which the scene does not have");
        TILTH_TRY(project, setLawValue(project, lawNamed(project, "motion")->id, "integrator", *name));
    }
    return project;
}

Json skippedLaws(const Project& project, PhysicsEngine& engine, Warnings& warnings) {
    Json skipped = Json::array();
    for (const Node* node : project.all(Law::kind())) {
        const auto running = std::ranges::find(
            engine.laws(), node->name, [](const PhysicsEngine::Running& each) { return each.law.name(); });
        const bool isKnown = running != engine.laws().end();
        if (!node->as<Law>()->enabled || (isKnown && running->missing.empty()))
            continue;
        skipped.push_back({{"name", node->name},
                           {"missing", isKnown ? running->missing : std::vector<std::string>{"library"}}});
        if (isKnown)
            warnings.push_back(fmt::format("the law {} is skipped, since the scene has no {}", node->name,
                                           fmt::join(running->missing, " and no ")));
    }
    return skipped;
}

std::string nameOfBody(const Project& project, Id id) {
    const Node& node = *project.find(id);
    const auto isBody = [](const Node* other) { return other->kind().find("mass") != nullptr; };
    return std::ranges::count_if(project.named(node.name), isBody) > 1 ? pathOf(project, node) : node.name;
}

/// Ends exactly on time, with a shorter last step if need be. `record` is called at the start, and at most
/// 10,000 times more.
Result<> runFor(Simulation& simulation, double seconds, const Job& job, const std::function<void()>& record) {
    const double step = simulation.stepping().step;
    if (seconds / step > 1e10)
        return fail("--seconds: that would take over ten billion steps of {} s", formatNumber(step));
    const auto steps = std::int64_t(std::ceil(seconds / step - 1e-6));
    const std::int64_t stride = steps / 10'001 + 1;
    record();
    for (std::int64_t done = 1; done <= steps; ++done) {
        TILTH_CHECK(job.proceed());
        TILTH_CHECK(simulation.engine().step(done < steps ? step : seconds - double(steps - 1) * step));
        if (done % stride != 0 && done < steps)
            continue;
        record();
        job.report(double(done) / double(steps));
    }
    return {};
}

Result<Outcome> runSimulate(const Invocation& call) {
    TILTH_TRY(const auto seconds, call.arguments.number("--seconds"));
    if (*seconds < 0)
        return fail("--seconds: it cannot be below 0");
    const auto file = call.arguments.text("--out");
    if (file && extensionOf(*file) != ".csv")
        return fail("--out: paths are written as .csv");
    TILTH_TRY(const Project project, asRequested(call));
    LawLibrary library = LawLibrary::installed();
    for (const std::string& folder : call.arguments.list("--laws")) {
        if (std::error_code unreadable; !std::filesystem::is_directory(folder, unreadable))
            return fail("--laws: {} is not a folder", folder);
        library.addFolder(folder);
    }
    call.warnings += library.refusals();
    TILTH_TRY(const SharedGround ground, groundOf(call.query.silent()));
    TILTH_TRY(const auto instances, instancesOf(call.query.about(project)));
    call.warnings += instances->warnings();
    Simulation simulation(*instances, ground, library, call.warnings);
    TILTH_CHECK(simulation.followLaws(project, call.warnings));
    PhysicsEngine& engine = simulation.engine();

    Outcome outcome{.json = {{"bodies", Json::object()},
                             {"energy", {{"start", engine.energy()}}},
                             {"skipped_laws", skippedLaws(project, engine, call.warnings)}}};
    if (const double limit = engine.longestStep(); simulation.stepping().step > 1.5 * limit)
        call.warnings.push_back(
            fmt::format("the step may be too long for the stiffest body; {:.1g} s is safe", limit / 2));
    std::string table = "time,name,x,y,z,vx,vy,vz\n";
    TILTH_CHECK(runFor(simulation, *seconds, call.job, [&] {
        for (const auto& [id, place, v, turning] : file ? simulation.bodies() : std::vector<BodyState>{})
            table +=
                fmt::format("{:.10g},{},{},{},{},{},{},{}\n", engine.time(), csvText(nameOfBody(project, id)),
                            place[3].x, place[3].y, place[3].z, v.x, v.y, v.z);
    }));

    outcome.json["energy"]["end"] = engine.energy();
    // Straight onto the object's list, since looking each name up first would take quadratic time.
    auto& bodies = static_cast<std::vector<Json::object_t::value_type>&>(
        outcome.json["bodies"].get_ref<Json::object_t&>());
    for (const auto& [id, place, v, turning] : simulation.bodies()) {
        bodies.emplace_back(nameOfBody(project, id), Json{{"position", {place[3].x, place[3].y, place[3].z}},
                                                          {"velocity", {v.x, v.y, v.z}}});
        if (bodies.size() <= 12)
            outcome.summary +=
                fmt::format("{:12} at {:.6g}, {:.6g}, {:.6g} m, moving at {:.4g} m/s\n", bodies.back().first,
                            place[3].x, place[3].y, place[3].z, glm::length(v));
    }
    if (bodies.size() > 12)
        outcome.summary += fmt::format("and {} more\n", bodies.size() - 12);
    outcome.summary +=
        fmt::format("Energy {:.6g} J at the start, and {:.6g} J after {:g} s\n",
                    double(outcome.json["energy"]["start"]), double(outcome.json["energy"]["end"]), *seconds);
    if (file) {
        OutputSet output;
        TILTH_CHECK(output.add(*file, table));
        TILTH_CHECK(output.commit());
        outcome.json["files"] = {*file};
    }
    return outcome;
}

Result<Outcome> runDrop(const Invocation& call) {
    std::vector<Id> ids;
    for (const std::string& name : call.arguments.list("NAMES")) {
        TILTH_TRY(const Node* node, findByName(call.project, name));
        ids.push_back(node->id);
    }
    TILTH_TRY(const Project project, dropNodes(call.query, ids, call.warnings));
    return Outcome{project};
}

Result<Outcome> runLaws(const Invocation& call) {
    LawLibrary library = LawLibrary::installed();
    for (const std::string& folder : call.arguments.list("--laws"))
        library.addFolder(folder);
    call.warnings = library.refusals();
    Outcome outcome{.json = {{"laws", Json::array()}}};
    for (const auto& [name, law] : library.all()) {
        Json entry{{"name", name}, {"needs", Json::array()}, {"parameters", Json::object()}};
        for (const TilthNeed& need : std::span(law.calls->needs, law.calls->needCount))
            if ((need.access & TilthOptional) == 0)
                entry["needs"].push_back(need.name);
        outcome.summary += fmt::format("{:14}{}\n", name, law.calls->help ? law.calls->help : "");
        for (const Parameter& row : law.parameters) {
            entry["parameters"][std::string(row.key)] = row.format(row.initial);
            outcome.summary +=
                fmt::format("{:16}{}={} {}  {}\n", "", row.key, row.format(row.initial), row.unit, row.help);
        }
        outcome.json["laws"].push_back(entry);
    }
    return outcome;
}

constexpr Option lawsOption{"--laws", "FOLDER", "Load the laws in it too", true};

} // namespace

std::vector<Command> physicsCommands() {
    return {
        {"simulate",
         "Run the scene's physics, and leave its file as it is",
         "tilth simulate throws.xml --seconds 6 --out paths.csv",
         SceneUse::Reads,
         {{"--seconds", "T", "How long"},
          {"--step", "DT", "Seconds in a step; the scene's own, or 0.004, by default"},
          {"--integrator", "NAME", "euler, semi-implicit, midpoint or verlet"},
          {"--out", "FILE.csv", "Write each body's path"},
          lawsOption},
         runSimulate,
         [](const Arguments& arguments) {
             return arguments.has("--seconds") ? Result<>() : fail("--seconds is required");
         }},
        {"drop",
         "Let entities or sensors fall onto the terrain, and keep where they come to rest",
         "tilth drop yard.xml crate barrel",
         SceneUse::Changes,
         {{"NAMES", "", "What falls", true}},
         runDrop},
        {"laws",
         "List the laws and their parameters",
         "tilth laws --laws ./my-laws",
         SceneUse::None,
         {lawsOption},
         runLaws},
    };
}

} // namespace tilth
