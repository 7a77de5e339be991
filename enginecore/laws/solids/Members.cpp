#include "laws/solids/Members.h"

#include "laws/Nearest.h"

#include <numbers>

namespace tilth {

namespace {

Member::Facets facetsOf(const Piece& piece) {
    std::vector<btVector3> points = piece.corners;
    constexpr int sides = 24;
    const std::vector<double> rises =
        piece.form == Piece::Ball ? std::vector<double>{-1e3, -3, -1.4, -0.7, -0.3, 0, 0.3, 0.7, 1.4, 3, 1e3}
                                  : std::vector<double>{-1, 1};
    btVector3 min;
    btVector3 max;
    piece.shape->getAabb(btTransform::getIdentity(), min, max);
    for (int side = 0; piece.form >= Piece::Ball && side < sides; ++side)
        for (const double rise : rises) {
            const double angle = side * 2 * std::numbers::pi / sides;
            points.push_back(piece.shape->localGetSupportingVertex(
                btVector3(std::cos(angle), rise, std::sin(angle)) / (max - min)));
        }
    Member::Facets facets;
    for (const glm::dmat3& corners : trianglesRound(points))
        if (const Vector normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            glm::length(normal) > 0) {
            facets.triangles.push_back(corners);
            facets.normals.push_back(glm::normalize(normal));
        }
    return facets;
}

Member memberFor(const Step& step, size_t row, const SolidShape& shape) {
    Member member{.body = step[Solid].body(row),
                  .thinnest = shape.thinnest,
                  .volume = shape.volume,
                  .inertia = fromBullet(shape.inertia),
                  .inBox = fromBullet(shape.inBox.getOrigin()),
                  .turnInBox = fromBullet(shape.inBox.getRotation()),
                  .friction = step[Solid].at(row, SolidFriction),
                  .bounce = step[Solid].at(row, SolidBounce)};
    if (shape.whole()->getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
        member.reach = shape.thinnest;
        return member;
    }
    for (const Piece& piece : shape.pieces)
        for (const glm::dmat3& corners : member.pieces.emplace_back(facetsOf(piece)).triangles) {
            member.facetVolume += glm::determinant(corners) / 6;
            for (int corner = 0; corner < 3; ++corner)
                member.reach = std::max(member.reach, glm::length(corners[corner]));
        }
    return member;
}

std::optional<Member::Gap> gapToFacets(const Member::Facets& facets, Vector point, double within) {
    Member::Gap gap{-INFINITY, {}};
    const auto heightOver = [&](size_t face) {
        return glm::dot(point - facets.triangles[face][0], facets.normals[face]);
    };
    for (size_t face = 0; face < facets.normals.size() && gap.width < within; ++face)
        if (const double height = heightOver(face); height > gap.width)
            gap = {height, facets.normals[face]};
    if (gap.width >= within || facets.normals.empty())
        return std::nullopt;
    if (gap.width < 1e-9)
        return gap;
    // Beside an edge, the planes are nearer than the solid is.
    gap.width = within;
    for (size_t face = 0; face < facets.normals.size(); ++face)
        if (const glm::dmat3& corners = facets.triangles[face]; heightOver(face) > 0)
            if (const Vector away =
                    point - corners * nearestShares(point, corners[0], corners[1], corners[2]);
                glm::length(away) < gap.width)
                gap = {glm::length(away), glm::normalize(away)};
    return gap.width < within ? std::optional(gap) : std::nullopt;
}

} // namespace

void Member::load(const Step& step) {
    const glm::dquat box = turnAt(step[Orientation], body);
    centre = step[Position].vector(body) + box * inBox;
    turn = box * turnInBox;
    velocity = step[Velocity].vector(body);
    turning = step[Turning].vector(body);
    lightness = step[Mass].at(body) > 0 ? 1 / step[Mass].at(body) : 0;
    const glm::dmat3 axes = glm::mat3_cast(turn);
    turnLightness = glm::dmat3(0);
    for (int axis = 0; axis < 3 && inertia[axis] > 0; ++axis)
        turnLightness += glm::outerProduct(axes[axis], axes[axis]) * (lightness / inertia[axis]);
    isPushed = false;
}

void Member::store(const Step& step) const {
    if (!isPushed)
        return;
    const glm::dquat box = turn * glm::conjugate(turnInBox);
    step[Position].set(body, centre - box * inBox);
    step[Velocity].set(body, velocity);
    step[Turning].set(body, turning);
    step[Orientation].set(body, {box.x, box.y, box.z});
    step[Orientation].at(body, 3) = box.w;
}

std::optional<Member::Gap> Member::gapTo(Vector point, double within) const {
    const double distance = glm::distance(point, centre);
    if (distance - reach >= within || volume == 0)
        return std::nullopt;
    if (pieces.empty())
        return Gap{distance - reach, distance > 0 ? (point - centre) / distance : Vector(0, 1, 0)};
    const Vector local = glm::conjugate(turn) * (point - centre);
    std::optional<Gap> nearest;
    for (const Facets& facets : pieces)
        if (const auto gap = gapToFacets(facets, local, nearest ? nearest->width : within))
            nearest = Gap{gap->width, turn * gap->normal};
    return nearest;
}

void Member::push(Vector point, Vector impulse, double ago) {
    const Vector spin = turnLightness * glm::cross(point - centre, impulse);
    velocity += impulse * lightness;
    turning += spin;
    move(impulse * (lightness * ago), spin * ago);
    isPushed = lightness > 0;
}

void Member::move(Vector shift, Vector angle) {
    centre += shift;
    if (const double size = glm::length(angle); size > 0)
        turn = glm::normalize(glm::angleAxis(size, angle / size) * turn);
}

bool Members::load(const Step& step) {
    const bool isNew = revision_ != step.revision;
    if (isNew) {
        revision_ = step.revision;
        all.clear();
        SolidShape::forEach(
            step, [&](size_t row, const SolidShape& shape) { all.push_back(memberFor(step, row, shape)); });
    }
    for (Member& member : all)
        member.load(step);
    return isNew;
}

void Members::store(const Step& step) const {
    for (const Member& member : all)
        member.store(step);
}

size_t Members::indexOf(const Step& step, size_t body) {
    const size_t index = std::ranges::find(all, body, &Member::body) - all.begin();
    if (index == all.size())
        all.emplace_back(Member{body}).load(step);
    return index;
}

} // namespace tilth
