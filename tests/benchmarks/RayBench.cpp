#include "Pairs.h"
#include "base/Random.h"
#include "terrain/Ground.h"
#include "terrain/PerlinLayer.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#if TILTH_EMBREE == 3
#include <embree3/rtcore.h>
#elif TILTH_EMBREE == 4
#include <embree4/rtcore.h>
#endif

#include <atomic>

namespace tilth::bench {
namespace {

btVector3 bulletVector(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

/// Lines from anywhere in the air over a terrain to anywhere on its lowest level; distances run from 0 to 1.
struct RayCase {
    static constexpr int side = 2049;
    SharedGround ground;
    Grid<float> heights;
    std::vector<Ray> rays;
    std::optional<btHeightfieldTerrainShape> shape;

    RayCase() {
        ResultCache cache;
        const TerrainRecipe recipe{{side, side}, {PerlinLayer{.octaves = 8, .height = 100}}};
        ground = std::make_shared<const Ground>(recipe.terrain.shape(),
                                                *paintHeights(recipe, recipe.terrain.shape(), cache, {}));
        heights = ground->samples().read(ground->shape().whole());
        const Range range = ground->range();
        const auto reach =
            float(std::max(-range.min, range.max)); // Even, since Bullet centres a terrain on its range.
        shape.emplace(side, side, heights.values().data(), -reach, reach, 1, true);
        shape->buildAccelerator();
        Random random(2);
        for (int index = 0; index < 10'000; ++index) {
            const glm::vec3 from{random.between(-1020, 1020), range.max + random.between(1, 300),
                                 random.between(-1020, 1020)};
            const glm::vec3 to{random.between(-1020, 1020), range.min - 1, random.between(-1020, 1020)};
            rays.push_back({from, glm::dvec3(to) - glm::dvec3(from)});
        }
    }

    double ours(const Ray& ray) const { return ground->hit(ray).value_or(1); }
    double bullets(const Ray& ray) const {
        struct Nearest : btTriangleRaycastCallback {
            using btTriangleRaycastCallback::btTriangleRaycastCallback;
            btScalar reportHit(const btVector3&, btScalar fraction, int, int) override { return fraction; }
        } nearest(bulletVector(ray.origin), bulletVector(ray.at(1)));
        shape->performRaycast(&nearest, nearest.m_from, nearest.m_to);
        return nearest.m_hitFraction;
    }
};

const RayCase& rayCase() {
    static const RayCase work;
    return work;
}

double ourHit(const Ray& ray) {
    return rayCase().ours(ray);
}

double bulletsHit(const Ray& ray) {
    return rayCase().bullets(ray);
}

template <auto Timed, auto Peer>
void timeRays(benchmark::State& state) {
    const std::vector<Ray>& rays = rayCase().rays;
    // The peers work in single precision, and now and then slip past a ridge that a ray only grazes.
    const auto differing = std::ranges::count_if(rays, [](const Ray& ray) {
        return std::abs(ourHit(ray) - Peer(ray)) * glm::length(ray.direction) > 0.1;
    });
    state.counters["differing"] = double(differing);
    if (differing > std::ssize(rays) / 200)
        state.SkipWithError("the two sides hit in different places");
    for ([[maybe_unused]] auto iteration : state)
        for (const Ray& ray : rays)
            benchmark::DoNotOptimize(Timed(ray));
    state.SetItemsProcessed(state.iterations() * std::ssize(rays));
}

const bool rayTilth = add("ray/tilth", timeRays<ourHit, bulletsHit>);
const bool rayBullet = add("ray/bullet", timeRays<bulletsHit, bulletsHit>);

#ifdef TILTH_EMBREE
/// The same triangles, with Embree's defaults. It lasts as long as the program.
struct EmbreeGround {
    std::atomic<std::int64_t> bytes = 0;
    RTCDevice device = rtcNewDevice(nullptr);
    RTCScene scene = rtcNewScene(device);

    EmbreeGround() {
        rtcSetDeviceMemoryMonitorFunction(
            device,
            [](void* own, ssize_t more, bool) {
                static_cast<EmbreeGround*>(own)->bytes += more;
                return true;
            },
            this);
        constexpr unsigned side = RayCase::side;
        RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* corners = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
            mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, size_t(side) * side));
        auto* triangles = static_cast<glm::uvec3*>(rtcSetNewGeometryBuffer(
            mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, size_t(2) * (side - 1) * (side - 1)));
        for (unsigned at = 0; at < side * side; ++at) {
            const auto [row, column] = std::div(int(at), int(side));
            corners[at] =
                toWorld(rayCase().ground->shape().pointAt(column, row), rayCase().heights(column, row));
            if (std::max(row, column) < int(side) - 1) {
                *triangles++ = {at, at + side + 1, at + 1};
                *triangles++ = {at, at + side, at + side + 1};
            }
        }
        rtcCommitGeometry(mesh);
        rtcAttachGeometry(scene, mesh);
        rtcCommitScene(scene);
    }

    static const EmbreeGround& built() {
        static const EmbreeGround ground;
        return ground;
    }
};

double embreesHit(const Ray& ray) {
    const glm::vec3 from = ray.origin;
    const glm::vec3 along = ray.direction;
    RTCRayHit query{{from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, 1, ~0U},
                    {.geomID = RTC_INVALID_GEOMETRY_ID}};
#if TILTH_EMBREE == 3
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(EmbreeGround::built().scene, &context, &query);
#else
    rtcIntersect1(EmbreeGround::built().scene, &query);
#endif
    return query.ray.tfar;
}

const bool rayBesideEmbree = add("ray-embree/tilth", [](benchmark::State& state) {
    timeRays<ourHit, embreesHit>(state);
    state.counters["own_MB"] = double(rayCase().ground->bytes()) / 1e6;
});
const bool rayEmbree = add("ray-embree/embree", [](benchmark::State& state) {
    timeRays<embreesHit, embreesHit>(state);
    state.counters["own_MB"] = double(EmbreeGround::built().bytes) / 1e6;
});
#endif

} // namespace
} // namespace tilth::bench
