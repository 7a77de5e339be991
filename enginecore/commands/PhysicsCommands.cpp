#include "base/Text.h"
#include "commands/Command.h"
#include "evaluation/GroundProducts.h"
#include "exporters/RunExport.h"
#include "operations/Dropping.h"
#include "project/Edits.h"
#include "project/LawEdits.h"
#include "project/Names.h"
#include "simulation/Simulation.h"
#include "spatial/Rotation.h"

namespace tilth {

namespace {

Result<Project> asRequested(const Invocation& call) {
    TILTH_TRY(Project project, withAssumedLaws(call.project, call.warnings));
    if (const auto step = call.arguments.text("--step")) {
        TILTH_TRY(const Assignment value, parseAssignment(Stepping::kind(), "step", *step));
        TILTH_TRY(const Settings stepping, Settings(Stepping{}).with({value}));
        TILTH_TRY(project, setOnly(project, stepping));
    }
    if (auto name = call.arguments.text("--integrator")) {
        const std::map<std::string, std::string> fullNames{{"explicit-euler", "euler"},
                                                           {"explicit", "euler"},
                                                           {"semi-implicit-euler", "semi-implicit"},
                                                           {"velocity-verlet", "verlet"},
                                                           {"implicit-euler", "implicit"},
                                                           {"backward-euler", "implicit"}};
        if (fullNames.contains(*name))
            name = fullNames.at(*name);
        if (lawNamed(project, "relativity") && lawNamed(project, "relativity")->as<Law>()->enabled)
            return fail("--integrator: the law relativity has its own");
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

/// A table has a row for every step, up to 10,000, and a GLB about 60 frames a second. What there is of a run
/// that fails is written too.
Result<> runAndRecord(Simulation& simulation, const Query& query, double seconds, const Path& file,
                      Warnings& warnings) {
    const double step = simulation.stepping().step;
    const bool isTable = extensionOf(file) == ".csv";
    const double stride = isTable ? std::ceil(seconds / step - 1e-6) / 10'001 + 1
                                  : std::max(std::min(1.0 / 60, seconds / 60) / step, 1.0);
    Recording recording(std::int64_t(std::min(stride, 1e12)));
    recording.cast = simulation.cast();
    RunTable table(query.project, recording.cast);
    std::int64_t done = 0;
    const auto record = [&] { isTable ? table.add(simulation.now()) : recording.add(simulation.now()); };
    record();
    const Result<> ran = simulation.runTo(seconds, query.job.part(0, 0.9), [&](bool isLast) {
        ++done;
        if (isLast || done % recording.stride() == 0)
            record();
    });
    if (!ran && (ran.error().cancelled || done == 0))
        return ran.error();
    TILTH_CHECK(isTable ? table.write(file) : exportRun(query.part(0.9, 1), recording, file, warnings));
    return ran ? ran : fail("{}. The run until then is in {}", ran.error().message, file.string());
}

void reportBodies(Simulation& simulation, const Project& project, Outcome& outcome) {
    const auto listOf = [](glm::dvec3 vector) { return Json{vector.x, vector.y, vector.z}; };
    const Cast& cast = *simulation.cast();
    const Instant end = simulation.now();
    // Straight onto the object's list, since looking each name up first would take quadratic time.
    auto& bodies = static_cast<std::vector<Json::object_t::value_type>&>(
        outcome.json["bodies"].get_ref<Json::object_t&>());
    for (const Cast::Role& role : cast.roles) {
        const auto [id, place, velocity, turning] = Cast::stateOf(role, end);
        const glm::dquat turn = rotationOf(place);
        Json body{{"position", listOf(place[3])},
                  {"velocity", listOf(velocity)},
                  {"rotation", listOf(degreesFromRotation(turn) + 0.0)},
                  {"orientation", {turn.x, turn.y, turn.z, turn.w}},
                  {"spin", listOf(glm::degrees(turning))}};
        for (const glm::dvec3& point : std::span(end.positions).subspan(role.body, role.particles))
            body["points"].push_back(listOf(point));
        bodies.emplace_back(nameOfBody(project, id), std::move(body));
        if (bodies.size() <= 12)
            outcome.summary +=
                fmt::format("{:12} at {:.6g}, {:.6g}, {:.6g} m, moving at {:.4g} m/s\n", bodies.back().first,
                            place[3].x, place[3].y, place[3].z, glm::length(velocity));
    }
    if (bodies.size() > 12)
        outcome.summary += fmt::format("and {} more\n", bodies.size() - 12);
    for (size_t row = 0; row < cast.joints.size(); ++row)
        if (const Node* node = project.find(cast.joints[row])) {
            const bool isBroken = end.joints[row].x != 0;
            const double travel = node->as<Joint>()->type == Joint::Type::Hinge
                                      ? glm::degrees(end.joints[row].y)
                                      : end.joints[row].y;
            outcome.json["joints"].push_back(
                {{"name", node->name}, {"travel", travel}, {"broken", isBroken}});
            outcome.summary += isBroken ? fmt::format("{} broke\n", node->name) : "";
        }
}

Result<Outcome> runSimulate(const Invocation& call) {
    TILTH_TRY(const auto seconds, call.arguments.number("--seconds"));
    if (*seconds < 0)
        return fail("--seconds: it cannot be below 0");
    const auto file = call.arguments.text("--out");
    if (file)
        TILTH_CHECK(checkRunFile(*file).at("--out"));
    TILTH_TRY(const Project project, asRequested(call));
    LawLibrary library = LawLibrary::installed();
    for (const std::string& folder : call.arguments.list("--laws")) {
        if (std::error_code unreadable; !std::filesystem::is_directory(folder, unreadable))
            return fail("--laws: {} is not a folder", folder);
        library.addFolder(folder);
    }
    call.warnings += library.refusals();
    const Query query = call.query.about(project);
    TILTH_TRY(const Environs environs, environsOf(query));
    call.warnings += environs.instances->warnings();
    Simulation simulation(environs, library);
    TILTH_CHECK(simulation.follow(environs.instances->project(), call.warnings));
    PhysicsEngine& engine = simulation.engine();

    Outcome outcome{.json = {{"bodies", Json::object()},
                             {"energy", {{"start", engine.energy()}}},
                             {"skipped_laws", skippedLaws(project, engine, call.warnings)}}};
    if (const double limit = simulation.longestStep(); simulation.stepping().step > 1.5 * limit)
        call.warnings.push_back(
            fmt::format("the step may be too long for the stiffest body; {:.1g} s is safe", limit / 2));
    if (*seconds / simulation.stepping().step > 1e10)
        return fail("--seconds: that would take over ten billion steps of {} s",
                    formatNumber(simulation.stepping().step));
    TILTH_CHECK(file ? runAndRecord(simulation, query, *seconds, *file, call.warnings)
                     : simulation.runTo(*seconds, call.job));
    outcome.json["energy"]["end"] = engine.energy();
    reportBodies(simulation, project, outcome);
    outcome.summary +=
        fmt::format("Energy {:.6g} J at the start, and {:.6g} J after {:g} s\n",
                    double(outcome.json["energy"]["start"]), double(outcome.json["energy"]["end"]), *seconds);
    if (file)
        outcome.json["files"] = {*file};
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
          {"--integrator", "NAME", "euler, semi-implicit, midpoint, verlet or implicit"},
          {"--out", "FILE", "Write each body's path as .csv, or the animated scene as .glb"},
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
