#include "laws/rigid/SceneryContacts.h"

#include "laws/Nearest.h"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <span>

namespace tilth {
namespace {

/// Bullet takes any gap, divided by the step, off a bounce, so a contact begins only this near.
constexpr double contactReach = 2e-4;
/// Normals that differ by less are one, as heights have only seven digits.
constexpr double leastBend = 2e-4;

} // namespace

SceneryContacts::SceneryContacts(btCollisionDispatcher& dispatcher, btRigidBody& body, const Piece& solid,
                                 btRigidBody& fixed)
    : dispatcher_(dispatcher),
      body_(body),
      solid_(solid),
      fixed_(fixed),

      onEdges_(dispatcher.getNewManifold(&body, &fixed)) {
    solid.shape->getAabb(btTransform::getIdentity(), ownMin_, ownMax_);
}

SceneryContacts::~SceneryContacts() {
    for (btPersistentManifold* manifold : onFaces_)
        dispatcher_.releaseManifold(manifold);
    dispatcher_.releaseManifold(onEdges_);
}

bool SceneryContacts::Face::liesUnder(Vector point) const {
    for (int from = 0; from < 3; ++from)
        if (const Vector edge = corners[(from + 1) % 3] - corners[from];
            glm::dot(glm::cross(edge, point - corners[from]), normal) < -1e-6 * glm::length(edge))
            return false;
    return true;
}

Vector SceneryContacts::furthest(Vector way) const {
    const btTransform& place = body_.getWorldTransform();
    return fromBullet(place * solid_.shape->localGetSupportingVertex(toBullet(way) * place.getBasis()));
}

void SceneryContacts::update(const Step& step, double friction, const std::vector<double>& ignored) {
    btVector3 min;
    btVector3 max;
    solid_.shape->getAabb(body_.getWorldTransform(), min, max);
    faces_.clear();
    const auto gather = [&](Vector a, Vector b, Vector c, Vector about, bool isGround) {
        Face face{{a, b, c}, glm::normalize(glm::cross(b - a, c - a)), friction * about.x, about.y, isGround};
        if (!std::isnan(face.normal.x) && (isGround || std::ranges::count(ignored, about.z) == 0))
            faces_.push_back(face);
    };
    step.triangles(true, fromBullet(min) - 0.01, fromBullet(max) + 0.01,
                   [&](Vector a, Vector b, Vector c) { gather(a, b, c, Vector(1), true); });
    step.surfaces(fromBullet(min) - 0.01, fromBullet(max) + 0.01,
                  [&](Vector a, Vector b, Vector c, Vector about) { gather(a, b, c, about, false); });

    ++round_;
    touchFaces();
    const bool isPlane = std::ranges::all_of(faces_, [&](const Face& face) {
        return face.isGround && glm::distance(face.normal, faces_[0].normal) < leastBend;
    });
    for (size_t index = 0; !isPlane && index < faces_.size(); ++index)
        touchEdges(faces_[index]);
    for (btPersistentManifold* manifold : onFaces_)
        dropOld(*manifold);
    // An edge gives one point a step, so those of earlier steps are kept while they hold.
    if (isPlane || solid_.form == Piece::Ball)
        dropOld(*onEdges_);
    onEdges_->refreshContactPoints(body_.getWorldTransform(), fixed_.getWorldTransform());
}

void SceneryContacts::dropOld(btPersistentManifold& manifold) const {
    for (int index = manifold.getNumContacts(); index-- > 0;)
        if (manifold.getContactPoint(index).m_index0 != round_)
            manifold.removeContactPoint(index);
}

void SceneryContacts::touchFaces() {
    const btTransform& place = body_.getWorldTransform();
    const Vector centre = fromBullet(place * solid_.middle);
    const auto isFacing = [&](const Face& face) { return face.isGround || face.heightOf(centre) > 0; };
    const double margin = solid_.form == Piece::Hull ? solid_.shape->getMargin() : 0;
    // A point within a solid leaves by the nearest face.
    const auto touch = [&](Vector point, std::span<const Face> faces) {
        const Face* nearest = nullptr;
        double height = -INFINITY;
        for (const Face& face : faces)
            if (const double own = face.heightOf(point) - margin;
                own < contactReach && own > height && (face.isGround || own > -2 * solid_.thinnest) &&
                isFacing(face) && face.liesUnder(point))
                std::tie(nearest, height) = std::pair(&face, own);
        if (nearest)
            add(false, *nearest, point - margin * nearest->normal, nearest->normal, height);
    };
    for (const btVector3& corner : solid_.corners)
        touch(fromBullet(place * corner), faces_);
    if (solid_.form < Piece::Ball)
        return;
    // A cylinder on its side lies on both rims.
    const Vector axis =
        solid_.form == Piece::Ball ? Vector(0) : 1e-3 * fromBullet(place.getBasis().getColumn(1));
    for (const Face& face : faces_)
        for (int side = solid_.form == Piece::Ball ? 1 : -1; side <= 1; side += 2)
            touch(furthest(double(side) * axis - face.normal), {&face, 1});
}

bool SceneryContacts::isClearOf(const Face& face) const {
    const Vector half = fromBullet(ownMax_ - ownMin_) / 2.0 + contactReach;
    glm::dmat3 corners;
    for (int corner = 0; corner < 3; ++corner)
        corners[corner] = fromBullet(body_.getWorldTransform().invXform(toBullet(face.corners[corner])) -
                                     (ownMin_ + ownMax_) / 2);
    const auto parts = [&](Vector way) {
        const Vector along = way * corners;
        const double reach = glm::dot(glm::abs(way), half);
        return std::min({along.x, along.y, along.z}) > reach ||
               std::max({along.x, along.y, along.z}) < -reach;
    };
    const glm::dmat3 axes(1);
    for (int pair = 0; pair < 12; ++pair)
        if (parts(pair < 3 ? axes[pair]
                           : glm::cross(axes[pair % 3], corners[pair / 3 % 3] - corners[pair / 3 - 1])))
            return true;
    return false;
}

void SceneryContacts::touchEdges(const Face& face) {
    const Vector lowest = furthest(-face.normal);
    // A corner that rests on the ground has its point already, and a ridge gets one from the face beyond.
    const bool restsOnCorner = face.isGround && solid_.form < Piece::Ball && face.liesUnder(lowest);
    if (face.heightOf(lowest) > contactReach || restsOnCorner || isClearOf(face))
        return;
    // About the body, to keep the digits.
    const btTransform& place = body_.getWorldTransform();
    const Vector centre = fromBullet(place.getOrigin());
    btTriangleShape triangle(toBullet(face.corners[0] - centre), toBullet(face.corners[1] - centre),
                             toBullet(face.corners[2] - centre));
    triangle.setMargin(0);
    btVoronoiSimplexSolver simplex;
    simplex.setEqualVertexThreshold(1e-12);
    btGjkEpaPenetrationDepthSolver depth;
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = btTransform(place.getBasis());
    input.m_transformB.setIdentity();
    btPointCollector found;
    btGjkPairDetector(solid_.shape.get(), &triangle, &simplex, &depth)
        .getClosestPoints(input, found, nullptr);
    if (!found.m_hasResult || found.m_distance > contactReach)
        return;
    const Vector normal = fromBullet(found.m_normalOnBInWorld);
    const Vector onFace = centre + fromBullet(found.m_pointInWorld);
    const Vector onBody = onFace + normal * found.m_distance;
    if (face.isGround && glm::dot(normal, face.normal) <= 0)
        return;
    // It is a true contact if nothing around the point rises above it.
    bool isTrue = true;
    bool isRidge = false;
    for (size_t index = 0;
         index < faces_.size() && std::abs(glm::dot(normal, face.normal)) < 1 - leastBend * leastBend;
         ++index)
        if (const Face& other = faces_[index];
            std::abs(other.heightOf(onFace)) < 1e-5 &&
            glm::distance(other.corners *
                              nearestShares(onFace, other.corners[0], other.corners[1], other.corners[2]),
                          onFace) < 1e-5)
            for (int corner = 0; corner < 3; ++corner) {
                const Vector way = other.corners[corner] - onFace;
                isTrue = isTrue && glm::dot(way, normal) < leastBend * glm::length(way) + 1e-5;
                isRidge = isRidge || glm::dot(way, face.normal) < -leastBend * glm::length(way) - 1e-5;
            }
    // The faces have a smooth body's point already.
    const bool isKnown =
        solid_.form == Piece::Ball && glm::dot(normal, face.normal) > 0.99 && face.liesUnder(lowest);
    if (isTrue && !isKnown)
        add(true, face, onBody, normal, found.m_distance);
    else if (!isTrue && isRidge && solid_.form != Piece::Ball &&
             face.heightOf(fromBullet(place * solid_.middle)) > 0 && glm::dot(normal, face.normal) > 0.5)
        add(true, face, onBody, face.normal, face.heightOf(onBody));
}

void SceneryContacts::add(bool isEdge, const Face& face, Vector onBody, Vector normal, double distance) {
    const btVector3 onFace = toBullet(onBody - normal * distance);
    btManifoldPoint point(body_.getWorldTransform().invXform(toBullet(onBody)), onFace, toBullet(normal),
                          distance);
    point.m_positionWorldOnA = toBullet(onBody);
    point.m_positionWorldOnB = onFace;
    point.m_combinedFriction = std::min(body_.getFriction() * face.friction, 10.0);
    point.m_combinedRestitution = body_.getRestitution() * face.bounce;
    point.m_index0 = round_;
    constexpr size_t mostManifolds = 4;
    auto home = std::ranges::find_if(
        onFaces_, [&](const btPersistentManifold* each) { return each->getCacheEntry(point) >= 0; });
    if (home == onFaces_.end())
        home = std::ranges::find_if(onFaces_, [](const btPersistentManifold* each) {
            return each->getNumContacts() < MANIFOLD_CACHE_SIZE;
        });
    if (!isEdge && home == onFaces_.end())
        home = onFaces_.size() < mostManifolds
                   ? onFaces_.insert(home, dispatcher_.getNewManifold(&body_, &fixed_))
                   : home - 1;
    btPersistentManifold& manifold = isEdge ? *onEdges_ : **home;
    const int known = manifold.getCacheEntry(point);
    if (known < 0)
        manifold.addManifoldPoint(point);
    else if (const btManifoldPoint& old = manifold.getContactPoint(known);
             old.m_index0 != round_ || distance < old.m_distance1)
        manifold.replaceContactPoint(point, known);
}

} // namespace tilth
