#include "operations/RoomFinding.h"

#include "evaluation/EntityShapes.h"
#include "evaluation/RoomProducts.h"
#include "project/Animation.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/SceneGraph.h"

namespace tilth {

namespace {

struct WallFacet {
    int axis;
    Facet facet;
};

/// A BSP tree of the walls: each cell is cut by the plane that is most covered, for as long as one is a wall.
void addCells(const Box& cell, const std::vector<WallFacet>& walls, std::vector<Box>& cells) {
    const glm::vec3 size = cell.size();
    if (std::min(size.x, size.z) < 0.8f || size.y < 1.7f)
        return;
    std::map<std::pair<int, long>, std::pair<double, double>> planes; // How much each has, and where it lies.
    for (const auto& [axis, facet] : walls)
        if (const double at = facet[0][axis]; at > cell.min[axis] + 0.01 && at < cell.max[axis] - 0.01) {
            auto& [share, place] = planes[{axis, std::lround(at * 200)}];
            share += areaOf(facet) * size[axis] / (size.x * size.y * size.z);
            place = at;
        }
    const auto best =
        std::ranges::max_element(planes, {}, [](const auto& plane) { return plane.second.first; });
    if (best == planes.end() || best->second.first < 0.35) {
        cells.push_back(cell);
        return;
    }
    const int axis = best->first.first;
    for (const double side : {-1, 1}) {
        Box part = cell;
        (side > 0 ? part.min : part.max)[axis] = float(best->second.second);
        glm::dvec4 plane(0, 0, 0, -side * best->second.second);
        plane[axis] = side;
        std::vector<WallFacet> own;
        for (const WallFacet& wall : walls)
            if (Facet kept = clipped(wall.facet, plane); kept.size() > 2)
                own.push_back({wall.axis, std::move(kept)});
        addCells(part, own, cells);
    }
}

/// With a floor, a ceiling and most of its walls.
bool isEnclosed(const Box& cell, const std::vector<WallGap>& gaps) {
    const glm::vec3 size = cell.size();
    float open = 0;
    for (const auto& [axis, box] : gaps) {
        const float share =
            box.size()[(axis + 1) % 3] * box.size()[(axis + 2) % 3] * size[axis] / (size.x * size.y * size.z);
        open += axis != 1 ? share : box.min.y > 0 ? 3 * share : 0;
    }
    return open < 1.9f;
}

} // namespace

Result<Project> suggestRooms(const Query& query, Id building) {
    Project project = query.project;
    const std::string name = project.find(building)->name;
    TILTH_CHECK(checkPlace(project, Room::kind(), building));
    TILTH_TRY(const auto instances, instancesOf(query));
    const glm::dmat4 toWorld = worldPlacementOf(project, building).toWorld;
    const glm::dmat4 inward = glm::inverse(rigidPartOf(toWorld));
    const glm::dvec3 scale = stanceOf(toWorld).scale;
    std::vector<Triangle> triangles;
    std::vector<WallFacet> walls;
    Box whole;
    forEachShape(*instances, project, building, [&](const Object& object) {
        for (const Triangle& inWorld :
             isMoved(project, *project.find(object.owner)) ||
                     isTrinket(OrientedBox(object.model->tree()->bounds(), object.transform).bounds())
                 ? std::vector<Triangle>()
                 : solidTrianglesOf(object)) {
            const auto& [a, b, c] = triangles.emplace_back(transformed(inWorld, inward));
            const glm::dvec3 normal = glm::abs(glm::normalize(glm::cross(b - a, c - a)));
            for (int axis = 0; axis < 3; ++axis) {
                whole.add(glm::vec3(triangles.back()[axis]));
                if (normal[axis] > 0.9999)
                    walls.push_back({axis, {a, b, c}});
            }
        }
    });
    const WallTriangles solid(std::move(triangles));
    std::vector<Box> cells;
    addCells(whole, walls, cells);
    for (const Node* child : query.project.children(building))
        if (child->as<Room>() || child->as<Portal>())
            project.erase(child->id);
    const auto rounded = [&](glm::dvec3 metres) { return glm::round(metres / scale * 1e4) / 1e4 + 0.0; };
    const auto add = [&](std::string_view kind, Settings settings) {
        return addNode(
            project, {.name = freeName(project, kind), .settings = std::move(settings), .parent = building});
    };
    std::vector<Box> doors;
    const size_t before = project.size();
    for (const Box& cell : cells) {
        TILTH_CHECK(query.job.proceed());
        const std::vector<WallGap> gaps =
            gapsIn({glm::translate(glm::dmat4(1), glm::dvec3(cell.centre())), cell.size() / 2.0f},
                   Room{}.wall, solid.near(cell.grown(float(Room{}.wall))));
        if (!isEnclosed(cell, gaps))
            continue;
        TILTH_TRY(project, add("room", Room{{rounded(cell.centre())}, glm::abs(rounded(cell.size()))}));
        for (const auto& [axis, box] : gaps) {
            const Box door{box.min + cell.centre(), box.max + cell.centre()};
            const auto isSame = [&](const Box& other) {
                return glm::distance(other.min, door.min) < Room{}.wall &&
                       glm::distance(other.size(), door.size()) < 0.02;
            };
            if (std::ranges::any_of(doors, isSame) ||
                (axis == 1 && box.min.y < 0 && box.size().x > 0.9f * cell.size().x))
                continue;
            const glm::dvec3 size = glm::max(glm::abs(rounded(doors.emplace_back(door).size())), 0.01);
            TILTH_TRY(project, add("portal", Portal{{rounded(door.centre()),
                                                     {axis == 1 ? 90 : 0, axis == 0 ? 90 : 0, 0}},
                                                    axis == 0 ? size.z : size.x,
                                                    axis == 1 ? size.z : size.y}));
        }
    }
    if (project.size() == before)
        return fail("no room was found in {}; one needs a ceiling at least 1.7 m up, and walls that run "
                    "along the building's own axes",
                    name);
    return project;
}

} // namespace tilth
