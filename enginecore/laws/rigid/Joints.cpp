#include "laws/rigid/Joints.h"

namespace tilth {

namespace {

enum { JointType, Anchor, Axis = 4 };
enum { Least, Most, MotorSpeed, MotorForce, Stiffness, Damping, Strength };
enum { Broken, Travel };

} // namespace

Link::Link(const Step& step, size_t row, const End& from, const End& to)
    : row_(row),
      type_(Type(std::clamp(int(step[Joint].at(row, JointType)), 0, int(Weld)))),
      from_(from.body),
      to_(to.body) {
    if (const Columns frames = step[JointFrames]; row < frames.rows()) {
        inFrom_ = from.inBox.inverseTimes(toBullet(frames.vector(row), turnAt(frames, row, 3)));
        inTo_ = to.inBox.inverseTimes(toBullet(frames.vector(row, 7), turnAt(frames, row, 10)));
    } else {
        inFrom_ = from.inBox.inverseTimes(
            btTransform(shortestArcQuat({1, 0, 0}, toBullet(step[Joint].vector(row, Axis)).safeNormalize()),
                        toBullet(step[Joint].vector(row, Anchor))));
        inTo_ = to_.getWorldTransform().inverse() * from_.getWorldTransform() * inFrom_;
    }
    isBroken_ = row < step[JointState].rows() && step[JointState].at(row, Broken) != 0;
    join(step);
    constraint_->setJointFeedback(&feedback_);
}

void Link::join(const Step& step) {
    const auto given = [&](int part) {
        return row_ < step[JointDrive].rows() ? step[JointDrive].at(row_, part) : 0;
    };
    const bool isLimited = given(Least) < given(Most);
    strength_ = given(Strength);
    if (type_ == Ball && given(Most) <= 0) {
        constraint_ =
            std::make_unique<btPoint2PointConstraint>(to_, from_, inTo_.getOrigin(), inFrom_.getOrigin());
        return;
    }
    if (type_ == Ball) {
        auto cone = std::make_unique<btConeTwistConstraint>(to_, from_, inTo_, inFrom_);
        cone->setLimit(given(Most), given(Most), given(Most));
        constraint_ = std::move(cone);
        return;
    }
    auto link = std::make_unique<btGeneric6DofSpring2Constraint>(to_, from_, inTo_, inFrom_);
    // A lower limit above the upper one frees an axis.
    for (int way = 0; way < 6; ++way)
        link->setLimit(way, double((way == 0 && type_ == Slider) || (way == 3 && type_ == Hinge)), 0);
    if (type_ == Hinge || type_ == Slider) {
        stiffness_ = given(Stiffness);
        damping_ = given(Damping);
        isMotored_ = given(MotorForce) > 0 && given(MotorSpeed) != 0;
        // Bullet measures turns clockwise.
        const int way = type_ == Hinge ? 3 : 0;
        const double sense = type_ == Hinge ? -1 : 1;
        if (isLimited)
            link->setLimit(way, std::min(sense * given(Least), sense * given(Most)),
                           std::max(sense * given(Least), sense * given(Most)));
        link->enableMotor(way, given(MotorForce) > 0);
        link->setTargetVelocity(way, -given(MotorSpeed)); // And drives both backwards.
        link->setMaxMotorForce(way, given(MotorForce));
    }
    constraint_ = std::move(link);
}

double Link::travel() const {
    const btTransform between =
        (to_.getWorldTransform() * inTo_).inverseTimes(from_.getWorldTransform() * inFrom_);
    return type_ == Hinge    ? std::atan2(between.getBasis()[2][1], between.getBasis()[1][1])
           : type_ == Slider ? between.getOrigin().x()
                             : 0;
}

double Link::longestStep() const {
    double lightness = 0;
    for (const btRigidBody* body : {&from_, &to_})
        lightness += type_ == Hinge ? body->computeAngularImpulseDenominator(axis()) : body->getInvMass();
    return 0.5 / (std::sqrt(stiffness_ * lightness) + damping_ * lightness + 1e-30);
}

void Link::act() {
    if (isMotored_) {
        from_.activate();
        to_.activate();
    }
    if (stiffness_ == 0 && damping_ == 0)
        return;
    const btVector3 arm = from_.getWorldTransform().getOrigin() - to_.getWorldTransform().getOrigin();
    const btVector3 motion = type_ == Hinge ? from_.getAngularVelocity() - to_.getAngularVelocity()
                                            : from_.getLinearVelocity() - to_.getVelocityInLocalPoint(arm);
    const btVector3 push = -axis() * (stiffness_ * travel() + damping_ * motion.dot(axis()));
    if (type_ == Hinge) {
        from_.applyTorque(push);
        to_.applyTorque(-push);
    } else {
        from_.applyCentralForce(push);
        to_.applyForce(-push, arm);
    }
}

void Link::review(const Step& step) {
    isBroken_ = isBroken_ || (strength_ > 0 && std::max(feedback_.m_appliedForceBodyA.length(),
                                                        feedback_.m_appliedForceBodyB.length()) > strength_);
    if (row_ < step[JointState].rows()) {
        step[JointState].at(row_, Broken) = isBroken_;
        step[JointState].at(row_, Travel) = travel();
    }
}

} // namespace tilth
