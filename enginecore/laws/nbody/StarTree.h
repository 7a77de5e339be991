#pragma once

#include "laws/nbody/Pull.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace tilth {

/// Barnes and Hut's approximation, on a tree that halves the stars along their longest extent.
class StarTree {
public:
    struct Cluster {
        std::uint32_t first;
        std::uint32_t count;
        std::uint32_t next; ///< The first cluster after all those within this one.
        glm::vec3 min;
        glm::vec3 max;
        glm::vec4 whole; ///< Its centre of mass, and its mass.
    };

    explicit StarTree(const std::vector<glm::vec4>& stars) : order_(stars.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        divide(stars, 0, std::uint32_t(stars.size()), false);
        sorted_.resize(stars.size());
        std::ranges::transform(order_, sorted_.begin(), [&](std::uint32_t index) { return stars[index]; });
    }

    /// Clusters of at most pullBatch stars, which together hold them all.
    const std::vector<Cluster>& batches() const { return batches_; }
    std::span<const glm::vec4> starsIn(const Cluster& cluster) const {
        return {&sorted_[cluster.first], cluster.count};
    }
    std::uint32_t bodyAt(size_t place) const { return order_[place]; }

    /// Near stars, and one for each cluster whose size is under `opening` times its distance.
    std::vector<glm::vec4> sourcesFor(const Cluster& batch, float opening) const {
        std::vector<glm::vec4> sources;
        for (std::uint32_t at = 0; at < clusters_.size();) {
            const Cluster& cluster = clusters_[at];
            const glm::vec3 centre(cluster.whole);
            const bool isFar = glm::distance(cluster.min, cluster.max) <
                               opening * glm::distance(centre, glm::clamp(centre, batch.min, batch.max));
            if (isFar)
                sources.push_back(cluster.whole);
            else if (cluster.next == at + 1)
                std::ranges::copy(starsIn(cluster), std::back_inserter(sources));
            at = isFar ? cluster.next : at + 1;
        }
        return sources;
    }

private:
    void divide(const std::vector<glm::vec4>& stars, std::uint32_t first, std::uint32_t count, bool inBatch) {
        constexpr std::uint32_t leafSize = 16;
        const std::span members(&order_[first], count);
        Cluster cluster{first, count, 0, stars[members[0]], stars[members[0]]};
        glm::dvec4 moment(0, 0, 0, 1e-300);
        for (const std::uint32_t index : members) {
            cluster.min = glm::min(cluster.min, glm::vec3(stars[index]));
            cluster.max = glm::max(cluster.max, glm::vec3(stars[index]));
            moment += glm::dvec4(glm::vec3(stars[index]), 1) * double(stars[index].w);
        }
        cluster.whole = {glm::dvec3(moment) / moment.w, moment.w};
        if (!inBatch && count <= pullBatch)
            batches_.push_back(cluster);
        const size_t at = clusters_.size();
        clusters_.push_back(cluster);
        if (count > leafSize) {
            const glm::vec3 size = cluster.max - cluster.min;
            const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
            const std::uint32_t half =
                (count / 2 + leafSize - 1) / leafSize * leafSize; // Fills whole vectors.
            std::ranges::nth_element(members, members.begin() + half, {},
                                     [&](std::uint32_t index) { return stars[index][axis]; });
            divide(stars, first, half, count <= pullBatch);
            divide(stars, first + half, count - half, count <= pullBatch);
        }
        clusters_[at].next = std::uint32_t(clusters_.size());
    }

    std::vector<std::uint32_t> order_;
    std::vector<glm::vec4> sorted_;
    std::vector<Cluster> clusters_;
    std::vector<Cluster> batches_;
};

} // namespace tilth
