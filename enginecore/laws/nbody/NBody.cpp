#include "laws/Stars.h"
#include "laws/nbody/StarTree.h"

namespace tilth {

namespace {

struct NBody : Stars {
    enum { ExactUpTo = 2, Opening };
    static constexpr std::array parameters{
        constant, softening,
        TilthParameter{"exact-up-to", "Exact up to", "With more bodies than this, far clusters pull as one.",
                       nullptr, 20'000, 0, 1e9},
        TilthParameter{"opening", "Opening",
                       "A cluster is far when its size is under this share of its distance. At 0.7 forces "
                       "err by under 1%.",
                       nullptr, 0.7, 0, 1}};

    bool step(const Step& step) {
        load(step);
        if (double(step.bodies) <= step.parameters[ExactUpTo]) {
            step.parallel((step.bodies + pullBatch - 1) / pullBatch, [&](size_t batch) {
                const size_t first = batch * pullBatch;
                pull(step, std::span(stars).subspan(first, std::min(pullBatch, step.bodies - first)), stars,
                     [&](size_t index) { return first + index; });
            });
            return true;
        }
        const StarTree tree(stars);
        step.parallel(tree.batches().size(), [&](size_t number) {
            const StarTree::Cluster& batch = tree.batches()[number];
            pull(step, tree.starsIn(batch), tree.sourcesFor(batch, float(step.parameters[Opening])),
                 [&](size_t index) { return tree.bodyAt(batch.first + index); });
        });
        return true;
    }

    template <class BodyOf>
    void pull(const Step& step, std::span<const glm::vec4> targets, std::span<const glm::vec4> sources,
              BodyOf bodyOf) const {
        std::array<glm::vec3, pullBatch> pulls{};
        sumPulls(targets, sources, softSquared, pulls.data());
        for (size_t index = 0; index < targets.size(); ++index)
            addPull(step, bodyOf(index), pulls[index]);
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::NBody>("nbody", TilthForce, "Masses attract each other.");
}
