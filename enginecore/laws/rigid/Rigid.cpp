
#include "laws/rigid/Joints.h"
#include "laws/rigid/SceneryContacts.h"

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <ranges>
#include <span>
#include <utility>

namespace tilth {

namespace {

/// Each island is solved by itself until it is still. A wide one never is, all at once, so it gets only the
/// rounds that it takes to pass the weight down through its layers.
struct IslandSolver : btSequentialImpulseConstraintSolver {
    btScalar solveGroup(btCollisionObject** bodies, int bodyCount, btPersistentManifold** contacts,
                        int contactCount, btTypedConstraint** joints, int jointCount,
                        const btContactSolverInfo& usual, btIDebugDraw* drawer,
                        btDispatcher* dispatcher) override {
        btContactSolverInfo solving = usual;
        solving.m_leastSquaresResidualThreshold = 1e-12;
        if (jointCount == 0 && bodyCount > 20) {
            const auto [heaviest, lightest] = std::ranges::minmax(
                std::span(bodies, bodyCount) | std::views::transform([](const btCollisionObject* body) {
                    return btRigidBody::upcast(body)->getInvMass();
                }));
            const auto grounded = std::ranges::count_if(
                std::span(contacts, contactCount), [](const btPersistentManifold* contact) {
                    return contact->getBody1()->isStaticObject() && contact->getNumContacts() > 0;
                });
            solving.m_numIterations =
                int(std::clamp(6 * lightest / heaviest * bodyCount / (double(grounded) + 1), 10.0,
                               double(usual.m_numIterations)));
        }
        return btSequentialImpulseConstraintSolver::solveGroup(
            bodies, bodyCount, contacts, contactCount, joints, jointCount, solving, drawer, dispatcher);
    }
};

/// An animated body keeps the velocity that it is given, where Bullet would work out its own.
struct DynamicsWorld : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    void saveKinematicState(btScalar) override {}
};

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
        world_.setForceUpdateAllAabbs(false);
        btContactSolverInfo& solving = world_.getSolverInfo();
        solving.m_numIterations = 40;
        solving.m_minimumSolverBatchSize = 1;
        solving.m_warmstartingFactor = 1;
        solving.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
        solving.m_splitImpulsePenetrationThreshold = 0;
        // At Bullet's tenth, an overlap is undone mostly by a shift that should have been a turn, and stacks
        // walk.
        solving.m_splitImpulseTurnErp = 1;
        solving.m_linearSlop = 1e-4;
        SolidShape::forEach(step,
                            [&](size_t row, SolidShape shape) { addBody(step, row, std::move(shape)); });
        for (size_t row = 0; row < step[Apart].rows(); ++row)
            if (bodies_.contains(step[Apart].body(row, 0)) && bodies_.contains(step[Apart].body(row, 1)))
                bodies_.at(step[Apart].body(row, 0))
                    .rigid->setIgnoreCollisionCheck(bodies_.at(step[Apart].body(row, 1)).rigid.get(), true);
        for (size_t row = 0; row < step[Joint].rows(); ++row)
            addJoint(step, row);
        for (size_t row = 0; row < step[Passes].rows(); ++row)
            if (const auto body = bodies_.find(step[Passes].body(row)); body != bodies_.end())
                body->second.ignored.push_back(step[Passes].at(row));
    }
    Bodies(const Bodies&) = delete;
    Bodies& operator=(const Bodies&) = delete;
    ~Bodies() {
        for (const Link& link : links_)
            world_.removeConstraint(&link.constraint());
        for (auto& [index, body] : bodies_)
            body.contacts.clear();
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
            const double sweep = body.solid.whole()->getShapeType() == SPHERE_SHAPE_PROXYTYPE
                                     ? 0
                                     : body.rigid->getAngularVelocity().length() *
                                           body.solid.whole()->getAngularMotionDisc() / 2;
            pieces = std::max(pieces, std::ceil((body.rigid->getLinearVelocity().length() + sweep) *
                                                step.seconds / body.solid.thinnest));
        }
        // No body moves by more than half its thinnest side at a time, within reason.
        for (const Link& link : links_)
            pieces = std::max(pieces, std::ceil(step.seconds / link.longestStep()));
        pieces = std::min(pieces, mostPieces);
        for (int piece = 0; piece < pieces; ++piece) {
            for (auto& [index, body] : bodies_) {
                body.rigid->applyCentralForce(toBullet(body.force));
                body.rigid->applyTorque(toBullet(body.torque));
                for (SceneryContacts& contacts : body.contacts)
                    if (body.rigid->isActive())
                        contacts.update(step, step.parameters[0], body.ignored);
                // One that coasts, however slowly, must not fall asleep.
                if (body.rigid->getLinearVelocity().length() > 1e-5 &&
                    glm::length(body.force) < 1e-3 * body.mass)
                    body.rigid->activate();
            }
            stepOnce(step, step.seconds / pieces);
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

    double longestStep() const {
        double longest = INFINITY;
        for (const Link& link : links_)
            longest = std::min(longest, 2 * mostPieces * link.longestStep());
        return longest;
    }

    double energy(const Step& step) const {
        double total = 0;
        for (const Link& link : links_)
            total += link.energy();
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
    static constexpr double mostPieces = 32;

    struct Body {
        SolidShape solid;
        std::unique_ptr<btRigidBody> rigid;
        std::list<SceneryContacts> contacts; ///< For each piece.
        std::vector<double> ignored;         ///< The numbers of the objects that it passes through.
        // As last seen in the properties.
        double mass;
        BodyState state{Vector(NAN)};
        Vector force{0};
        Vector torque{0};
    };

    void stepOnce(const Step& step, double seconds) {
        for (Link& link : links_)
            link.act();
        world_.stepSimulation(seconds, 0);
        for (auto& [index, body] : bodies_)
            if (btRigidBody& rigid = *body.rigid; rigid.isKinematicObject()) {
                btTransform moved;
                rigid.predictIntegratedTransform(seconds, moved);
                rigid.setWorldTransform(moved);
            }
        for (Link& link : links_) {
            link.review(step);
            if (link.isBroken())
                world_.removeConstraint(&link.constraint());
        }
        links_.remove_if([](const Link& link) { return link.isBroken(); });
    }

    void addBody(const Step& step, size_t row, SolidShape shape) {
        const Columns solid = step[Solid];
        const size_t index = solid.body(row);
        const auto [entry, isNew] =
            bodies_.try_emplace(index, Body{.solid = std::move(shape), .mass = step[Mass].at(index)});
        if (!isNew)
            return;
        Body& body = entry->second;
        body.rigid = std::make_unique<btRigidBody>(body.mass, nullptr, body.solid.whole(),
                                                   body.mass * body.solid.inertia);
        body.rigid->setFriction(solid.at(row, SolidFriction));
        body.rigid->setRestitution(solid.at(row, SolidBounce));
        if (body.mass == 0 && step[Animated].valueOr(index, 0) != 0) {
            body.rigid->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
            body.rigid->setActivationState(DISABLE_DEACTIVATION);
        }
        body.rigid->setSleepingThresholds(1e-3, 2e-3);
        takeChanges(step, index, body);
        world_.addRigidBody(body.rigid.get());
        for (const Piece& piece : body.solid.pieces)
            if (body.mass > 0)
                body.contacts.emplace_back(dispatcher_, *body.rigid, piece, fixed_);
    }

    void addJoint(const Step& step, size_t row) {
        const Columns joint = step[Joint];
        const auto first = bodies_.find(joint.body(row, 0));
        const auto second = bodies_.find(joint.body(row, 1));
        if (first == bodies_.end() || second == bodies_.end())
            return;
        const Link& link = links_.emplace_back(
            step, row, Link::End{*first->second.rigid, first->second.solid.inBox},
            first == second ? Link::End{anchor_, btTransform::getIdentity()}
                            : Link::End{*second->second.rigid, second->second.solid.inBox});
        if (link.isBroken())
            links_.pop_back();
        else
            world_.addConstraint(&link.constraint(), true);
    }

    /// The host may have moved, turned or thrown it.
    static void takeChanges(const Step& step, size_t index, Body& body) {
        const Vector force = step[Force].vector(index);
        if (glm::distance(std::exchange(body.force, force), force) > 1e-3 * step[Mass].at(index))
            body.rigid->activate();
        const Vector torque = step[Torque].vectorOr(index, {});
        if (glm::distance(std::exchange(body.torque, torque), torque) > 1e-3 * step[Mass].at(index))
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
        const btVector3 down = toBullet(-normal) * place.getBasis();
        btVector3 furthest(0, 0, 0);
        for (const Piece& piece : body.solid.pieces)
            if (const btVector3 own = piece.shape->localGetSupportingVertex(down);
                own.dot(down) > furthest.dot(down))
                furthest = own;
        const btVector3 lowest = place * furthest;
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
    std::list<Link> links_;
    // The world goes first, since it reaches into its bodies as it does.
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    IslandSolver solver_;
    DynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

class Rigid {
public:
    static constexpr auto needs =
        solidNeedsAnd(true, mayRead("joint", 7, TilthPairs), mayRead("passes-through", 1, TilthSparse),
                      mayRead("joint-frames", 14, TilthPairs), mayRead("joint-drive", 7, TilthPairs),
                      mayChange("joint-state", 2, TilthPairs), sumsTorque, mayRead("animated", 1),
                      mayRead("apart", 1, TilthPairs));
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

    double longestStep(const Step& step) {
        const std::scoped_lock turn(bulletTurn);
        return bodiesFor(step).longestStep();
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
