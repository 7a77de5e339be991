#pragma once

#include "simulation/Recording.h"
#include "simulation/Simulation.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <stop_token>
#include <thread>

namespace tilth {

/// Runs a Simulation against the clock, on a thread of its own, which sleeps while it is paused.
class LiveSimulation {
public:
    struct LawStatus {
        std::vector<std::string> missing;
        double cost = 0; ///< Seconds in a step.
    };
    struct Snapshot {
        double seconds = 0;
        std::vector<BodyState> bodies;
        Moment moment; ///< With trails.
        std::shared_ptr<const Instant> instant;
        Recording recording;            ///< After a seek, it reaches past the present.
        std::vector<glm::dvec2> energy; ///< Seconds and joules.
        std::map<std::string, LawStatus> laws;
        std::string
            problem; ///< Why it stopped, if it did. It is then back at the last instant that was recorded.
    };

    /// `changed` is called on the worker when there is a new snapshot, and the last one has been taken.
    LiveSimulation(std::unique_ptr<Simulation> simulation, std::function<void()> changed);

    Snapshot take();
    /// Simulated seconds in a real one; 0 pauses. When the computer cannot keep up, time runs slower.
    void setSpeed(double speed);
    void stepOnce();
    /// See Simulation::follow.
    void follow(const Project& project);
    /// To the nearest recorded instant. What comes after it is dropped at the next step.
    void seek(double seconds);
    void drive(const Simulation::Controls& controls);
    /// Id::None lets go, and the body keeps its velocity.
    void hold(Id body, glm::dvec3 target);

private:
    struct Orders {
        double speed = 0;
        int steps = 0;
        std::optional<Project> edited;
        std::optional<double> sought;
        Simulation::Controls controls;
        Id held = Id::None;
        glm::dvec3 target{};
    };
    void serve(const std::stop_token& closing);
    Result<> carryOut(const Orders& orders, double elapsed);
    void publish();
    void addTrails(Moment& moment) const;

    std::function<void()> changed_;
    // The worker's alone.
    std::unique_ptr<Simulation> simulation_;
    Snapshot growing_;
    double owed_ = 0;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    Orders orders_;
    Snapshot published_;
    bool isTaken_ = true;
    std::jthread worker_; // Last, so that it ends before what it uses.
};

} // namespace tilth
