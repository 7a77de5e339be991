#pragma once

#include "physics/PhysicsEngine.h"
#include "simulation/Assembly.h"
#include "simulation/Fields.h"

namespace tilth {

/// A scene's physics as it runs. It never changes the project.
class Simulation {
public:
    /// Each from -1 to 1: forwards, and to the left.
    struct Controls {
        Id vehicle = Id::None;
        double throttle = 0;
        double steering = 0;
    };

    Simulation(Environs environs, LawLibrary library)
        : environs_(std::move(environs)), library_(std::move(library)) {}
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// The first call starts the run. Later ones take over the edits that keepsRun() allows, and leave each
    /// body where it has got to.
    Result<> follow(const Project& project, Warnings& warnings);

    PhysicsEngine& engine() { return engine_; }
    const Stepping& stepping() const { return stepping_; }
    const std::shared_ptr<const Cast>& cast() const { return cast_; }
    /// What the laws know themselves to be stable at.
    double longestStep();

    Result<> step(double seconds);
    /// Ends exactly on time, with a shorter last step if need be. `afterStep` is told whether that was the
    /// last.
    Result<> runTo(double time, const Job& job, const std::function<void(bool)>& afterStep = {});

    Instant now() { return Instant::of(engine_.store(), cast_->turningBodies, engine_.time()); }
    void goTo(const Instant& instant);
    std::vector<BodyState> bodies() { return cast_->bodiesAt(now()); }

    /// Sets a body's velocity towards a place, as a hand that holds it would.
    void pull(Id id, glm::dvec3 target);
    /// In place of that vehicle's own keys.
    void drive(const Controls& controls) { controls_ = controls; }

private:
    Result<> followLaws(Warnings& warnings);
    void carry(double seconds);
    void steer(double seconds);

    Environs environs_;
    LawLibrary library_;
    Project project_;
    KnownPieces pieces_;
    std::shared_ptr<const Cast> cast_;
    std::optional<Fields> fields_;
    PhysicsEngine engine_;
    Stepping stepping_;
    Controls controls_;
};

/// Whether a run of one can go on as a run of the other: no body came, went, or changed its start or its
/// shape.
bool keepsRun(const Project& before, const Project& after);

/// With the laws that `tilth simulate` assumes for a scene that has none.
Result<Project> withAssumedLaws(const Project& project, Warnings& warnings);

} // namespace tilth
