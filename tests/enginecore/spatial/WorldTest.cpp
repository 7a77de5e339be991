#include "spatial/World.h"

#include "enginecore/Fixtures.h"

#include <glm/gtc/matrix_transform.hpp>

#include <map>

namespace tilth::test {
namespace {

glm::dvec3 randomVector(Random& random, double reach) {
    return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

/// Mostly ordinary, but also huge, very distant, coincident and of no size.
Box awkwardBox(Random& random) {
    const int kind = random.below(20);
    const glm::vec3 centre = kind == 0 ? glm::dvec3(7)
                                       : randomVector(random, kind == 1   ? 1e30
                                                              : kind == 2 ? 300
                                                                          : 50);
    const glm::vec3 half = kind == 0 ? glm::dvec3(1)
                                     : glm::abs(randomVector(random, kind == 3   ? 200
                                                                     : kind == 4 ? 0
                                                                                 : 4));
    return random.below(200) == 0 ? Box{glm::vec3(-3e38f), glm::vec3(3e38f)}
                                  : Box{centre - half, centre + half};
}

glm::dmat4 randomPlacement(Random& random, double reach) {
    const glm::dmat4 moved = glm::translate(glm::dmat4(1), randomVector(random, reach));
    const glm::dvec3 axis = randomVector(random, 1);
    const glm::dmat4 turned = glm::rotate(moved, random.between(0, 6), axis);
    return glm::scale(turned, 1.5 + randomVector(random, 1));
}

Triangle randomTriangle(Random& random) {
    return {randomVector(random, 2), randomVector(random, 2), randomVector(random, 2)};
}

/// Two triangles that are not in one plane meet just when an edge of one pierces the other.
bool piercesEitherWay(const Triangle& a, const Triangle& b) {
    for (int corner = 0; corner < 3; ++corner)
        for (const auto& [edges, face] : {std::pair{a, b}, {b, a}})
            if (hitTriangle({edges[corner], edges[(corner + 1) % 3] - edges[corner]}, face[0], face[1],
                            face[2])
                    .value_or(2) <= 1)
                return true;
    return false;
}

double distanceBySampling(glm::dvec3 point, const Triangle& triangle) {
    constexpr int steps = 60;
    double nearest = INFINITY;
    for (int u = 0; u <= steps; ++u)
        for (int v = 0; u + v <= steps; ++v)
            nearest = std::min(nearest,
                               glm::distance(point, triangle[0] + ((triangle[1] - triangle[0]) * double(u) +
                                                                   (triangle[2] - triangle[0]) * double(v)) /
                                                                      double(steps)));
    return nearest;
}

} // namespace

TEST(LimitedOctree, PairsAndQueriesEqualBruteForceWhileObjectsComeMoveAndGo) {
    for (int depth = 0; depth < 5; ++depth) {
        Random random(40 + depth);
        LimitedOctree index({glm::vec3(-50), glm::vec3(50)}, depth);
        std::map<std::uint32_t, Box> boxes;
        for (int round = 0; round < 4; ++round) {
            for (int change = 0; change < 400; ++change) {
                const Box box = awkwardBox(random);
                const auto chosen = boxes.lower_bound(random.below(round == 0 ? 1 << 20 : 500));
                if (chosen == boxes.end()) {
                    boxes[index.add(box)] = box;
                } else if (random.below(4) == 0) {
                    index.remove(chosen->first);
                    boxes.erase(chosen);
                } else {
                    index.move(chosen->first, box);
                    index.move(chosen->first, chosen->second = random.below(2) == 0
                                                                   ? box
                                                                   : chosen->second); // Or there and back.
                }
            }
            index.refresh();

            const Box probe = awkwardBox(random).grown(15);
            BoxTree::Pairs expected;
            std::vector<std::uint32_t> inProbe;
            const auto overlap = [](const Box& a, const Box& b) {
                return glm::all(glm::lessThanEqual(glm::max(a.min, b.min), glm::min(a.max, b.max)));
            };
            for (auto a = boxes.begin(); a != boxes.end(); ++a) {
                if (overlap(a->second, probe))
                    inProbe.push_back(a->first);
                for (auto b = std::next(a); b != boxes.end(); ++b)
                    if (overlap(a->second, b->second))
                        expected.emplace_back(a->first, b->first);
            }
            BoxTree::Pairs found = index.overlappingPairs();
            for (auto& pair : found)
                pair = {std::min(pair.first, pair.second), std::max(pair.first, pair.second)};
            std::ranges::sort(found);
            ASSERT_TRUE(found == expected && !found.empty()) << depth << " " << round;
            std::vector<std::uint32_t> queried;
            index.query([&](const Box& box) { return box.overlaps(probe); },
                        [&](std::uint32_t object) { queried.push_back(object); });
            std::ranges::sort(queried);
            EXPECT_EQ(queried, inProbe);
        }
    }
}

TEST(LimitedOctree, AMoveRebuildsOnlyThePagesThatItTouches) {
    LimitedOctree index({glm::vec3(0), glm::vec3(80)}, 3);
    const auto cubeAt = [](float x, float y) { return Box{{x, y, 5}, {x + 1, y + 1, 6}}; };
    for (int y = 0; y < 8; ++y)
        for (int x = 0; x < 8; ++x)
            index.add(cubeAt(10.0f * x + 4, 10.0f * y + 4));
    index.refresh();
    EXPECT_EQ(index.pagesRebuilt(), 64);
    index.move(0, cubeAt(6, 6));
    index.refresh();
    EXPECT_EQ(index.pagesRebuilt(), 1);
    index.move(0, cubeAt(16, 6));
    index.refresh();
    EXPECT_EQ(index.pagesRebuilt(), 2);
}

TEST(Volumes, TrianglesOverlapWhenAnEdgePiercesAndAlsoInOnePlane) {
    Random random(45);
    int overlaps = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const Triangle a = randomTriangle(random);
        const Triangle b = randomTriangle(random);
        ASSERT_EQ(trianglesOverlap(a, b), piercesEitherWay(a, b));
        overlaps += trianglesOverlap(a, b);
    }
    EXPECT_GT(overlaps, 200);
    const Triangle flat{{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}};
    EXPECT_TRUE(trianglesOverlap(flat, {{{1, 1, 0}, {2, 1, 0}, {1, 2, 0}}}));
    EXPECT_FALSE(trianglesOverlap(flat, {{{3, 3, 0}, {4, 3, 0}, {3, 4, 0}}}));
}

TEST(Volumes, OrientedBoxesOverlapWhenAnEdgeOfOneReachesIntoTheOther) {
    Random random(46);
    const Box unit{glm::vec3(-1), glm::vec3(1)};
    const auto reachesInto = [&](const glm::dmat4& from, const glm::dmat4& into) {
        const auto cornerAt = [relative = glm::inverse(into) * from, &unit](int index) {
            return glm::dvec3(relative * glm::dvec4(unit.corner(index), 1));
        };
        for (int corner = 0; corner < 8; ++corner)
            for (const int axis : {1, 2, 4})
                if (hitBox({cornerAt(corner), cornerAt(corner ^ axis) - cornerAt(corner)}, unit)
                        .value_or(2) <= 1)
                    return true;
        return false;
    };
    int overlaps = 0;
    for (int trial = 0; trial < 600; ++trial) {
        const glm::dmat4 a = randomPlacement(random, 3);
        const glm::dmat4 b = randomPlacement(random, 3) * randomPlacement(random, 0) *
                             glm::scale(glm::dmat4(1), glm::dvec3(0.6)); // Sheared.
        const bool expected = reachesInto(a, b) || reachesInto(b, a);
        ASSERT_EQ(OrientedBox(unit, a).overlaps(OrientedBox(unit, b)), expected);
        ASSERT_TRUE(!expected || OrientedBox(unit, a).sphere().overlaps(OrientedBox(unit, b).sphere()));
        overlaps += expected;
    }
    EXPECT_THAT(overlaps, AllOf(testing::Gt(100), testing::Lt(500)));
}

TEST(Volumes, ASweptSphereStopsWhereItFirstTouches) {
    Random random(47);
    int hits = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const Triangle triangle = randomTriangle(random);
        const glm::dvec3 start = randomVector(random, 5);
        const Ray path{start, randomVector(random, 2) - start};
        const auto distance = sweepTriangle(path, 0.7, triangle);
        for (int step = 0; step < 10 && distance != 0; ++step)
            ASSERT_GE(distanceBySampling(path.at(distance.value_or(2) * step / 10), triangle), 0.7);
        if (distance) {
            EXPECT_NEAR(distanceBySampling(path.at(*distance), triangle), distance == 0 ? 0.35 : 0.7,
                        distance == 0 ? 0.36 : 0.01);
            ++hits;
        }
    }
    EXPECT_GT(hits, 25);
}

TEST(World, EveryQueryEqualsBruteForceOverAllTriangles) {
    Random random(48);
    Mesh mesh;
    addLathe(mesh, std::vector<glm::vec2>{{0.1, -1}, {1, 0}, {0.2, 1.5}}, 5, {});
    const auto tree = std::make_shared<const MeshTree>(mesh);
    World world({glm::vec3(-15), glm::vec3(15)}, 2);
    std::vector<std::vector<Triangle>> triangles(45);
    for (std::uint32_t object = 0; object < triangles.size(); ++object) {
        const glm::dmat4 place =
            glm::scale(randomPlacement(random, object == 1 ? 1e6 : 13), glm::dvec3(object == 0 ? 9 : 1));
        world.move(world.add(tree, glm::dmat4(1)), place);
        const auto corner = [&](size_t at) { return glm::dvec3(mesh.vertices[mesh.indices[at]].position); };
        for (size_t at = 0; at < mesh.indices.size(); at += 3)
            triangles[object].push_back(
                transformed(Triangle{corner(at), corner(at + 1), corner(at + 2)}, place));
    }
    world.refresh();

    BoxTree::Pairs touching;
    for (std::uint32_t a = 0; a < triangles.size(); ++a)
        for (std::uint32_t b = a + 1; b < triangles.size(); ++b)
            if (std::ranges::any_of(triangles[a], [&](const Triangle& mine) {
                    return std::ranges::any_of(
                        triangles[b], [&](const Triangle& theirs) { return trianglesOverlap(mine, theirs); });
                }))
                touching.emplace_back(a, b);
    EXPECT_GT(touching.size(), 5U);
    EXPECT_EQ(world.touchingPairs(), touching);

    for (int trial = 0; trial < 40; ++trial) {
        const glm::dvec3 start = randomVector(random, 30);
        const Ray path{start, randomVector(random, 10) - start};
        const double radius = trial % 2 * 0.6;
        const Frustum frustum(glm::perspective(0.4, 1.5, 1.0, 35.0) *
                              glm::lookAt(start, path.at(1), {0, 1, 0}));
        double first = INFINITY;
        std::vector<std::uint32_t> inside;
        for (std::uint32_t object = 0; object < triangles.size(); ++object) {
            for (const Triangle& t : triangles[object])
                first = std::min(
                    first, (radius > 0 ? sweepTriangle(path, radius, t) : hitTriangle(path, t[0], t[1], t[2]))
                               .value_or(INFINITY));
            if (std::ranges::any_of(triangles[object],
                                    [&](const Triangle& triangle) { return frustum.touches(triangle); }))
                inside.push_back(object);
        }
        EXPECT_EQ(world.sweep(path, radius).value_or(World::Hit{0, INFINITY}).distance, first);
        EXPECT_EQ(world.within(frustum), inside);
    }
}

} // namespace tilth::test
