
#include "laws/rigid/SceneryContacts.h"

#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace tilth {

namespace {

enum { Mass, Position, Velocity, Force, Orientation, Turning, Solid, HullPoint, Joint, Passes };
enum { Form, SizeX, Grip = 4, Bounce };

enum { JointType, Anchor, Axis = 4 };
enum { BallJoint, Hinge, Slider, Weld };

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

/// Debian's Bullet keeps counters in globals, so worlds take turns.
std::mutex bulletTurn;

/// Bullet's copy of the bodies. It is made afresh when any come or go, or change their mass.
class Bodies {
public:
    explicit Bodies(const Step& step) : revision_(step.revision) {
        world_.setGravity({0, 0, 0});
        // Each island is solved by itself until it is still, so that only tall or uneven piles take long.
        btContactSolverInfo& solving = world_.getSolverInfo();
        solving.m_numIterations = 40;
        solving.m_leastSquaresResidualThreshold = 1e-12;
        solving.m_minimumSolverBatchSize = 1;
        solving.m_warmstartingFactor = 1;
        solving.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
        solving.m_splitImpulsePenetrationThreshold = 0;
        // At Bullet's tenth, an overlap is undone mostly by a shift that should have been a turn, and stacks
        // walk.
        solving.m_splitImpulseTurnErp = 1;
        solving.m_linearSlop = 1e-4;
        std::map<size_t, std::vector<btVector3>> hulls;
        for (size_t row = 0; row < step[HullPoint].rows(); ++row)
            hulls[step[HullPoint].body(row)].push_back(toBullet(step[HullPoint].vector(row)));
        for (size_t row = 0; row < step[Solid].rows(); ++row)
            addBody(step, row, hulls[step[Solid].body(row)]);
        for (size_t row = 0; row < step[Joint].rows(); ++row)
            addJoint(step, row);
        for (size_t row = 0; row < step[Passes].rows(); ++row)
            if (const auto body = bodies_.find(step[Passes].body(row)); body != bodies_.end())
                body->second.contacts->ignored.push_back(step[Passes].at(row));
    }
    Bodies(const Bodies&) = delete;
    Bodies& operator=(const Bodies&) = delete;
    ~Bodies() {
        for (const auto& joint : joints_)
            world_.removeConstraint(joint.get());
        for (auto& [index, body] : bodies_)
            body.contacts.reset();
    }

    bool matches(const Step& step) const {
        return step.revision == revision_ && std::ranges::all_of(bodies_, [&](const auto& entry) {
                   return entry.second.mass == step[Mass].at(entry.first);
               });
    }

    bool advance(const Step& step) {

        double pieces = 1;
        for (auto& [index, body] : bodies_) {
            takeChanges(step, index, body);
            // Only a corner that sticks out sweeps new ground as it turns.
            const double sweep = body.solid.shape->getShapeType() == SPHERE_SHAPE_PROXYTYPE
                                     ? 0
                                     : body.rigid->getAngularVelocity().length() *
                                           body.solid.shape->getAngularMotionDisc() / 2;
            pieces = std::max(pieces, std::ceil((body.rigid->getLinearVelocity().length() + sweep) *
                                                step.seconds / body.solid.thinnest));
        }
        // No body moves by more than half its thinnest side at a time, within reason.
        pieces = std::min(pieces, 32.0);
        for (int piece = 0; piece < pieces; ++piece) {
            for (auto& [index, body] : bodies_) {
                body.rigid->applyCentralForce(toBullet(body.force));
                if (body.rigid->isActive() && body.mass > 0)
                    body.contacts->update(step, step.parameters[0]);
                // One that coasts, however slowly, must not fall asleep.
                if (body.rigid->getLinearVelocity().length() > 1e-5 &&
                    glm::length(body.force) < 1e-3 * body.mass)
                    body.rigid->activate();
            }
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
            // Fields reckon with the middle of its box, and not with its centre of mass.
            total -= glm::dot(body.force, fromBullet(body.rigid->getCenterOfMassPosition()) -
                                              step[Position].vector(index));
        }
        return total;
    }

private:
    struct Body {
        SolidShape solid;
        std::unique_ptr<btRigidBody> rigid;
        std::unique_ptr<SceneryContacts> contacts;
        // As last seen in the properties.
        double mass;
        BodyState state{Vector(NAN)};
        Vector force{0};
    };

    void addBody(const Step& step, size_t row, const std::vector<btVector3>& hull) {
        const Columns solid = step[Solid];
        const size_t index = solid.body(row);
        const auto [entry, isNew] = bodies_.try_emplace(
            index, Body{.solid = {int(solid.at(row, Form)), solid.vector(row, SizeX), hull},
                        .mass = step[Mass].at(index)});
        if (!isNew)
            return;
        Body& body = entry->second;
        body.rigid = std::make_unique<btRigidBody>(body.mass, nullptr, body.solid.shape.get(),
                                                   body.mass * body.solid.inertia);
        body.rigid->setFriction(solid.at(row, Grip));
        body.rigid->setRestitution(solid.at(row, Bounce));
        body.rigid->setSleepingThresholds(1e-3, 2e-3);
        takeChanges(step, index, body);
        world_.addRigidBody(body.rigid.get());
        body.contacts = std::make_unique<SceneryContacts>(dispatcher_, *body.rigid, body.solid, fixed_);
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
        const btTransform inA = first->second.solid.inBox.inverseTimes(
            btTransform(shortestArcQuat({1, 0, 0}, toBullet(joint.vector(row, Axis)).safeNormalize()),
                        toBullet(joint.vector(row, Anchor))));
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
                        toBullet(step[Position].vector(index))) *
            body.solid.inBox);
        body.rigid->setLinearVelocity(toBullet(step[Velocity].vector(index)));
        body.rigid->setAngularVelocity(toBullet(step[Turning].vector(index)));
        body.rigid->activate();
    }

    static void give(const Step& step, size_t index, Body& body) {
        const btTransform box = body.rigid->getCenterOfMassTransform() * body.solid.inBox.inverse();
        step[Position].set(index, fromBullet(box.getOrigin()));
        step[Velocity].set(index, fromBullet(body.rigid->getLinearVelocity()));
        step[Turning].set(index, fromBullet(body.rigid->getAngularVelocity()));
        const btQuaternion turn = box.getRotation();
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
            place * body.solid.shape->localGetSupportingVertex(toBullet(-normal) * place.getBasis());
        const double sunk = -std::min(step.clearance(fromBullet(lowest), normal),
                                      step.clearance(fromBullet(place.getOrigin()), normal));
        if (sunk < body.solid.thinnest)
            return;
        place.getOrigin() += btVector3(0, btScalar(sunk / normal.y), 0);
        rigid.setCenterOfMassTransform(place);
        rigid.setLinearVelocity(rigid.getLinearVelocity() -
                                toBullet(normal) *
                                    std::min(rigid.getLinearVelocity().dot(toBullet(normal)), 0.0));
    }

    std::uint64_t revision_;
    btSphereShape anyShape_{1};
    btRigidBody fixed_{0, nullptr,
                       &anyShape_}; // It stands for the scenery in contacts, and is not in the world.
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
                                      mayRead("joint", 7, TilthPairs),
                                      mayRead("passes-through", 1, TilthSparse)};
    static constexpr std::array parameters{TilthParameter{
        "friction", "Friction",
        "Of the terrain and of fixed objects. It is multiplied by a body's own, and an object's.", nullptr, 1,
        0, 10}};

    ~Rigid() {
        const std::scoped_lock turn(bulletTurn);
        bodies_.reset();
    }

    bool step(const Step& step) {
        const std::scoped_lock turn(bulletTurn);
        return bodiesFor(step).advance(step);
    }
    double energy(const Step& step) {
        const std::scoped_lock turn(bulletTurn);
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
