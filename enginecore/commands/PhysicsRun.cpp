#include "commands/PhysicsRun.h"

#include "exporters/RunExport.h"
#include "project/Edits.h"
#include "project/LawEdits.h"
#include "project/Names.h"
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

Json lawsSkippedBy(const Project& project, PhysicsEngine& engine, Warnings& warnings) {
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

} // namespace

Result<PhysicsRun> PhysicsRun::start(const Invocation& call) {
    TILTH_TRY(const Project project, asRequested(call));
    LawLibrary library = LawLibrary::installed();
    for (const std::string& folder : call.arguments.list("--laws")) {
        if (std::error_code unreadable; !std::filesystem::is_directory(folder, unreadable))
            return fail("--laws: {} is not a folder", folder);
        library.addFolder(folder);
    }
    call.warnings += library.refusals();
    TILTH_TRY(const Environs environs, environsOf(call.query.about(project)));
    call.warnings += environs.instances->warnings();
    auto simulation = std::make_unique<Simulation>(environs, library);
    TILTH_CHECK(simulation->follow(environs.instances->project(), call.warnings));
    const double energy = simulation->engine().energy();
    Json skipped = lawsSkippedBy(project, simulation->engine(), call.warnings);
    if (const double limit = simulation->longestStep(); simulation->stepping().step > 1.5 * limit)
        call.warnings.push_back(
            fmt::format("the step may be too long for the stiffest body; {:.1g} s is safe", limit / 2));
    return PhysicsRun{project, std::move(simulation), energy, std::move(skipped)};
}

Outcome PhysicsRun::report() const {
    const double energy = simulation->engine().energy();
    Outcome outcome{.json = {{"bodies", Json::object()},
                             {"energy", {{"start", startingEnergy}, {"end", energy}}},
                             {"skipped_laws", skippedLaws}}};
    reportBodies(*simulation, project, outcome);
    outcome.summary += fmt::format("Energy {:.6g} J at the start, and {:.6g} J after {:g} s\n",
                                   startingEnergy, energy, simulation->engine().time());
    return outcome;
}

} // namespace tilth
