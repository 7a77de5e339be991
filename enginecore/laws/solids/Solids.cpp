#include "laws/solids/Solids.h"

#include <LinearMath/btConvexHullComputer.h>
#include <numbers>

namespace tilth {
namespace {

/// An ellipsoid, or a cylinder or cone on an ellipse. Bullet's own are all circular, and its cone is not
/// centred on its mass.
class RoundShape : public btConvexInternalShape {
public:
    RoundShape(Piece::Form form, const btVector3& half) : form_(form) {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
        m_collisionMargin = std::min(0.002, 0.02 * half[half.minAxis()]);
        half_ = half - btVector3(1, 1, 1) * m_collisionMargin;
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3& way) const override {
        const btVector3 scaled = way * half_;
        if (form_ == Piece::Ball)
            return btVector3(scaled).safeNormalize() * half_;
        const btVector3 rim = btVector3(scaled.x(), 0, scaled.z()).safeNormalize() * half_;
        if (form_ == Piece::Cylinder)
            return rim + btVector3(0, std::copysign(half_.y(), way.y()), 0);
        const btVector3 base = rim - btVector3(0, half_.y() / 2 - m_collisionMargin / 2, 0);
        const btVector3 tip(0, 1.5 * half_.y() + m_collisionMargin / 2, 0);
        return tip.dot(way) > base.dot(way) ? tip : base;
    }
    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* ways, btVector3* vertices,
                                                           int count) const override {
        for (int index = 0; index < count; ++index)
            vertices[index] = localGetSupportingVertexWithoutMargin(ways[index]);
    }
    void calculateLocalInertia(btScalar, btVector3& inertia) const override { inertia.setZero(); }
    const char* getName() const override { return "Round"; }

private:
    Piece::Form form_;
    btVector3 half_;
};

/// From the mean square along each axis.
btVector3 inertiaFrom(const btVector3& squares) {
    return {squares.y() + squares.z(), squares.x() + squares.z(), squares.x() + squares.y()};
}

} // namespace

std::vector<glm::dmat3> trianglesRound(const std::vector<btVector3>& points) {
    btConvexHullComputer hull;
    hull.compute(points[0].m_floats, sizeof(btVector3), int(points.size()), 0, 0);
    std::vector<glm::dmat3> triangles;
    for (int face = 0; face < hull.faces.size(); ++face) {
        const btConvexHullComputer::Edge* start = &hull.edges[hull.faces[face]];
        for (const auto* edge = start->getNextEdgeOfFace(); edge != start; edge = edge->getNextEdgeOfFace())
            if (edge->getTargetVertex() != start->getSourceVertex())
                triangles.emplace_back(fromBullet(hull.vertices[start->getSourceVertex()]),
                                       fromBullet(hull.vertices[edge->getSourceVertex()]),
                                       fromBullet(hull.vertices[edge->getTargetVertex()]));
    }
    return triangles;
}

SolidShape::SolidShape(int kind, Vector size, const Clouds& clouds) {
    using enum Piece::Form;
    const btVector3 half = toBullet(glm::max(size, 1e-3) / 2.0);
    thinnest = half[half.minAxis()];
    if (kind <= Hull && wrap(clouds))
        return;
    Piece& piece = pieces.emplace_back(
        Piece{.form = Piece::Form(std::clamp(kind, int(Cuboid), int(Cone))), .thinnest = thinnest});
    const Piece::Form form = piece.form;
    std::unique_ptr<btConvexShape>& shape = piece.shape;
    std::vector<btVector3>& corners = piece.corners;
    constexpr double pi = std::numbers::pi;
    volume = half.x() * half.y() * half.z() * std::array{8.0, 4 * pi / 3, 2 * pi, 2 * pi / 3}[form - Cuboid];
    if (form == Cuboid) {
        shape = std::make_unique<btBoxShape>(half);
        inertia = inertiaFrom(half * half / 3);
        for (int corner = 0; corner < 8; ++corner)
            corners.push_back(half *
                              btVector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
        return;
    }
    if (form == Ball && half[half.maxAxis()] < thinnest * (1 + 1e-6))
        shape = std::make_unique<btSphereShape>(thinnest);
    else
        shape = std::make_unique<RoundShape>(form, half);
    inertia = inertiaFrom(half * half *
                          (form == Ball       ? btVector3(0.2, 0.2, 0.2)
                           : form == Cylinder ? btVector3(0.25, 1.0 / 3, 0.25)
                                              : btVector3(0.15, 0.15, 0.15)));
    if (form == Cone) {
        inBox.setOrigin({0, -half.y() / 2, 0});
        corners.emplace_back(0, 1.5 * half.y(), 0);
    }
    for (int step = 0; form != Ball && step < 8; ++step) {
        const btVector3 rim =
            half * btVector3(std::cos(step * std::numbers::pi / 4), form == Cone ? -0.5 : -1,
                             std::sin(step * std::numbers::pi / 4));
        corners.push_back(rim);
        if (form == Cylinder)
            corners.push_back(rim * btVector3(1, -1, 1));
    }
}

bool SolidShape::wrap(const Clouds& clouds) {
    // Over the tetrahedra between the middle and each triangle.
    Vector first(0);
    glm::dmat3 second(0);
    for (const auto& [number, points] : clouds)
        for (const glm::dmat3& corners : trianglesRound(points)) {
            const Vector sum = corners * Vector(1);
            const double part = glm::determinant(corners) / 6;
            volume += part;
            first += part * sum / 4.0;
            for (const Vector each : {corners[0], corners[1], corners[2], sum})
                second += glm::outerProduct(each, each) * (part / 20);
        }
    if (std::abs(volume) < 1e-3 * thinnest * thinnest * thinnest)
        return false; // It is flat, so its box must do.
    const Vector centre = first / volume;
    second = second / volume - glm::outerProduct(centre, centre);
    btMatrix3x3 squares(toBullet(second[0]), toBullet(second[1]), toBullet(second[2]));
    squares.diagonalize(inBox.getBasis(), 1e-9, 50);
    inBox.setOrigin(toBullet(centre));
    inertia = inertiaFrom({squares[0][0], squares[1][1], squares[2][2]});
    if (clouds.size() > 1)
        compound_ = std::make_unique<btCompoundShape>();
    for (const auto& [number, points] : clouds) {
        Piece& piece = pieces.emplace_back(Piece{.form = Piece::Hull, .thinnest = thinnest});
        for (const btVector3& point : points)
            piece.corners.push_back(inBox.invXform(point));
        auto wrapped = std::make_unique<btConvexHullShape>(piece.corners[0].m_floats, int(points.size()));
        wrapped->setMargin(0.002); // It lies outside the points.
        wrapped->recalcLocalAabb();
        piece.shape = std::move(wrapped);
        if (!compound_)
            continue;
        compound_->addChildShape(btTransform::getIdentity(), piece.shape.get());
        btVector3 min;
        btVector3 max;
        piece.shape->getAabb(btTransform::getIdentity(), min, max);
        piece.middle = (min + max) / 2;
        piece.thinnest = std::max((max - min)[(max - min).minAxis()] / 2, thinnest / 4);
    }
    return true;
}

} // namespace tilth
