#include "physics/Host.h"

#include "base/Parallel.h"
#include "spatial/BoxTree.h"

#include <glm/gtc/type_ptr.hpp>

#include <bit>

namespace tilth {

namespace {

const Scenery& sceneryOf(void* context) {
    return static_cast<PhysicsEngine*>(context)->scenery();
}

void runParallel(void*, size_t count, void (*work)(void*, size_t), void* data) {
    parallelFor(int(count), [&](int index) { work(data, index); });
}

int askGround(void* context, double x, double z, double* height, double* normal) {
    const auto triangle = sceneryOf(context).groundTriangleAt({x, -z});
    if (!triangle)
        return 0;
    const auto& [a, b, c] = *triangle;
    const glm::dvec3 up = glm::normalize(glm::cross(b - a, c - a));
    *height = a.y - (up.x * (x - a.x) + up.z * (z - a.z)) / up.y;
    std::copy_n(glm::value_ptr(up), 3, normal);
    return 1;
}

void askTriangles(void* context, int ofGround, const double* min, const double* max,
                  void (*visit)(void*, const double*), void* data) {
    const Box box{glm::make_vec3(min), glm::make_vec3(max)};
    const Scenery::Visit pass = [&](const Triangle& triangle) {
        visit(data, std::bit_cast<std::array<double, 9>>(triangle).data());
    };
    if (ofGround)
        sceneryOf(context).forGroundTriangles(box, pass);
    else if (sceneryOf(context).objects)
        sceneryOf(context).objects(box, [&](const Triangle& triangle, glm::dvec3) { pass(triangle); });
}

void askSurfaces(void* context, const double* min, const double* max, void (*visit)(void*, const double*),
                 void* data) {
    if (sceneryOf(context).objects)
        sceneryOf(context).objects(
            {glm::make_vec3(min), glm::make_vec3(max)}, [&](const Triangle& triangle, glm::dvec3 about) {
                visit(data, std::bit_cast<std::array<double, 12>>(
                                std::array{triangle[0], triangle[1], triangle[2], about})
                                .data());
            });
}

void askOverlaps(void*, const float* boxes, size_t count, void (*visit)(void*, std::uint32_t, std::uint32_t),
                 void* data) {
    BoxTree tree;
    for (std::uint32_t index = 0; index < count; ++index, boxes += 6)
        if (std::all_of(boxes, boxes + 6, [](float side) { return std::isfinite(side); }))
            tree.items().push_back({{glm::make_vec3(boxes), glm::make_vec3(boxes + 3)}, index});
    tree.build();
    BoxTree::Pairs pairs;
    tree.pairsWithin(pairs);
    for (const auto& [first, second] : pairs)
        visit(data, std::min(first, second), std::max(first, second));
}

} // namespace

TilthHost hostFor(PhysicsEngine& engine) {
    return {&engine, nullptr, runParallel, askGround, askTriangles, askOverlaps, askSurfaces};
}

} // namespace tilth
