#pragma once

#include "laws/Law.h"

#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

namespace tilth {

inline btVector3 toBullet(Vector vector) {
    return {vector.x, vector.y, vector.z};
}
inline Vector fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// A convex body of even density, about its centre of mass and along its principal axes.
struct SolidShape {
    enum Form { Hull, Cuboid, Ball, Cylinder, Cone };

    Form form;
    std::unique_ptr<btConvexShape> shape;
    btTransform inBox = btTransform::getIdentity(); ///< From its own frame to that of its box's middle.
    btVector3 inertia;                              ///< Of each kilogram.
    std::vector<btVector3> corners;                 ///< That it can stand on. Round rims have some too.
    double thinnest;                                ///< Half of its least side.

    SolidShape(int kind, Vector size, const std::vector<btVector3>& points);

private:
    bool wrap(const std::vector<btVector3>& points);
};

} // namespace tilth
