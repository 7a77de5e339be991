#include "evaluation/RoomProducts.h"

#include "base/Parallel.h"
#include "evaluation/GroundProducts.h"
#include "project/SceneGraph.h"
#include <ranges>
#include <utility>

namespace tilth {

namespace {

template <class T>
void addBytes(Hash& hash, const T& value) {
    hash.add({reinterpret_cast<const char*>(&value), sizeof value});
}

/// A room or a portal, in the world.
struct PlacedSpace {
    std::string name;
    TurnedBox box;
    double wall;
    bool isShut;

    Hash hash() const {
        Hash all = Hash().add(name).add(wall).add(isShut);
        addBytes(all, box);
        return all;
    }
};

struct WallObject : Object {
    Hash hash() const {
        Hash all = Hash().add(model->serial()).add(material && isSolid(0)).add(material != nullptr);
        addBytes(all, transform);
        return all;
    }
};

/// Takes a convex facet in the plane z = 0 out of others there.
void cutOut(std::vector<Facet>& pieces, const Facet& cover) {
    const double hand =
        std::copysign(1.0, glm::cross(cover[1] - cover[0], cover[2] - cover[0]).z +
                               glm::cross(cover[cover.size() - 2] - cover[0], cover.back() - cover[0]).z);
    std::vector<Facet> left;
    for (const Facet& piece : pieces) {
        std::vector<Facet> outside;
        Facet inside = piece;
        for (size_t corner = 0; corner < cover.size(); ++corner)
            if (const glm::dvec3 edge = cover[(corner + 1) % cover.size()] - cover[corner];
                glm::length(edge) > 1e-9) {
                const glm::dvec3 inward = glm::normalize(glm::dvec3(-edge.y, edge.x, 0)) * hand;
                const glm::dvec4 plane(
                    inward, 2e-5 - glm::dot(inward, cover[corner])); // Floats leave hairlines between walls.
                outside.push_back(clipped(inside, -plane));
                inside = clipped(inside, plane);
            }
        if (areaOf(inside) < 1e-12)
            left.push_back(piece);
        else
            std::ranges::copy_if(outside, std::back_inserter(left),
                                 [](const Facet& part) { return areaOf(part) > 1e-9; });
    }
    pieces = std::move(left);
}

/// In a frame whose z is across the side, and 0 on it.
std::vector<Box> holesIn(glm::dvec2 half, double wall, std::vector<Facet> covers) {
    constexpr size_t mostPieces = 2000;
    std::vector<Facet> pieces{
        {{-half.x, -half.y, 0}, {half.x, -half.y, 0}, {half.x, half.y, 0}, {-half.x, half.y, 0}}};
    for (Facet& cover : covers)
        for (glm::dvec3& corner : cover = clipped(clipped(cover, {0, 0, 1, wall}), {0, 0, -1, wall}))
            corner.z = 0;
    std::erase_if(covers, [](const Facet& cover) { return areaOf(cover) < 1e-5; });
    std::ranges::sort(covers, std::greater(), areaOf);
    for (const Facet& cover : covers)
        if (!pieces.empty() && pieces.size() < mostPieces)
            cutOut(pieces, cover);
    std::vector<Box> holes;
    for (const Facet& piece : pieces) {
        Box hole;
        for (const glm::dvec3& corner : piece)
            hole.add(glm::vec3(corner));
        const auto joins = [&](const Box& other) {
            const bool touches = other.grown(1e-3f).overlaps(hole);
            hole.add(touches ? other : Box{});
            return touches;
        };
        while (std::erase_if(holes, joins) > 0) {
        }
        holes.push_back(hole);
    }
    return holes;
}

bool standsOnGround(const PlacedSpace& room, const WallGap& gap, const Ground* ground) {
    constexpr int steps = 8;
    for (int index = 0; index < (steps + 1) * (steps + 1); ++index) {
        const glm::vec3 share =
            glm::vec3(glm::ivec3(index % (steps + 1), 0, index / (steps + 1))) / float(steps);
        const glm::dvec3 place = room.box.frame * glm::dvec4(glm::mix(gap.box.min, gap.box.max, share), 1);
        if (!ground || gap.axis != 1 || gap.box.min.y > 0 ||
            ground->heightAt(toMap(place)).value_or(-INFINITY) < place.y - room.wall)
            return false;
    }
    return true;
}

Interior::Opening openingFor(const Interior& interior, size_t room, const WallGap& gap) {
    const Interior::Space& own = interior.rooms[room];
    Box through = gap.box.grown(0.01f);
    through.min[gap.axis] -= float(own.wall);
    through.max[gap.axis] += float(own.wall);
    Interior::Opening opening;
    const Box bounds = OrientedBox(through, own.box.frame).bounds();
    for (size_t other = 0; other < interior.rooms.size(); ++other)
        if (interior.rooms[other].bounds.overlaps(bounds))
            opening.spaces.push_back(other);
    bool leadsOut = false;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 place = opening.corners[corner] =
            own.box.frame * glm::dvec4(through.corner(corner), 1);
        leadsOut = leadsOut || std::ranges::none_of(opening.spaces, [&](size_t other) {
                       return interior.rooms[other].box.holds(place, interior.rooms[other].wall);
                   });
    }
    if (leadsOut)
        opening.spaces.push_back(interior.rooms.size());
    return opening;
}

bool covers(const PlacedSpace& portal, const PlacedSpace& room, const WallGap& gap) {
    return std::ranges::all_of(std::array{gap.box.min, gap.box.max}, [&](glm::vec3 corner) {
        const glm::dvec3 local = glm::abs(portal.box.local(room.box.frame * glm::dvec4(corner, 1)));
        return glm::all(glm::lessThan(local, portal.box.half + glm::dvec3(0.02, 0.02, 2 * room.wall)));
    });
}

Result<Interior> buildInterior(const Build<Interior>& build, const std::vector<PlacedSpace>& rooms,
                               const std::vector<PlacedSpace>& portals, const std::vector<WallObject>& walls,
                               const Derived<Ground>& ground) {
    Interior interior;
    std::vector<TurnedBox> boxes;
    for (const PlacedSpace& room : rooms)
        interior.rooms.push_back({boxes.emplace_back(room.box), room.wall, room.box.bounds(room.wall)});
    interior.tree = BspTree(std::move(boxes));
    interior.openingsOf.resize(rooms.size() + 1);
    std::vector<Triangle> all;
    for (const WallObject& wall : walls)
        std::ranges::copy(solidTrianglesOf(wall), std::back_inserter(all));
    const WallTriangles triangles(std::move(all));
    std::vector<std::vector<WallGap>> gaps(rooms.size());
    TILTH_CHECK(parallelFor(int(rooms.size()), build.job, [&](int room) {
        gaps[room] = gapsIn(rooms[room].box, rooms[room].wall, triangles.near(interior.rooms[room].bounds));
    }));
    for (size_t room = 0; room < rooms.size(); ++room)
        for (bool isTold = false; const WallGap& gap : gaps[room]) {
            const auto portal = std::ranges::find_if(
                portals, [&](const PlacedSpace& each) { return covers(each, rooms[room], gap); });
            if (portal != portals.end() ? portal->isShut : standsOnGround(rooms[room], gap, ground.get()))
                continue;
            for (const size_t space : interior.openings.emplace_back(openingFor(interior, room, gap)).spaces)
                interior.openingsOf[space].push_back(interior.openings.size() - 1);
            if (const glm::dvec3 place = rooms[room].box.frame * glm::dvec4(gap.box.centre(), 1);
                portal == portals.end() && !std::exchange(isTold, true) && interior.warnings.size() < 20)
                interior.warnings.push_back(fmt::format("{} is open at {:.2f}, {:.2f}, {:.2f}, where it has "
                                                        "no portal; it is seen through all the same",
                                                        rooms[room].name, place.x, place.y, place.z));
        }
    for (const PlacedSpace& portal : portals)
        if (std::ranges::none_of(rooms, [&](const PlacedSpace& room) {
                return room.box.holds(portal.box.frame[3], room.wall) &&
                       !room.box.holds(portal.box.frame[3], -room.wall);
            }))
            interior.warnings.push_back(
                fmt::format("{} joins nothing, since it lies in no room's wall", portal.name));
    return interior;
}

} // namespace

glm::dvec3 sizeOfSpace(const Node& node) {
    const auto* portal = node.as<Portal>();
    return portal ? glm::dvec3(portal->width, portal->height, 0) : node.as<Room>()->size;
}

std::vector<Triangle> solidTrianglesOf(const Object& object) {
    const Mesh& mesh = object.model->mesh();
    std::vector<Triangle> triangles;
    for (size_t surface = 0; const auto& [first, count] : object.model->levels()[0].runs)
        for (size_t at = first, end = object.isSolid(surface++) ? first + count : first; at < end; at += 3)
            triangles.push_back(transformed({mesh.vertices[mesh.indices[at]].position,
                                             mesh.vertices[mesh.indices[at + 1]].position,
                                             mesh.vertices[mesh.indices[at + 2]].position},
                                            object.transform));
    return triangles;
}

WallTriangles::WallTriangles(std::vector<Triangle> all) : all_(std::move(all)) {
    for (const Triangle& triangle : all_) {
        Box box;
        for (const glm::dvec3& corner : triangle)
            box.add(glm::vec3(corner));
        tree_.items().push_back({box, std::uint32_t(tree_.items().size())});
    }
    tree_.build();
}

std::vector<Triangle> WallTriangles::near(const Box& place) const {
    std::vector<Triangle> found;
    tree_.query([&](const Box& box) { return box.overlaps(place); },
                [&](std::uint32_t index) { found.push_back(all_[index]); });
    return found;
}

std::vector<WallGap> gapsIn(const TurnedBox& room, double wall, std::span<const Triangle> triangles) {
    std::vector<WallGap> gaps;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const double level = side % 2 == 0 ? -room.half[axis] : room.half[axis];
        std::vector<Facet> covers;
        for (const Triangle& triangle : triangles) {
            Facet facet;
            for (const glm::dvec3& corner : triangle) {
                const glm::dvec3 own = room.local(corner);
                facet.emplace_back(own[(axis + 1) % 3], own[(axis + 2) % 3], own[axis] - level);
            }
            if (std::min({facet[0].z, facet[1].z, facet[2].z}) < wall &&
                std::max({facet[0].z, facet[1].z, facet[2].z}) > -wall)
                covers.push_back(std::move(facet));
        }
        for (const Box& hole :
             holesIn({room.half[(axis + 1) % 3], room.half[(axis + 2) % 3]}, wall, std::move(covers))) {
            WallGap& gap = gaps.emplace_back(axis);
            for (const glm::vec3& corner : {hole.min, hole.max}) {
                glm::vec3 own{};
                std::tie(own[(axis + 1) % 3], own[(axis + 2) % 3], own[axis]) =
                    std::tuple(corner.x, corner.y, float(level));
                gap.box.add(own);
            }
        }
    }
    return gaps;
}

Result<Derived<Interior>> interiorOf(const Query& query, const SceneInstances& instances) {
    const Project& project = instances.project();
    std::array<std::vector<PlacedSpace>, 2> spaces;
    for (const Kind* kind : {&Room::kind(), &Portal::kind()})
        for (const Node* node : project.all(*kind)) {
            const WorldPlacement inWorld = worldPlacementOf(project, node->id);
            const auto* portal = node->as<Portal>();
            if (!inWorld.hidden)
                spaces[portal ? 1 : 0].push_back(
                    {node->name,
                     {rigidPartOf(inWorld.toWorld),
                      sizeOfSpace(*node) * glm::abs(glm::dvec3(stanceOf(inWorld.toWorld).scale)) / 2.0},
                     portal ? 0 : node->as<Room>()->wall,
                     portal && portal->isShut});
        }
    if (spaces[0].empty() && spaces[1].empty())
        return Derived<Interior>{};
    DrawList fixed;
    instances.addFixed(fixed, false);
    std::vector<const Object*> near;
    for (const PlacedSpace& room : spaces[0]) {
        const Box bounds = room.box.bounds(room.wall);
        // What lies well inside is furniture, and so is a small thing on the floor or against a wall.
        const auto isInWall = [&](const Box& box) {
            return box.overlaps(bounds) && std::ranges::any_of(std::views::iota(0, 8), [&](int corner) {
                       return !room.box.holds(box.corner(corner), isTrinket(box) ? 0.01 : -room.wall);
                   });
        };
        std::ranges::copy(fixed.select({}, isInWall, false), std::back_inserter(near));
    }
    std::ranges::sort(near, {}, [](const Object* object) { return std::pair(object->owner, object); });
    near.erase(std::unique(near.begin(), near.end()), near.end());
    std::vector<WallObject> walls(near.size());
    std::ranges::transform(near, walls.begin(), [](const Object* object) { return WallObject{*object}; });
    TILTH_TRY(const auto ground, groundOf(query));
    return query.derive({query.onGrid("interior")}, buildInterior, spaces[0], spaces[1], walls, ground);
}

} // namespace tilth
