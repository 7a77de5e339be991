#include "scene/BuiltInModels.h"
#include "scene/Primitives.h"
#include "spatial/Rotation.h"

#include <glm/gtc/matrix_transform.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace tilth {

namespace {

/// The figure's joints. The left limbs follow the right ones, in the same order.
enum FigureJoint { Feet, Hips, Neck, Thigh, Shin, UpperArm, Forearm, FigureJoints = Forearm + 5 };
constexpr int toLeftLimb = 4;

/// Degrees for each joint, at a phase that runs once round the circle.
using Posture = std::array<glm::vec3, FigureJoints>;

Posture standing(float phase) {
    Posture turns{};
    turns[Neck].y = 14 * std::sin(phase);
    for (const int side : {0, toLeftLimb}) {
        turns[UpperArm + side].z = (side == 0 ? 1.0f : -1.0f) * (5 + std::sin(2 * phase));
        turns[Forearm + side].x = 8;
    }
    return turns;
}

Posture walking(float phase) {
    Posture turns{};
    turns[Hips].y = 4 * std::sin(phase);
    for (const int side : {0, toLeftLimb}) {
        const float own = phase + (side == 0 ? 0 : std::numbers::pi_v<float>);
        turns[Thigh + side].x = 5 + 27 * std::sin(own);
        turns[Shin + side].x = -6 - 48 * std::max(std::cos(own + 0.5f), 0.0f);
        turns[UpperArm + side] = {-26 * std::sin(own), 0, side == 0 ? 5 : -5};
        turns[Forearm + side].x = 22 - 12 * std::sin(own);
    }
    return turns;
}

Posture waving(float phase) {
    Posture turns = standing(0);
    turns[UpperArm].z = 120;
    turns[Forearm] = {0, 0, 45 + 28 * std::sin(2 * phase)};
    return turns;
}

Asset::Clip figureClip(std::string name, float seconds, Posture (*posture)(float)) {
    constexpr int steps = 24;
    Asset::Clip clip{std::move(name), seconds};
    for (int joint = Hips; joint < FigureJoints; ++joint) {
        Keys<glm::quat>& keys = clip.tracks.emplace_back(Asset::Track{joint}).rotation;
        for (int step = 0; step <= steps; ++step) {
            keys.times.push_back(seconds * float(step) / steps);
            keys.values.emplace_back(
                rotationFromDegrees(posture(2 * std::numbers::pi_v<float> * float(step) / steps)[joint]));
        }
    }
    return clip;
}

} // namespace

Asset makeFigure() {
    constexpr Colour skin = Colour::fromHex(0xd9a074);
    constexpr Colour shirt = Colour::fromHex(0xb8402f);
    constexpr Colour denim = Colour::fromHex(0x35527c);
    constexpr Colour straw = Colour::fromHex(0xdcc070);
    constexpr Colour leather = Colour::fromHex(0x3a2a20);
    const Mesh ball = sphereMesh(12);
    const Mesh rod = cylinderMesh(12);

    Asset asset{.joints = {{"feet"}}, .parts = {{.bones = {{}}}}};
    Asset::Part& part = asset.parts.front();
    std::vector<glm::vec3> pivots{{}};
    const auto joint = [&](std::string name, int parent, glm::vec3 pivot) {
        asset.joints.push_back({std::move(name), parent, {pivot - pivots[parent]}});
        part.bones.push_back({int(pivots.size()), glm::translate(glm::mat4(1), -pivot)});
        pivots.push_back(pivot);
    };
    // It follows the newest joint.
    const auto solid = [&](const Mesh& mesh, Colour colour, glm::vec3 centre, glm::vec3 size) {
        addSolid(part.mesh, mesh, colour, centre, size);
        part.influences.resize(part.mesh.vertices.size(), {{int(pivots.size()) - 1, 0, 0, 0}, {1, 0, 0, 0}});
    };

    joint("hips", Feet, {0, 0.92, 0});
    solid(ball, denim, {0, 0.97, 0}, {0.38, 0.3, 0.25});
    solid(rod, denim, {0, 1.06, 0}, {0.37, 0.18, 0.245});
    solid(rod, shirt, {0, 1.26, 0}, {0.37, 0.24, 0.24});
    solid(ball, shirt, {0, 1.38, 0}, {0.44, 0.22, 0.25});
    joint("neck", Hips, {0, 1.48, 0});
    solid(ball, skin, {0, 1.6, 0}, {0.21, 0.26, 0.22});
    solid(ball, skin, {0, 1.59, -0.11}, glm::vec3(0.045f));
    for (const float side : {-1.0f, 1.0f})
        solid(ball, leather, {0.042 * side, 1.63, -0.095}, glm::vec3(0.026f));
    solid(rod, straw, {0, 1.69, 0}, {0.44, 0.015, 0.44});
    solid(ball, straw, {0, 1.7, 0}, {0.22, 0.2, 0.23});
    for (const float side : {1.0f, -1.0f}) {
        const std::string hand = side > 0 ? "right " : "left ";
        const int shift = side > 0 ? 0 : toLeftLimb;
        joint(hand + "thigh", Hips, {0.095 * side, 0.92, 0});
        solid(rod, denim, {0.095 * side, 0.71, 0}, {0.165, 0.44, 0.17});
        joint(hand + "shin", Thigh + shift, {0.095 * side, 0.49, 0});
        solid(ball, denim, {0.095 * side, 0.49, 0}, glm::vec3(0.165f));
        solid(rod, denim, {0.095 * side, 0.29, 0}, {0.14, 0.4, 0.145});
        solid(ball, leather, {0.095 * side, 0.06, -0.04}, {0.14, 0.12, 0.29});
        joint(hand + "arm", Hips, {0.22 * side, 1.39, 0});
        solid(ball, shirt, {0.22 * side, 1.39, 0}, glm::vec3(0.13f));
        solid(rod, shirt, {0.225 * side, 1.25, 0}, {0.11, 0.28, 0.11});
        joint(hand + "forearm", UpperArm + shift, {0.225 * side, 1.12, 0});
        solid(rod, skin, {0.225 * side, 1.02, 0}, {0.08, 0.26, 0.08});
        solid(ball, skin, {0.225 * side, 0.86, 0}, {0.08, 0.12, 0.1});
    }
    asset.clips = {figureClip("stand", 5, standing), figureClip("walk", 1, walking),
                   figureClip("wave", 1.6f, waving)};
    return asset;
}

} // namespace tilth
