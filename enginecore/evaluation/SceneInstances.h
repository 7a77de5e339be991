#pragma once

#include "evaluation/Evaluator.h"
#include "evaluation/ResolvedEntity.h"
#include "render/DrawList.h"
#include "terrain/Ground.h"

#include <set>

namespace tilth {

/// The scene's entities, lights, particles and sky, ready to be drawn at any moment. Immutable.
///
/// Nodes are kept in chunks by id. What stands still is indexed once for each chunk, and a new version of the
/// project rebuilds only the chunks that it touched.
class SceneInstances {
public:
    static Result<SceneInstances> build(const Build<SceneInstances>& build, const Project& project,
                                        Id steered, const Derived<Ground>& ground,
                                        const Derived<Objects>& bridges);

    /// Adds what stands still.
    void addFixed(DrawList& list, bool withMarkers) const;
    /// The nodes that move, shine or give off particles.
    std::vector<Id> actors() const;
    /// What stands still, for bodies and radio waves to meet.
    Derived<std::vector<std::shared_ptr<const World>>> obstacles() const;
    /// Null unless it is an entity, a scatter or an emitter with a picture.
    const ResolvedEntity* entity(Id id) const;
    /// Whether time changes the picture.
    bool isAnimated() const;
    /// Each once.
    Warnings warnings() const;
    /// With the nodes that have a footing at their heights.
    const Project& project() const { return project_; }
    /// Null if there are none.
    const Objects* bridges() const { return bridges_.get(); }
    std::vector<FileStamp> files() const { return assets_.files(); }
    size_t bytes() const { return project_.size() * sizeof(Object); }

private:
    static constexpr int chunkShift = 10;
    struct Chunk {
        std::vector<ResolvedEntity> resolved; ///< In order of id.
        std::shared_ptr<const Objects> fixed;
        std::shared_ptr<const Objects> markers;
        std::uint64_t fixedDigest = 0;
        std::vector<Id> actors;
        Warnings warnings;
    };

    std::set<std::uint64_t> chunksChangedSince(const SceneInstances& previous) const;
    Result<Chunk> buildChunk(std::uint64_t number, const Job& job);
    bool isDriven(const Node& node) const;

    Project project_;
    Id steered_ = Id::None;
    AssetStore assets_;
    std::map<std::uint64_t, std::shared_ptr<const Chunk>> chunks_;
    Skybox skybox_;
    Derived<Objects> bridges_;
    Warnings ownWarnings_; // Of the sky and the footings.
};

/// `steered`, and all that it holds, counts among the actors.
Result<Derived<SceneInstances>> instancesOf(const Query& query, Id steered = Id::None);

/// The project as it is drawn, with the nodes that have a footing at their heights. That is what should be
/// saved.
Result<Project> settledProjectOf(const Query& query);

} // namespace tilth
