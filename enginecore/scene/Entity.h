#pragma once

#include "base/Asset.h"
#include "scene/Placement.h"
#include "spatial/Box.h"
#include "spatial/Volumes.h"

namespace tilth {

struct Group {
    Placement place;

    static const Kind& kind();
};

enum class Shape { Hull, Box, Sphere, Cylinder, Cone, Concave, Compound };

/// Which of a model file's axes points up.
enum class UpAxis { Declared, Y, Z };

/// A model or a primitive in the scene.
struct Entity {
    Placement place;
    std::string model;
    std::string modelType;
    double modelScale = 1;
    std::string clips;
    Shape shape = Shape::Hull;
    glm::dvec3 size{};
    Colour colour{255, 255, 255};
    std::string clip = "-1";
    enum class Playing { Once, Loop } playing = Playing::Once;
    std::string nextClip = "-1";
    double nextAt = 2;
    double fade = 0.3;
    glm::dvec3 spin{};
    double mass = 0;
    glm::dvec3 velocity{};
    double friction = 0.6;
    double bounce = 0.1;
    UpAxis modelUp = UpAxis::Declared;
    bool isRagdoll = false;
    double clipAt = 0;
    bool plantsFeet = false;

    static const Kind& kind();
    Result<> check() const;
    static bool namesClip(std::string_view text) { return !text.empty() && text != "-1"; }
    bool playsClips() const { return namesClip(clip) || namesClip(nextClip); }
    bool isPrimitive() const { return shape > Shape::Hull && shape < Shape::Concave; }
    /// The name of its model: for a primitive, the built-in one. Empty if it shows nothing.
    std::string modelName() const;
    /// From the model's frame to its own.
    glm::dvec3 meshScale() const;
};

/// From "FIRST-LAST:MILLISECONDS" for each clip, with spaces between.
Result<std::vector<Asset::Clip>> parseClips(std::string_view text);

/// Replaces every material of the entity that holds it.
struct MaterialOverride {
    Colour diffuse{204, 204, 204};
    Colour ambient{255, 255, 255};
    Colour specular{64, 64, 64};
    Colour emission{0, 0, 0};
    double shininess = 32;
    double opacity = 1;
    std::string texture;
    double metallic = 0;
    bool isMirror = false;
    std::string shader;
    std::string shaderValues;

    static const Kind& kind();
    Material material(SharedTexture picture) const;
};

} // namespace tilth
