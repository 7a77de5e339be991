#pragma once

#include "base/Id.h"
#include "project/Project.h"
#include "project/Stage.h"
#include "sensors/Links.h"
#include "sensors/Radio.h"

namespace tilth {

/// How a project's sensors reach its gateways.
struct Network {
    RadioGround land;
    std::vector<Gateway> gateways; ///< In the order of the project's.
    Sites sites;
    std::vector<Link> links;  ///< By sensor; empty without a gateway.
    std::uint64_t digest = 0; ///< Of all but the sensors.
    std::uint64_t place = 0;  ///< A digest of the georeference.
    const RegionalPlan* usualPlan = nullptr;

    /// `previous` only saves time.
    static Network of(const Stage& stage, SharedGround ground, std::uint64_t groundDigest,
                      const Network* previous = nullptr);
    /// The ground and the stage are worked out here.
    static Result<Network> of(const Project& project, const Job& job);
    size_t bytes() const { return links.size() * sizeof(Link); }

    /// What the user must know before trusting its figures.
    Warnings warnings() const;
    /// The highest that any link needs, or else the highest allowed.
    int busiestFactor() const;
    /// Null without links.
    const Link* weakest() const;
    /// 1 where some gateway sees a sensor's antenna, 0 where none does, and NaN where that is not known.
    Grid<float> viewshedMap() const;
};

/// The project's own, or else those that are usual where it lies.
Radio radioOf(const Project& project);

/// Moves a gateway to the best site in the field that no exclusion zone takes. For any other id, it takes the
/// first gateway, or adds one.
Result<Project> withBestGateway(Project project, Id gateway, const Job& job);
/// Gives it the lowest mast that leaves every sensor this margin.
Result<Project> withLowestMast(const Project& project, Id gateway, double margin, const Job& job);

} // namespace tilth
