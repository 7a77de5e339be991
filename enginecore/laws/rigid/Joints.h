#pragma once

#include "laws/solids/Solids.h"

namespace tilth {

/// What the rigid law needs besides the solids.
enum { Joint = AfterSolids, Passes, JointFrames, JointDrive, JointState, Torque, Animated, Apart };

/// One row of the joints, in Bullet.
class Link {
public:
    struct End {
        btRigidBody& body;
        btTransform inBox;
    };

    Link(const Step& step, size_t row, const End& from, const End& to);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    btTypedConstraint& constraint() const { return *constraint_; }
    bool isBroken() const { return isBroken_; }
    /// The longest step that its spring is stable at.
    double longestStep() const;

    /// Before and after each of Bullet's steps.
    void act();
    void review(const Step& step);
    double energy() const { return stiffness_ * travel() * travel() / 2; }

private:
    enum Type { Ball, Hinge, Slider, Weld };

    void join(const Step& step);
    /// Radians about the axis, or metres along it.
    double travel() const;
    btVector3 axis() const { return to_.getWorldTransform().getBasis() * inTo_.getBasis().getColumn(0); }

    size_t row_;
    Type type_;
    btRigidBody& from_;
    btRigidBody& to_;
    btTransform inFrom_; // The joint's own X is its axis.
    btTransform inTo_;
    double stiffness_ = 0;
    double damping_ = 0;
    double strength_ = 0;
    bool isMotored_ = false;
    bool isBroken_ = false;
    btJointFeedback feedback_{};
    std::unique_ptr<btTypedConstraint> constraint_;
};

} // namespace tilth
