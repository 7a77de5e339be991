#include "hazards/Rockfall.h"

#include "base/Parallel.h"
#include "base/Random.h"
#include "physics/Scenery.h"
#include "spatial/BoxTree.h"

#include <mutex>
#include <numbers>
#include <utility>

namespace tilth {

namespace {

constexpr double rockGravity = 9.81;

/// Everything that the rocks share.
struct Hillside {
    const Rockfall& fall;
    Scenery scenery;
    GridShape shape;
    const std::vector<Trunk>& trunks;
    BoxTree forest;

    struct Spot {
        double height;
        glm::dvec3 normal;
    };
    std::optional<Spot> under(glm::dvec3 place) const {
        const auto triangle = scenery.groundTriangleAt(toMap(place));
        if (!triangle)
            return std::nullopt;
        const auto& [a, b, c] = *triangle;
        const glm::dvec3 up = glm::normalize(glm::cross(b - a, c - a));
        return Spot{a.y - (up.x * (place.x - a.x) + up.z * (place.z - a.z)) / up.y, up};
    }
};

class Rock {
public:
    struct Mark {
        size_t cell;
        float energy;
        float height;
    };
    enum class End { Rested, Left, Unfinished };

    std::vector<Mark> marks;
    int treeHits = 0;

    Rock(const Hillside& hill, int number) : hill_(hill), random_(scramble(hill.fall.seed) + number) {
        const Rockfall& fall = hill.fall;
        const double angle = random_.between(0, 2 * std::numbers::pi);
        start_ = Point(fall.east, fall.north) +
                 Point(std::cos(angle), std::sin(angle)) * (fall.radius * std::sqrt(random_.unit()));
        place_ = toWorld(start_, hill.scenery.ground->heightNear(start_) + fall.drop);
        mass_ = fall.density * std::numbers::pi / 6 * std::pow(fall.size, 3);
    }

    double runout() const { return glm::distance(start_, toMap(place_)); }

    End run() {
        const double stride = std::min({hill_.shape.cellWidth() / 2, hill_.shape.cellDepth() / 2, 1.0});
        double slowFor = 0;
        // One that is wedged against trunks rattles for ever, but gets nowhere.
        glm::dvec3 lastMove = place_;
        double wedgedFor = 0;
        for (double time = 0; time < RockPaths::longestSeconds;) {
            const double seconds = std::min(0.04, stride / (glm::length(velocity_) + 1));
            time += seconds;
            const glm::dvec3 from = place_;
            place_ += (velocity_ - glm::dvec3(0, rockGravity * seconds / 2, 0)) * seconds;
            velocity_.y -= rockGravity * seconds;
            meetTrees(from);
            const auto spot = hill_.under(place_);
            if (!spot)
                return End::Left;
            mark(std::max(place_.y - spot->height, 0.0));
            if (place_.y <= spot->height)
                land(*spot, seconds);
            slowFor = glm::length(velocity_) < 0.05 ? slowFor + seconds : 0;
            wedgedFor += seconds;
            if (glm::distance(place_, lastMove) > 0.5) {
                lastMove = place_;
                wedgedFor = 0;
            }
            if (slowFor > 1 || wedgedFor > 20)
                return End::Rested;
        }
        return End::Unfinished;
    }

private:
    void mark(double height) {
        const glm::ivec2 sample = hill_.shape.sampleAt(toMap(place_)) + 0.5;
        const size_t cell = size_t(sample.y) * hill_.shape.columns + sample.x;
        if (marks.empty() || marks.back().cell != cell)
            marks.push_back({cell, 0, 0});
        const double joules = mass_ * (glm::dot(velocity_, velocity_) / 2 + glm::dot(rim_, rim_) / 5);
        marks.back() = {cell, std::max(marks.back().energy, float(joules / 1000)),
                        std::max(marks.back().height, float(height))};
    }

    void land(const Hillside::Spot& spot, double seconds) {
        const glm::dvec3 arriving = velocity_;
        const double depth = (spot.height - place_.y) * spot.normal.y;
        const double sinking = -glm::dot(velocity_, spot.normal);
        // A rolling rock meets a bump every five of its own widths.
        rolled_ += glm::length(velocity_) * seconds;
        if (hill_.fall.roughness > 0 && (sinking > 1.5 || rolled_ > 5 * hill_.fall.size)) {
            rolled_ = 0;
            glm::dvec3 tilt(0);
            for (const int axis : {2, 1, 0})
                tilt[axis] = random_.between(-1, 1);
            strike(glm::normalize(spot.normal + (tilt - spot.normal * glm::dot(tilt, spot.normal)) *
                                                    std::tan(glm::radians(hill_.fall.roughness))));
        }
        strike(spot.normal);
        // The blow came while it sank, and so has moved it along too.
        const glm::dvec3 change = velocity_ - arriving;
        if (sinking > 0)
            place_ +=
                (change - spot.normal * glm::dot(change, spot.normal)) * std::min(depth / sinking, seconds);
        place_ += spot.normal * depth;
    }

    void strike(glm::dvec3 normal) {
        constexpr double friction = 1;
        const double sinking = -glm::dot(velocity_, normal);
        if (sinking <= 0)
            return;
        const double push = sinking * (sinking > 1 ? 1 + hill_.fall.bounce : 1);
        velocity_ += normal * push;
        const glm::dvec3 along = velocity_ - normal * glm::dot(velocity_, normal);
        const glm::dvec3 slip = along - glm::cross(rim_, normal);
        const glm::dvec3 grip = -slip * std::min(2.0 / 7, friction * push / (glm::length(slip) + 1e-30));
        velocity_ += grip;
        rim_ -= 2.5 * glm::cross(normal, grip);
        const double speed = glm::length(along + grip);
        const double kept = std::max(1 - hill_.fall.rolling * push / (1.4 * speed + 1e-30), 0.0);
        velocity_ -= (along + grip) * (1 - kept);
        rim_ *= kept;
    }

    /// A trunk takes the energy of the motion towards it, up to what would break a spruce of its width: 38.7
    /// J times its centimetres to the power of 2.31 (Dorren and Berger, 2006).
    void meetTrees(glm::dvec3 from) {
        Box swept;
        swept.add(glm::vec3(from));
        swept.add(glm::vec3(place_));
        swept = swept.grown(float(hill_.fall.size / 2));
        hill_.forest.query(
            [&](const Box& box) { return box.overlaps(swept); },
            [&](std::uint32_t number) {
                const Trunk& trunk = hill_.trunks[number];
                const Point path = toMap(place_ - from);
                const Point offset = toMap(from) - trunk.place;
                const double along = glm::dot(offset, path);
                const double reach = trunk.radius + hill_.fall.size / 2;
                const double clearance = squaredLength(offset) - reach * reach;
                const double root = along * along - squaredLength(path) * clearance;
                // A neighbouring trunk may have pushed it a little way into this one.
                const double share =
                    root > 0 ? std::max((-along - std::sqrt(root)) / squaredLength(path), 0.0) : 2;
                if (along >= 0 || share > 1 || std::ranges::count(broken_, number) > 0)
                    return;
                const glm::dvec3 normal = toWorld(glm::normalize(offset + path * share), 0);
                const double closing = -glm::dot(velocity_, normal);
                if (closing <= 0)
                    return;
                const double after = std::sqrt(
                    std::max(closing * closing - 2 * 38.7 * std::pow(200 * trunk.radius, 2.31) / mass_, 0.0));
                velocity_ += normal * (closing - after);
                if (after == 0) {
                    const double sunk = std::max(reach - glm::length(offset), 0.0);
                    place_ += normal * (1e-6 + sunk - glm::dot(place_ - from, normal) * (1 - share));
                    rim_ = glm::cross(glm::dvec3(0, 1, 0), velocity_);
                }
                if (after > 0)
                    broken_.push_back(number);
                treeHits += int(std::exchange(lastTrunk_, number) != number);
            });
    }

    const Hillside& hill_;
    Random random_;
    Point start_;
    glm::dvec3 place_; // Of its underside.
    glm::dvec3 velocity_{0};
    glm::dvec3 rim_{0}; // Its turning, times its radius.
    double mass_;
    double rolled_ = 0;
    std::uint32_t lastTrunk_ = UINT32_MAX;
    std::vector<std::uint32_t> broken_;
};

} // namespace

const Kind& Rockfall::kind() {
    using R = Rockfall;
    static const Kind table = makeKind<R>(
        "rockfall", "Rockfall",
        "Lets many rocks fall from one source, for maps of their reach, energy and height.",
        {
            parameter("east", &R::east,
                      {.label = "East", .help = "Of the source.", .unit = "m", .slider = {-2000, 2000}}),
            parameter("north", &R::north,
                      {.label = "North", .help = "Of the source.", .unit = "m", .slider = {-2000, 2000}}),
            parameter("radius", &R::radius,
                      {.label = "Radius",
                       .help = "Rocks start anywhere this near to it.",
                       .unit = "m",
                       .limits = {0, 1e5},
                       .slider = {0, 200}}),
            parameter("drop", &R::drop,
                      {.label = "Drop",
                       .help = "How far each falls before it first lands.",
                       .unit = "m",
                       .limits = {0, 1e4},
                       .slider = {0, 50}}),
            parameter("count", &R::count,
                      {.label = "Rocks",
                       .help = "More give smoother maps.",
                       .limits = {1, 1e6},
                       .slider = {10, 20'000},
                       .logarithmic = true}),
            parameter("size", &R::size,
                      {.label = "Size",
                       .help = "The width of each.",
                       .unit = "m",
                       .limits = {0.01, 100},
                       .slider = {0.1, 5}}),
            parameter("density", &R::density,
                      {.label = "Density",
                       .help = "Granite has 2650.",
                       .unit = "kg/m³",
                       .limits = {1, 3e4},
                       .slider = {1000, 3500}}),
            parameter("bounce", &R::bounce,
                      {.label = "Bounce",
                       .help = "The share of its speed into the ground that a rock keeps: about 0.25 on "
                               "soil, and 0.5 on bedrock.",
                       .limits = {0, 0.95}}),
            parameter(
                "rolling", &R::rolling,
                {.label = "Rolling resistance",
                 .help =
                     "The gradient on which a rock just keeps rolling: about 0.3 on grass, and 0.6 on scree.",
                 .limits = {0, 5},
                 .slider = {0.05, 1}}),
            parameter("roughness", &R::roughness,
                      {.label = "Roughness",
                       .help = "How far the bumps that the terrain is too coarse to show tilt it.",
                       .unit = "°",
                       .limits = {0, 45}}),
            parameter(
                "trees", &R::meetsTrees,
                {.label = "Trees", .help = "The trunks of all scatter over 3 m tall slow and turn rocks."}),
            parameter("seed", &R::seed,
                      {.label = "Seed", .help = "Each gives other rocks.", .slider = {0, 999}}),
        });
    return table;
}

Result<RockPaths> RockPaths::of(const Rockfall& fall, const SharedGround& ground,
                                const std::vector<Trunk>& trunks, const Job& job) {
    const GridShape shape = ground->shape().thinnedTo(4096);
    if (!ground->heightAt({fall.east, fall.north}))
        return fail("there is no ground at {:g}, {:g}; the terrain reaches {:g} m east and west of its "
                    "middle, and {:g} m north and south",
                    fall.east, fall.north, shape.width / 2, shape.depth / 2);
    Hillside hill{fall, {ground}, shape, trunks};
    for (const Trunk& trunk : trunks)
        hill.forest.items().push_back(
            {{toWorld(trunk.place, ground->heightNear(trunk.place) - 5) - trunk.radius,
              toWorld(trunk.place, trunk.top) + trunk.radius},
             std::uint32_t(hill.forest.items().size())});
    hill.forest.build();
    const Grid<float> none(shape.columns, shape.rows, 0);
    RockPaths paths{shape, none, none, none, std::vector<double>(fall.count)};
    std::mutex turn;
    TILTH_CHECK(parallelFor(fall.count, job, [&](int number) {
        Rock rock(hill, number);
        const Rock::End end = rock.run();
        std::ranges::sort(rock.marks, {}, &Rock::Mark::cell);
        // Counts and greatest values do not depend on the order.
        const std::scoped_lock lock(turn);
        paths.runouts[number] = rock.runout();
        paths.left += int(end == Rock::End::Left);
        paths.unfinished += int(end == Rock::End::Unfinished);
        paths.treeHits += rock.treeHits;
        for (size_t last = SIZE_MAX; const auto& [cell, joules, metres] : rock.marks) {
            paths.passes.values()[cell] += float(std::exchange(last, cell) != cell);
            paths.energy.values()[cell] = std::max(paths.energy.values()[cell], joules);
            paths.height.values()[cell] = std::max(paths.height.values()[cell], metres);
        }
    }));
    std::ranges::sort(paths.runouts);
    return paths;
}

} // namespace tilth
