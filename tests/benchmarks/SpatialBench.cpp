#include "Pairs.h"
#include "base/Random.h"
#include "spatial/LimitedOctree.h"

#include <btBulletCollisionCommon.h>

namespace tilth::bench {
namespace {

btVector3 toBullet(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

/// Boxes of about a metre that fill 5% of a cube, and drift about in it by up to a tenth of their size a
/// step.
struct Swarm {
    float side;
    std::vector<Box> boxes;
    std::vector<glm::vec3> velocities;

    explicit Swarm(int count) : side(float(std::cbrt(count / 0.05))) {
        Random random(1);
        const auto vector = [&](double low, double high) {
            return glm::vec3{random.between(low, high), random.between(low, high), random.between(low, high)};
        };
        for (int index = 0; index < count; ++index) {
            const glm::vec3 corner = vector(0, side - 1.5);
            boxes.push_back({corner, corner + vector(0.5, 1.5)});
            velocities.push_back(vector(-0.1, 0.1));
        }
    }
    void step() {
        for (size_t index = 0; index < boxes.size(); ++index) {
            Box& box = boxes[index];
            for (int axis = 0; axis < 3; ++axis)
                if (box.min[axis] + velocities[index][axis] < 0 ||
                    box.max[axis] + velocities[index][axis] > side)
                    velocities[index][axis] *= -1;
            box = {box.min + velocities[index], box.max + velocities[index]};
        }
    }
};

class OurBroadphase {
public:
    explicit OurBroadphase(const Swarm& swarm)
        : index_({glm::vec3(0), glm::vec3(swarm.side)}, LimitedOctree::depthFor(swarm.boxes.size())) {
        for (const Box& box : swarm.boxes)
            index_.add(box);
    }
    void update(const Swarm& swarm) {
        for (std::uint32_t object = 0; object < swarm.boxes.size(); ++object)
            index_.move(object, swarm.boxes[object]);
        index_.refresh();
        pairs_ = index_.overlappingPairs();
    }
    BoxTree::Pairs pairs(const Swarm&) const { return pairs_; }

private:
    LimitedOctree index_;
    BoxTree::Pairs pairs_;
};

class BulletBroadphase {
public:
    explicit BulletBroadphase(const Swarm& swarm) : first_(swarm.boxes.data()) {
        tree_.m_deferedcollide = true;
        for (const Box& box : swarm.boxes)
            proxies_.push_back(tree_.createProxy(toBullet(box.min), toBullet(box.max), BOX_SHAPE_PROXYTYPE,
                                                 const_cast<Box*>(&box), 1, -1, &dispatcher_));
        tree_.optimize();
    }
    BulletBroadphase(const BulletBroadphase&) = delete;
    BulletBroadphase& operator=(const BulletBroadphase&) = delete;
    // destroyProxy searches every pair, which would take minutes.
    ~BulletBroadphase() {
        std::ranges::for_each(proxies_, [](btBroadphaseProxy* proxy) { btAlignedFree(proxy); });
    }

    void update(const Swarm& swarm) {
        for (size_t index = 0; index < proxies_.size(); ++index)
            tree_.setAabb(proxies_[index], toBullet(swarm.boxes[index].min), toBullet(swarm.boxes[index].max),
                          &dispatcher_);
        tree_.calculateOverlappingPairs(&dispatcher_);
    }
    /// Bullet also lists pairs that are only near. They are dropped here, outside the time that is measured.
    BoxTree::Pairs pairs(const Swarm& swarm) {
        BoxTree::Pairs exact;
        const btBroadphasePairArray& near = tree_.getOverlappingPairCache()->getOverlappingPairArray();
        for (int index = 0; index < near.size(); ++index) {
            const auto number = [&](const btBroadphaseProxy* proxy) {
                return std::uint32_t(static_cast<const Box*>(proxy->m_clientObject) - first_);
            };
            if (swarm.boxes[number(near[index].m_pProxy0)].overlaps(
                    swarm.boxes[number(near[index].m_pProxy1)]))
                exact.emplace_back(number(near[index].m_pProxy0), number(near[index].m_pProxy1));
        }
        return exact;
    }

private:
    const Box* first_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase tree_;
    std::vector<btBroadphaseProxy*> proxies_;
};

BoxTree::Pairs inOrder(BoxTree::Pairs pairs) {
    for (auto& [a, b] : pairs)
        if (a > b)
            std::swap(a, b);
    std::ranges::sort(pairs);
    return pairs;
}

template <class Timed, class Other>
void timeBroadphase(benchmark::State& state, int count) {
    Swarm swarm(count);
    Timed timed(swarm);
    for (int warmUp = 0; warmUp < 10; ++warmUp) {
        swarm.step();
        timed.update(swarm);
    }
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        swarm.step();
        state.ResumeTiming();
        timed.update(swarm);
    }
    Other other(swarm);
    other.update(swarm);
    state.counters["pairs"] = double(timed.pairs(swarm).size());
    if (inOrder(timed.pairs(swarm)) != inOrder(other.pairs(swarm)))
        state.SkipWithError("the two sides find different pairs");
}

const bool broadphaseTilth = addOnOneThread("broadphase", [](benchmark::State& state) {
    timeBroadphase<OurBroadphase, BulletBroadphase>(state, 100'000);
});
const bool broadphaseBullet = add("broadphase/bullet", [](benchmark::State& state) {
    timeBroadphase<BulletBroadphase, OurBroadphase>(state, 100'000);
});
// Bullet takes too long over a million, so these are checked against a new index of our own.
const bool broadphaseTenth = add("broadphase-scale/10k", [](benchmark::State& state) {
    timeBroadphase<OurBroadphase, OurBroadphase>(state, 10'000);
});
const bool broadphaseTenfold = add("broadphase-scale/1M", [](benchmark::State& state) {
    timeBroadphase<OurBroadphase, OurBroadphase>(state, 1'000'000);
});

} // namespace
} // namespace tilth::bench
