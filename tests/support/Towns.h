#pragma once

#include "base/Random.h"
#include "project/Project.h"
#include "scene/Entity.h"

namespace tilth::test {

/// Makes scenes of many boxes and balls, for the tests and benchmarks of culling. Their second node is a
/// group of all the rest.
class TownPlanner {
public:
    /// Houses 12 m apart, with the origin at a crossing, and small things all round each.
    static Project town(int side, int thingsEach) {
        TownPlanner planner;
        planner.add(Shape::Box, {0, -0.5, 0}, {12 * side, 1, 12 * side});
        for (int index = 0; index < side * side; ++index) {
            const glm::dvec3 middle =
                glm::dvec3(glm::ivec3(index % side - side / 2, 0, index / side - side / 2)) * 12.0 +
                glm::dvec3(6, 0, 6);
            const double height = planner.random_.between(5, 11);
            planner.add(Shape::Box, middle + glm::dvec3(0, height / 2, 0), {8, height, 8});
            for (int thing = 0; thing < thingsEach; ++thing) {
                const glm::dvec2 way{planner.random_.between(-1, 1), planner.random_.between(-1, 1)};
                const glm::dvec2 place =
                    way / std::max(std::abs(way.x), std::abs(way.y)) * planner.random_.between(4.3, 5);
                planner.add(thing % 8 == 0 ? Shape::Cylinder : Shape::Box,
                            middle + glm::dvec3(place.x, 0.25, place.y), glm::dvec3(0.5));
            }
        }
        return Project(std::move(planner.nodes_));
    }

    /// Rooms 6 m apart from the origin on, each with a doorway in every inner wall, and one door to the
    /// outside.
    static Project building(int side, int thingsEach) {
        TownPlanner planner;
        for (const double level : {-0.1, 3.1})
            planner.add(Shape::Box, {3 * side, level, 3 * side}, {6 * side + 0.2, 0.2, 6 * side + 0.2});
        for (int line = 0; line <= side; ++line)
            for (int bay = 0; bay < side; ++bay) {
                planner.addWall(false, 6 * line, 6 * bay, (line > 0 && line < side) || line + bay == 0);
                planner.addWall(true, 6 * line, 6 * bay, line > 0 && line < side);
                for (int thing = 0; thing < thingsEach && line < side; ++thing)
                    planner.add(thing % 4 == 0 ? Shape::Sphere : Shape::Box,
                                {6 * line + planner.random_.between(0.4, 5.6), 0.15,
                                 6 * bay + planner.random_.between(0.4, 5.6)},
                                glm::dvec3(0.3));
            }
        return Project(std::move(planner.nodes_));
    }

private:
    void add(Shape shape, glm::dvec3 middle, glm::dvec3 size) {
        const Entity entity{.place = {middle},
                            .shape = shape,
                            .size = size,
                            .colour = Colour::fromHex(0x808080 | std::uint32_t(random_.next()))};
        nodes_.push_back({.name = fmt::format("part{}", nodes_.size()),
                          .settings = entity,
                          .parent = Id(std::uint64_t(Id::Root) + 1)});
    }

    void addWall(bool runsEast, double across, double start, bool hasDoor) {
        const auto addPiece = [&](double from, double to, double bottom) {
            const glm::dvec3 middle(across, (bottom + 3) / 2, start + (from + to) / 2);
            const glm::dvec3 size(0.2, 3 - bottom, to - from);
            add(Shape::Box, runsEast ? glm::dvec3(middle.z, middle.y, middle.x) : middle,
                runsEast ? glm::dvec3(size.z, size.y, size.x) : size);
        };
        const double door = 0.5 + 0.25 * random_.below(17);
        addPiece(-0.1, hasDoor ? door : 6.1, 0);
        if (!hasDoor)
            return;
        addPiece(door, door + 1, 2);
        addPiece(door + 1, 6.1, 0);
    }

    Random random_{7};
    std::vector<Node> nodes_{Project().root(), {.name = "all", .settings = Group{}, .parent = Id::Root}};
};

} // namespace tilth::test
