#pragma once

#include "spatial/MeshTree.h"

#include <memory>

namespace tilth {

/// A mesh made ready for drawing and picking: simpler versions of it, and its box hierarchy. Immutable.
class Model {
public:
    struct Level {
        size_t firstIndex;
        size_t indexCount;
        float error; ///< How far it strays from the mesh, in the mesh's own metres.
    };

    explicit Model(Mesh mesh);

    /// Its indices are those of all levels, one after the other.
    const Mesh& mesh() const { return mesh_; }
    /// Finest first.
    const std::vector<Level>& levels() const { return levels_; }
    /// The simplest level that strays by no more than this.
    int levelFor(double allowedError) const;
    const std::shared_ptr<const MeshTree>& tree() const { return tree_; }

private:
    std::shared_ptr<const MeshTree> tree_;
    Mesh mesh_;
    std::vector<Level> levels_;
};

} // namespace tilth
