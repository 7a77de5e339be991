#pragma once

#include "project/Cast.h"
#include "project/SceneGraph.h"
#include "render/DrawList.h"

#include <set>

namespace tilth {

/// One instant of a running scene. It belongs to the view, and never changes the project.
struct Moment {
    double seconds = 0;
    std::map<Id, glm::dmat4> placed; ///< World transforms for driven nodes.
    std::map<Id, ClipMix> clips;     ///< In place of what these entities would play.
    Id unseen = Id::None;            ///< The entity whose eyes the camera is in.
    std::map<Id, std::vector<glm::vec3>> trails;
};

/// The scene's entities, lights, particles and sky, ready to be drawn at any moment. Immutable.
///
/// Nodes are kept in chunks by id. What stands still is indexed once for each chunk, and a new version of the
/// project rebuilds only the chunks that it touched.
class Stage {
public:
    /// `steered`, and all that it holds, may be moved by a Moment. `previous` only saves time.
    static Result<Stage> build(const Project& project, Id steered, const Stage* previous, const Job& job);

    /// Adds what stands still.
    void addFixed(DrawList& list, bool withMarkers) const;
    /// Adds all the rest.
    void perform(const Moment& moment, DrawList& list) const;
    /// Null unless it is an entity or a scatter.
    const Cast* castOf(Id id) const;
    /// Whether time changes the picture.
    bool isAnimated() const;
    /// Each once.
    Warnings warnings() const;
    const Project& project() const { return project_; }
    size_t bytes() const { return project_.size() * sizeof(Object); }

private:
    static constexpr int chunkShift = 10;
    struct Chunk {
        std::vector<Cast> cast; ///< In order of id.
        std::shared_ptr<const Objects> fixed;
        std::shared_ptr<const Objects> markers;
        std::vector<Id> actors;
        Warnings warnings;
    };

    std::set<std::uint64_t> chunksChangedSince(const Stage& previous) const;
    Result<Chunk> buildChunk(std::uint64_t number, const Job& job);
    bool isDriven(const Node& node) const;

    Project project_;
    Id steered_ = Id::None;
    AssetStore assets_;
    std::map<std::uint64_t, std::shared_ptr<const Chunk>> chunks_;
    Skybox skybox_;
    Warnings skyWarnings_;
};

} // namespace tilth
