#pragma once

#include "base/Job.h"
#include "base/Result.h"
#include "physics/LawLibrary.h"
#include "physics/PropertyStore.h"
#include "physics/Scenery.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace tilth {

/// Runs laws over a store of properties, and knows what neither means. One thread at a time may use it. A run
/// gives the same bits at any thread count.
class PhysicsEngine {
public:
    /// A law as it runs here.
    struct Running {
        LoadedLaw law;
        std::vector<double> parameters;
        bool enabled = true;
        std::vector<std::string> missing; ///< While there are any, it is skipped.
        double cost = 0;                  ///< Seconds in a step, as measured now and then.

        std::vector<TilthProperty> views;
        std::shared_ptr<void> state;
        bool runs() const { return enabled && missing.empty(); }
    };

    PhysicsEngine();
    PhysicsEngine(const PhysicsEngine&) = delete;
    PhysicsEngine& operator=(const PhysicsEngine&) = delete;

    PropertyStore& store() { return store_; }
    const PropertyStore& store() const { return store_; }
    Scenery& scenery() { return scenery_; }
    /// Adds the law if it is not there yet. The reference holds until laws are added or ordered.
    Running& use(const LoadedLaw& law);
    /// These come first within their stages, in this order.
    void orderLaws(const std::vector<std::string>& names);
    const std::vector<Running>& laws();
    /// For messages.
    std::function<std::string(size_t)> nameOfBody = [](size_t body) { return fmt::format("body {}", body); };

    /// At 0, each advance() is one step.
    void setFixedStep(double seconds) { fixedStep_ = seconds; }
    /// What a fixed step leaves over is carried to the next call.
    Result<> advance(double seconds, const Job& job = {});
    Result<> step(double seconds);
    double time() const { return time_; }
    /// Once the properties have been put back as they were then. Laws drop what they had remembered.
    void goTo(double time);
    bool runs(std::string_view law);
    double energy();
    /// What the running laws know themselves to be stable at; infinite if none says.
    double longestStep();

private:
    void bind();
    TilthStep stepFor(const Running& running);
    bool runStage(TilthStage stage);
    bool sumForces(double later = 0);
    Error explainFault();

    PropertyStore store_;
    Scenery scenery_;
    std::vector<Running> laws_;
    std::vector<std::span<std::byte>> sums_;
    std::uint64_t boundTo_ = 0;
    TilthHost host_;
    TilthFault fault_{};
    std::string_view faultyLaw_;
    double time_ = 0;
    double later_ = 0; // Into the step, while forces are summed.
    double fixedStep_ = 0;
    double remainder_ = 0;
    double seconds_ = 0;
    double nestedCost_ = 0;
    std::uint64_t steps_ = 0;
};

} // namespace tilth
