#include "laws/rigid/SceneryShape.h"

#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace tilth {

namespace {

enum { Mass, Position, Velocity, Force, Orientation, Turning, Solid, HullPoint, Joint };
enum { Form, SizeX, Grip = 4, Bounce };
enum { Hull, Cuboid, Ball, Cylinder, Cone };
enum { JointType, Anchor, Axis = 4 };
enum { BallJoint, Hinge, Slider, Weld };

std::unique_ptr<btConvexShape> makeShape(int form, Vector size, const std::vector<btVector3>& points) {
    const btVector3 half = toBullet(glm::max(size, 1e-3) / 2.0);
    constexpr btScalar outerMargin = 0.002f; // Cones and hulls carry theirs outside themselves.
    if (form == Ball)
        return std::make_unique<btSphereShape>(half[half.maxAxis()]);
    if (form == Cylinder)
        return std::make_unique<btCylinderShape>(half);
    if (form == Cone) {
        auto cone = std::make_unique<btConeShape>(half.x(), 2 * half.y());
        cone->setMargin(outerMargin);
        return cone;
    }
    if (form != Hull || points.empty())
        return std::make_unique<btBoxShape>(half);
    auto hull = std::make_unique<btConvexHullShape>(points[0], int(points.size()));
    hull->setMargin(outerMargin);
    hull->recalcLocalAabb(); // Its inertia comes from that box, which still has the default margin of 4 cm.
    return hull;
}

struct BodyState {
    Vector position;
    Vector velocity;
    Vector turning;
    glm::dvec4 orientation;

    static BodyState of(const Step& step, size_t index) {
        return {step[Position].vector(index),
                step[Velocity].vector(index),
                step[Turning].vector(index),
                {step[Orientation].vector(index), step[Orientation].at(index, 3)}};
    }
    bool operator==(const BodyState&) const = default;
};

/// Debian's Bullet keeps counters and callbacks in globals, so worlds take turns. The program that loaded
/// this law may have a callback of its own.
class BulletTurn {
public:
    BulletTurn() = default;
    ~BulletTurn() { gContactAddedCallback = before_; }

private:
    static inline std::mutex mutex;
    std::scoped_lock<std::mutex> lock_{mutex};
    ContactAddedCallback before_ = std::exchange(gContactAddedCallback, SceneryShape::smoothContact);
};

/// Bullet's copy of the bodies. It is made afresh when any come or go, or change their mass.
class Bodies {
public:
    explicit Bodies(const Step& step) : revision_(step.revision) {
        world_.setGravity({0, 0, 0});
        world_.getSolverInfo().m_numIterations = 20;
        world_.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
        fixed_.setCollisionFlags(fixed_.getCollisionFlags() | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
        fixed_.setRestitution(1);
        world_.addRigidBody(&fixed_);
        std::map<size_t, std::vector<btVector3>> hulls;
        for (size_t row = 0; row < step[HullPoint].rows(); ++row)
            hulls[step[HullPoint].body(row)].push_back(toBullet(step[HullPoint].vector(row)));
        for (size_t row = 0; row < step[Solid].rows(); ++row)
            addBody(step, row, hulls[step[Solid].body(row)]);
        for (size_t row = 0; row < step[Joint].rows(); ++row)
            addJoint(step, row);
    }
    Bodies(const Bodies&) = delete;
    Bodies& operator=(const Bodies&) = delete;
    ~Bodies() {
        for (const auto& joint : joints_)
            world_.removeConstraint(joint.get());
    }

    bool matches(const Step& step) const {
        return step.revision == revision_ && std::ranges::all_of(bodies_, [&](const auto& entry) {
                   return entry.second.mass == step[Mass].at(entry.first);
               });
    }

    bool advance(const Step& step) {
        scenery_.step = &step;
        fixed_.setFriction(btScalar(step.parameters[0]));
        double pieces = 1;
        for (auto& [index, body] : bodies_) {
            takeChanges(step, index, body);
            pieces = std::max(
                pieces, std::ceil(body.rigid->getLinearVelocity().length() * step.seconds / body.thinnest));
        }
        // No body moves by more than half its thinnest side at a time, within reason.
        pieces = std::min(pieces, 32.0);
        for (int piece = 0; piece < pieces; ++piece) {
            for (auto& [index, body] : bodies_)
                body.rigid->applyCentralForce(toBullet(body.force));
            world_.stepSimulation(btScalar(step.seconds / pieces), 0);
            for (auto& [index, body] : bodies_)
                keepAboveGround(step, body);
        }
        for (auto& [index, body] : bodies_) {
            give(step, index, body);
            if (!std::isfinite(glm::length(body.state.position)))
                return step.fail("left every finite place", std::int64_t(index));
        }
        return true;
    }

    double energy(const Step& step) const {
        double total = 0;
        for (const auto& [index, body] : bodies_) {
            const btVector3 turning =
                body.rigid->getAngularVelocity() * body.rigid->getWorldTransform().getBasis();
            total +=
                (step[Mass].at(index) * glm::dot(step[Velocity].vector(index), step[Velocity].vector(index)) +
                 turning.dot(turning * body.rigid->getLocalInertia())) /
                2;
        }
        return total;
    }

private:
    struct Body {
        std::unique_ptr<btConvexShape> shape;
        std::unique_ptr<btRigidBody> rigid;
        double thinnest;
        // As last seen in the properties.
        double mass;
        BodyState state{Vector(NAN)};
        Vector force{0};
    };

    void addBody(const Step& step, size_t row, const std::vector<btVector3>& hull) {
        const Columns solid = step[Solid];
        const size_t index = solid.body(row);
        const Vector size = solid.vector(row, SizeX);
        Body body{makeShape(int(solid.at(row, Form)), size, hull), nullptr,
                  std::max(std::min({size.x, size.y, size.z}), 1e-3) / 2, step[Mass].at(index)};
        const auto mass = btScalar(body.mass);
        btVector3 inertia;
        body.shape->calculateLocalInertia(mass, inertia);
        body.rigid = std::make_unique<btRigidBody>(mass, nullptr, body.shape.get(), inertia);
        body.rigid->setFriction(btScalar(solid.at(row, Grip)));
        body.rigid->setRestitution(btScalar(solid.at(row, Bounce)));
        body.rigid->setSleepingThresholds(0.01f, 0.02f);
        takeChanges(step, index, body);
        if (const auto [entry, isNew] = bodies_.try_emplace(index, std::move(body)); isNew)
            world_.addRigidBody(entry->second.rigid.get());
    }

    void addJoint(const Step& step, size_t row) {
        const Columns joint = step[Joint];
        const auto first = bodies_.find(joint.body(row, 0));
        const auto second = bodies_.find(joint.body(row, 1));
        if (first == bodies_.end() || second == bodies_.end())
            return;
        btRigidBody& a = *first->second.rigid;
        btRigidBody& b = first == second ? anchor_ : *second->second.rigid;
        // The joint's own X is its axis. Both are given in the first body's frame, so they outlast a rebuild.
        const btTransform inA(shortestArcQuat({1, 0, 0}, toBullet(joint.vector(row, Axis)).safeNormalize()),
                              toBullet(joint.vector(row, Anchor)));
        auto link = std::make_unique<btGeneric6DofConstraint>(
            a, b, inA, b.getWorldTransform().inverse() * a.getWorldTransform() * inA, true);
        const auto type = int(joint.at(row, JointType));
        const std::array free{
            type == Slider,   false, false, type == Hinge || type == BallJoint, type == BallJoint,
            type == BallJoint};
        for (int axis = 0; axis < 6; ++axis)
            link->setLimit(axis, free[axis] ? 1 : 0, 0); // A lower limit above the upper one frees it.
        world_.addConstraint(joints_.emplace_back(std::move(link)).get(), true);
    }

    /// The host may have moved, turned or thrown it.
    static void takeChanges(const Step& step, size_t index, Body& body) {
        const Vector force = step[Force].vector(index);
        if (glm::distance(std::exchange(body.force, force), force) > 1e-3 * step[Mass].at(index))
            body.rigid->activate();
        if (body.state == BodyState::of(step, index))
            return;
        const btVector3 part = toBullet(step[Orientation].vector(index));
        const btQuaternion turn(part.x(), part.y(), part.z(), btScalar(step[Orientation].at(index, 3)));
        body.rigid->setCenterOfMassTransform(
            btTransform(turn.length2() > 0 ? turn.normalized() : btQuaternion::getIdentity(),
                        toBullet(step[Position].vector(index))));
        body.rigid->setLinearVelocity(toBullet(step[Velocity].vector(index)));
        body.rigid->setAngularVelocity(toBullet(step[Turning].vector(index)));
        body.rigid->activate();
    }

    static void give(const Step& step, size_t index, Body& body) {
        step[Position].set(index, fromBullet(body.rigid->getCenterOfMassPosition()));
        step[Velocity].set(index, fromBullet(body.rigid->getLinearVelocity()));
        step[Turning].set(index, fromBullet(body.rigid->getAngularVelocity()));
        const btQuaternion turn = body.rigid->getOrientation();
        for (int component = 0; component < 4; ++component)
            step[Orientation].at(index, component) = turn[component];
        body.state = BodyState::of(step, index);
    }

    /// The terrain is solid below its surface, which Bullet's triangles are not.
    static void keepAboveGround(const Step& step, const Body& body) {
        btRigidBody& rigid = *body.rigid;
        Vector normal;
        if (!rigid.isActive() || rigid.getInvMass() == 0 ||
            std::isinf(step.clearance(fromBullet(rigid.getCenterOfMassPosition()), normal)))
            return;
        btTransform place = rigid.getWorldTransform();
        const btVector3 lowest =
            place * body.shape->localGetSupportingVertex(toBullet(-normal) * place.getBasis());
        const double sunk = -std::min(step.clearance(fromBullet(lowest), normal),
                                      step.clearance(fromBullet(place.getOrigin()), normal));
        if (sunk < body.thinnest)
            return;
        place.getOrigin() += btVector3(0, btScalar(sunk / normal.y), 0);
        rigid.setCenterOfMassTransform(place);
        rigid.setLinearVelocity(rigid.getLinearVelocity() -
                                toBullet(normal) *
                                    std::min(rigid.getLinearVelocity().dot(toBullet(normal)), 0.0f));
    }

    std::uint64_t revision_;
    SceneryShape scenery_;
    btRigidBody fixed_{0, nullptr, &scenery_};
    btRigidBody anchor_{0, nullptr, nullptr}; // Not fixed_, since joined bodies pass through each other.
    std::map<size_t, Body> bodies_;
    std::vector<std::unique_ptr<btTypedConstraint>> joints_;
    // The world goes first, since it reaches into its bodies as it does.
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

class Rigid {
public:
    static constexpr std::array needs{reads("mass", 1),
                                      changes("position", 3),
                                      changes("velocity", 3),
                                      sumsForce,
                                      changes("orientation", 4),
                                      changes("angular-velocity", 3),
                                      reads("solid", 6, TilthSparse),
                                      mayRead("hull-point", 3, TilthSparse),
                                      mayRead("joint", 7, TilthPairs)};
    static constexpr std::array parameters{TilthParameter{
        "friction", "Friction", "Of the terrain and of fixed objects. It is multiplied by a body's own.",
        nullptr, 1, 0, 10}};

    ~Rigid() {
        const BulletTurn turn;
        bodies_.reset();
    }

    bool step(const Step& step) {
        const BulletTurn turn;
        return bodiesFor(step).advance(step);
    }
    double energy(const Step& step) {
        const BulletTurn turn;
        return bodiesFor(step).energy(step);
    }

private:
    Bodies& bodiesFor(const Step& step) {
        if (!bodies_ || !bodies_->matches(step))
            bodies_ = std::make_unique<Bodies>(step);
        return *bodies_;
    }

    std::unique_ptr<Bodies> bodies_;
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Rigid>(
        "rigid", TilthAdvance, "Moves and collides entities that have a mass, with their joints.");
}
