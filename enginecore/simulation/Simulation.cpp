#include "simulation/Simulation.h"

#include "base/Text.h"
#include "hazards/Flood.h"
#include "hazards/Rockfall.h"
#include "project/Animation.h"
#include "project/BodyLinks.h"
#include "project/LawEdits.h"
#include "project/SavedCamera.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "terrain/ColourBands.h"
#include "terrain/Sun.h"
#include "terrain/Terrain.h"

namespace tilth {

namespace {

void tellOfUnfollowedKeys(const Project& project, Warnings& warnings) {
    // What physics follows, and what it has no use for.
    constexpr std::array<std::string_view, 4> keys{"position", "rotation", "colour", "clip"};
    constexpr std::array<std::string_view, 9> kinds{"follow",   "look-at", "sun",    "camera", "light",
                                                    "material", "emitter", "portal", "reach"};
    for (const Node* node : project.all(Track::kind())) {
        const Node& owner = *project.find(node->parent);
        if (const std::string& key = node->as<Track>()->key;
            std::ranges::count(keys, key) == 0 && std::ranges::count(kinds, owner.kind().name) == 0)
            warnings.push_back(fmt::format(
                "physics does not follow the keys on {} of {}, and keeps its first value", key, owner.name));
    }
}

} // namespace

Result<> Simulation::follow(const Project& project, Warnings& warnings) {
    bool isOfLaws = cast_ != nullptr;
    if (cast_)
        Project::difference(project_, project, [&](const Node* before, const Node* after) {
            isOfLaws = isOfLaws && (after ? after : before)->as<Law>();
        });
    project_ = project;
    if (!isOfLaws) {
        const std::optional<Instant> reached = cast_ ? std::optional(now()) : std::nullopt;
        engine_.store().clear();
        Warnings toldWhenDrawn;
        cast_ = std::make_shared<const Cast>(
            Assembly::of(posedAt(project_, 0, environs_.ground.get(), toldWhenDrawn), environs_, pieces_,
                         engine_.store(), warnings));
        tellOfUnfollowedKeys(project_, warnings);
        fields_.emplace(project_, environs_, engine_.store());
        engine_.scenery() = environs_.scenery(project_);
        engine_.nameOfBody = [this](size_t body) {
            return fmt::format("'{}'", project_.find(cast_->owners[body])->name);
        };
        if (reached)
            goTo(*reached);
        // A mass that has just become immovable stops.
        for (size_t body = 0; body < engine_.store().bodies(); ++body)
            if (engine_.store().column("mass")[body] == 0)
                engine_.store().setVector("velocity", body, {});
    }
    return followLaws(warnings);
}

Result<> Simulation::followLaws(Warnings& warnings) {
    TILTH_TRY(const Project complete, withImpliedLaws(project_, warnings));
    stepping_ = complete.onlyOrUsual<Stepping>();
    for (const PhysicsEngine::Running& running : engine_.laws())
        engine_.use(running.law).enabled = false;
    const auto isOn = [&](std::string_view name) {
        return lawNamed(complete, name) && lawNamed(complete, name)->as<Law>()->enabled &&
               library_.find(name);
    };
    // Wheels push before rigid bodies move, and the others meet them afterwards.
    const auto turnOf = [&](const Node* node) {
        const bool isLate = node->name == "soft" || node->name == "liquid" || node->name == "collisions";
        const Node* rigid = node->name == "wheels" ? lawNamed(complete, "rigid") : nullptr;
        return std::tuple(isLate, (rigid ? rigid : node)->order, rigid == nullptr);
    };
    std::vector<const Node*> nodes = complete.all(Law::kind());
    std::ranges::sort(nodes, {}, turnOf);
    std::vector<std::string> order;
    for (const Node* node : nodes) {
        const Result<const LoadedLaw*> law = library_.require(node->name);
        if (!law) {
            if (node->as<Law>()->enabled)
                warnings.push_back(law.error().message);
            continue;
        }
        PhysicsEngine::Running& running = engine_.use(**law);
        TILTH_TRY(running.parameters, valuesOf(*node->as<Law>(), **law));
        running.enabled = node->as<Law>()->enabled && !(node->name == "motion" && isOn("relativity"));
        order.push_back(node->name);
    }
    engine_.orderLaws(order);
    if (isOn("relativity") && hasSolids(complete))
        warnings.emplace_back("the law relativity moves only point masses; rigid bodies stay Newton's");
    // Without the rigid law, an entity moves as a point would.
    const TilthProperty solids = engine_.store().view("solid");
    for (size_t row = 0; row < solids.rows; ++row)
        engine_.store().column("driven")[solids.bodies[0][row]] = isOn("rigid");
    return {};
}

double Simulation::longestStep() {
    const auto motion = std::ranges::find(engine_.laws(), "motion",
                                          [](const PhysicsEngine::Running& each) { return each.law.name(); });
    const bool isImplicit =
        motion != engine_.laws().end() && motion->runs() &&
        motion->law.parameters[0].format(motion->law.valueOf(motion->parameters, 0)) == "implicit";
    return isImplicit && !hasSolids(project_) ? INFINITY : engine_.longestStep();
}

void Simulation::carry(double seconds) {
    PropertyStore& store = engine_.store();
    if (cast_->carried.empty())
        return;
    Warnings toldWhenDrawn;
    const Project before = posedAt(project_, engine_.time(), environs_.ground.get(), toldWhenDrawn);
    const Project after = posedAt(project_, engine_.time() + seconds, environs_.ground.get(), toldWhenDrawn);
    for (const Cast::Carried& carried : cast_->carried) {
        const auto frameAt = [&](const Project& posed, double time) {
            return rigidPartOf(worldPlacementOf(posed, carried.id, time).toWorld) *
                   glm::inverse(carried.fromNode);
        };
        const glm::dmat4 from = frameAt(before, engine_.time());
        const glm::dmat4 to = frameAt(after, engine_.time() + seconds);
        const glm::dquat turn = glm::quat_cast(from);
        const glm::dquat change = glm::quat_cast(to) * glm::conjugate(turn);
        store.setVector("position", carried.body, from[3]);
        store.setVector("velocity", carried.body, (to[3] - from[3]) / seconds);
        store.setVector("orientation", carried.body, {turn.x, turn.y, turn.z});
        store.column("orientation", 3)[carried.body] = turn.w;
        store.setVector("angular-velocity", carried.body,
                        glm::dvec3(change.x, change.y, change.z) * (2 / change.w / seconds));
    }
}

void Simulation::steer(double seconds) {
    PropertyStore& store = engine_.store();
    for (size_t row = 0; const auto& [role, vehicle] : cast_->vehicles) {
        double& throttle = store.column("vehicle", 0)[row];
        double& steering = store.column("vehicle", 1)[row++];
        if (cast_->roles[role].id != controls_.vehicle) {
            std::tie(throttle, steering) = std::pair(vehicle.throttle, glm::radians(vehicle.steering));
            continue;
        }
        // A key is all or nothing, so the wheel turns gradually, and no further than keeps the vehicle
        // upright.
        const double speed = glm::length(store.vector("velocity", cast_->roles[role].body));
        const double lock = std::min(0.6, 5.5 * 2 * vehicle.mount().z / (speed * speed + 1e-9));
        throttle = controls_.throttle;
        steering += (controls_.steering * lock - steering) * std::min(6 * seconds, 1.0);
    }
}

Result<> Simulation::step(double seconds) {
    carry(seconds);
    steer(seconds);
    return engine_.step(seconds);
}

Result<> Simulation::runTo(double time, const Job& job, const std::function<void(bool)>& afterStep) {
    const double seconds = time - engine_.time();
    if (seconds / stepping_.step > 1e10)
        return fail("{} s would take over ten billion steps of {} s", formatNumber(seconds),
                    formatNumber(stepping_.step));
    const auto steps = std::int64_t(std::ceil(seconds / stepping_.step - 1e-6));
    for (std::int64_t done = 1; done <= steps; ++done) {
        TILTH_CHECK(job.proceed());
        TILTH_CHECK(step(done < steps ? stepping_.step : seconds - double(steps - 1) * stepping_.step));
        if (afterStep)
            afterStep(done == steps);
        if (done % (steps / 1000 + 1) == 0)
            job.report(double(done) / double(steps));
    }
    return {};
}

void Simulation::goTo(const Instant& instant) {
    instant.writeTo(engine_.store());
    engine_.goTo(instant.seconds);
}

void Simulation::pull(Id id, glm::dvec3 target) {
    constexpr double perSecond = 12;
    const Cast::Role* role = id == Id::None ? nullptr : cast_->roleOf(id);
    if (!role)
        return;
    const glm::dvec3 velocity = (target - glm::dvec3(Cast::stateOf(*role, now()).toWorld[3])) *
                                std::min(perSecond, 0.5 / stepping_.step);
    for (size_t body = role->body; body < role->body + std::max<size_t>(role->particles, 1); ++body)
        if (engine_.store().column("mass")[body] > 0)
            engine_.store().setVector("velocity", body, velocity);
}

bool keepsRun(const Project& before, const Project& after) {
    static const std::vector<std::string_view> tunable =
        words("mass charge friction bounce colour locked stiffness damping bending viscosity density "
              "self-collision min max motor-speed "
              "motor-force breaking-force throttle steering traction top-speed grip shows-body");
    const std::array bystanders{&Law::kind(),      &Stepping::kind(),  &ForceField::kind(),
                                &Wind::kind(),     &Spring::kind(),    &ContactSurface::kind(),
                                &Sun::kind(),      &Band::kind(),      &SavedCamera::kind(),
                                &Light::kind(),    &Emitter::kind(),   &MaterialOverride::kind(),
                                &Rockfall::kind(), &FloodStudy::kind()};
    bool keeps = true;
    Project::difference(before, after, [&](const Node* old, const Node* changed) {
        const Node& node = changed ? *changed : *old;
        if (std::ranges::count(bystanders, &node.kind()) > 0 && !before.hasChildren(node.id))
            return;
        keeps = keeps && old && changed && placementOf(node) && old->parent == changed->parent &&
                isRigid(*old) == isRigid(*changed) &&
                std::ranges::all_of(node.kind().parameters, [&](const Parameter& key) {
                    return std::ranges::count(tunable, key.key) > 0 ||
                           old->settings.get(key) == changed->settings.get(key);
                });
    });
    return keeps;
}

Result<Project> withAssumedLaws(const Project& project, Warnings& warnings) {
    if (project.only<Law>())
        return project;
    const bool callsForLaws =
        project.only<Terrain>() || project.only<Spring>() || project.only<ForceField>() ||
        project.only<Rail>() ||
        std::ranges::any_of(project.all(), [](const Node* node) { return isRigid(*node) || isSwarm(*node); });
    if (!callsForLaws) {
        warnings.emplace_back("the scene has no laws, so there is no gravity and nothing moves; add one "
                              "with: tilth add SCENE law --name motion");
        return project;
    }
    TILTH_TRY(Project complete, withUsualLaws(project));
    warnings.push_back(
        fmt::format("the scene has no laws, so the usual ones act{}; add laws to choose them yourself",
                    lawNamed(complete, "gravity") ? ", with gravity" : ""));
    return complete;
}

} // namespace tilth
