#pragma once

#include "laws/solids/Solids.h"

#include <optional>

namespace tilth {

/// A solid or a point mass, as laws other than the rigid one meet it and push it.
struct Member {
    struct Facets {
        std::vector<glm::dmat3> triangles;
        std::vector<Vector> normals;
    };
    struct Gap {
        double width;  ///< Below 0 inside.
        Vector normal; ///< Outwards.
    };

    size_t body;
    // In its own frame, which is that of a SolidShape.
    std::vector<Facets> pieces; ///< None for a sphere or a point.
    double reach = 0;
    double thinnest = 0;
    double volume = 0;
    double facetVolume = 0; ///< Less, if it is round.
    Vector inertia{0};      ///< Of each kilogram.
    Vector inBox{0};
    glm::dquat turnInBox{1, 0, 0, 0};
    double friction = 0;
    double bounce = 0;

    // In the world.
    Vector centre{0};
    glm::dquat turn{1, 0, 0, 0};
    Vector velocity{0};
    Vector turning{0};
    double lightness = 0;        ///< 1 / mass, or 0.
    glm::dmat3 turnLightness{0}; ///< Likewise of its inertia.
    bool isPushed = false;

    void load(const Step& step);
    /// Only if it was pushed.
    void store(const Step& step) const;

    /// To the nearest of its surface, if that is narrower than `within`.
    std::optional<Gap> gapTo(Vector point, double within) const;
    Vector velocityAt(Vector point) const { return velocity + glm::cross(turning, point - centre); }
    double lightnessAt(Vector point, Vector way) const {
        const Vector lever = glm::cross(point - centre, way);
        return lightness + glm::dot(lever, turnLightness * lever);
    }
    void drift(double seconds) { move(velocity * seconds, turning * seconds); }
    /// An impulse that acted so many seconds ago, and so has moved it too.
    void push(Vector point, Vector impulse, double ago);

private:
    void move(Vector shift, Vector angle);
};

/// Every solid of a run. Their shapes are kept until bodies come or go.
class Members {
public:
    std::vector<Member> all;

    /// True if they were made afresh.
    bool load(const Step& step);
    void store(const Step& step) const;
    /// Its place in `all`. A body that is no solid is added as a point.
    size_t indexOf(const Step& step, size_t body);

private:
    std::uint64_t revision_ = 0;
};

} // namespace tilth
