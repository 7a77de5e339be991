#pragma once

#include "base/Material.h"
#include "base/Mesh.h"
#include "spatial/MeshTree.h"

namespace tilth {

/// A mesh made ready for drawing and picking: simpler versions of it, and its box hierarchy. Immutable.
class Model {
public:
    /// The indices of one surface at one level.
    struct Run {
        size_t first;
        size_t count;
    };
    struct Level {
        std::vector<Run> runs; ///< By surface.
        size_t indexCount;
        float error; ///< How far it strays from the mesh, in the mesh's own metres.
    };

    /// With one plain white surface.
    explicit Model(const Mesh& mesh);
    /// One that lives for a single frame is not worth simplifying.
    Model(Mesh mesh, std::vector<Surface> surfaces, bool simplifies);

    /// Its indices are those of all levels, finest first.
    const Mesh& mesh() const { return mesh_; }
    const std::vector<Surface>& surfaces() const { return surfaces_; }
    /// Finest first.
    const std::vector<Level>& levels() const { return levels_; }
    /// The simplest level that strays by no more than this.
    int levelFor(double allowedError) const;
    const std::shared_ptr<const MeshTree>& tree() const { return tree_; }
    std::int64_t triangles() const { return std::int64_t(levels_.front().indexCount / 3); }
    /// Counts up as models are made, which gives them an order that addresses do not.
    std::uint64_t serial() const { return serial_; }

private:
    /// False if it would save too little.
    bool addLevel(size_t divisor);

    std::shared_ptr<const MeshTree> tree_;
    Mesh mesh_;
    std::vector<Surface> surfaces_;
    std::vector<Level> levels_;
    std::uint64_t serial_;
};
using SharedModel = std::shared_ptr<const Model>;

} // namespace tilth
