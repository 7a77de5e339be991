#pragma once

#include "laws/solids/Solids.h"

namespace tilth {

/// Where one piece of a body touches the terrain and the fixed objects, whose triangles are asked of the
/// host. So bodies lie on the very triangles that are drawn.
///
/// Bullet would see each triangle alone and find one point a step, so that bodies would rock as they slide,
/// and trip on edges that a surface does not have.
class SceneryContacts {
public:
    SceneryContacts(btCollisionDispatcher& dispatcher, btRigidBody& body, const Piece& solid,
                    btRigidBody& fixed);
    SceneryContacts(const SceneryContacts&) = delete;
    SceneryContacts& operator=(const SceneryContacts&) = delete;
    ~SceneryContacts();

    /// `friction` scales that of all the scenery. It passes through the objects whose numbers are `ignored`.
    void update(const Step& step, double friction, const std::vector<double>& ignored);

private:
    struct Face {
        glm::dmat3 corners;
        Vector normal;
        double friction;
        double bounce;
        bool isGround;

        bool liesUnder(Vector point) const;
        double heightOf(Vector point) const { return glm::dot(point - corners[0], normal); }
    };

    Vector furthest(Vector way) const;
    /// Whether a plane keeps it from the piece's own box, which is far quicker to see than their distance.
    bool isClearOf(const Face& face) const;
    void touchFaces();
    void touchEdges(const Face& face);
    void add(bool isEdge, const Face& face, Vector onBody, Vector normal, double distance);
    void dropOld(btPersistentManifold& manifold) const;

    btCollisionDispatcher& dispatcher_;
    btRigidBody& body_;
    const Piece& solid_;
    btRigidBody& fixed_;
    btVector3 ownMin_;
    btVector3 ownMax_;
    /// Each holds four points. A round base needs more, and then gets more.
    std::vector<btPersistentManifold*> onFaces_;
    btPersistentManifold* onEdges_;
    std::vector<Face> faces_;
    int round_ = 0;
};

} // namespace tilth
