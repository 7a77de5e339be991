#include "base/Text.h"
#include "commands/PhysicsRun.h"
#include "exporters/RunExport.h"
#include "operations/Dropping.h"
#include "project/Names.h"

namespace tilth {

namespace {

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

Result<Outcome> runSimulate(const Invocation& call) {
    TILTH_TRY(const auto seconds, call.arguments.number("--seconds"));
    if (*seconds < 0)
        return fail("--seconds: it cannot be below 0");
    const auto file = call.arguments.text("--out");
    if (file)
        TILTH_CHECK(checkRunFile(*file).at("--out"));
    TILTH_TRY(const PhysicsRun run, PhysicsRun::start(call));
    Simulation& simulation = *run.simulation;
    if (*seconds / simulation.stepping().step > 1e10)
        return fail("--seconds: that would take over ten billion steps of {} s",
                    formatNumber(simulation.stepping().step));
    TILTH_CHECK(file ? runAndRecord(simulation, call.query.about(run.project), *seconds, *file, call.warnings)
                     : simulation.runTo(*seconds, call.job));
    Outcome outcome = run.report();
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
