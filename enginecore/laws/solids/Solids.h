#pragma once

#include "laws/Law.h"

#include <btBulletDynamicsCommon.h>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <memory>
#include <vector>

namespace tilth {

inline btVector3 toBullet(Vector vector) {
    return {vector.x, vector.y, vector.z};
}
inline Vector fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// The first needs of every law that meets solids.
enum { Mass, Position, Velocity, Force, Orientation, Turning, Solid, HullPoint, PiecePoint, AfterSolids };
/// Of a solid's row.
enum { SolidForm, SolidSize, SolidFriction = 4, SolidBounce };

template <class... More>
constexpr auto solidNeedsAnd(bool requiresSolids, More... more) {
    return std::array{reads("mass", 1),
                      changes("position", 3),
                      changes("velocity", 3),
                      sumsForce,
                      changes("orientation", 4),
                      changes("angular-velocity", 3),
                      (requiresSolids ? reads : mayRead)("solid", 6, TilthSparse),
                      mayRead("hull-point", 3, TilthSparse),
                      mayRead("piece-point", 4, TilthSparse),
                      more...};
}

inline glm::dquat turnAt(const Columns& columns, size_t row, int first = 0) {
    return glm::normalize(glm::dquat(columns.at(row, first + 3), columns.vector(row, first)));
}
inline btTransform toBullet(Vector place, glm::dquat turn) {
    return btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), toBullet(place));
}
inline glm::dquat fromBullet(const btQuaternion& turn) {
    return {turn.w(), turn.x(), turn.y(), turn.z()};
}

/// Of their convex hull, anticlockwise from outside.
std::vector<glm::dmat3> trianglesRound(const std::vector<btVector3>& points);

/// A convex part of a body, in the body's frame.
struct Piece {
    enum Form { Hull, Cuboid, Ball, Cylinder, Cone };

    Form form;
    std::unique_ptr<btConvexShape> shape;
    std::vector<btVector3> corners; ///< That it can stand on. Round rims have some too.
    btVector3 middle{0, 0, 0};
    double thinnest = 0; ///< Half of its least side.
};

/// A body of even density, about its centre of mass and along its principal axes.
struct SolidShape {
    using Clouds = std::map<int, std::vector<btVector3>>;

    std::vector<Piece> pieces;
    btTransform inBox = btTransform::getIdentity(); ///< From its own frame to that of its box's middle.
    btVector3 inertia;                              ///< Of each kilogram.
    double volume = 0;
    double thinnest; ///< Half of its least side.

    /// With `clouds`, each piece wraps one of them.
    SolidShape(int kind, Vector size, const Clouds& clouds);
    /// Calls `visit(row, shape)` for each row of the solids.
    template <class Visit>
    static void forEach(const Step& step, Visit visit) {
        std::map<size_t, Clouds> clouds;
        for (size_t row = 0; row < step[HullPoint].rows(); ++row)
            clouds[step[HullPoint].body(row)][0].push_back(toBullet(step[HullPoint].vector(row)));
        for (size_t row = 0; row < step[PiecePoint].rows(); ++row) {
            Clouds& own = clouds[step[PiecePoint].body(row)];
            own.erase(0); // The hull is only for laws that know no pieces.
            own[1 + int(step[PiecePoint].at(row, 3))].push_back(toBullet(step[PiecePoint].vector(row)));
        }
        for (size_t row = 0; row < step[Solid].rows(); ++row)
            visit(row, SolidShape(int(step[Solid].at(row, SolidForm)), step[Solid].vector(row, SolidSize),
                                  clouds[step[Solid].body(row)]));
    }

    btCollisionShape* whole() const {
        return compound_ ? static_cast<btCollisionShape*>(compound_.get()) : pieces[0].shape.get();
    }

private:
    bool wrap(const Clouds& clouds);

    std::unique_ptr<btCompoundShape> compound_;
};

} // namespace tilth
