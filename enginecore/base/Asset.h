#pragma once

#include "base/Material.h"
#include "base/Mesh.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace tilth {

/// Scales, then turns, then moves.
struct Stance {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    glm::mat4 matrix() const {
        return glm::scale(glm::translate(glm::mat4(1), translation) * glm::mat4_cast(rotation), scale);
    }
};

enum class Interpolation { Linear, Step, Cubic };

/// Values at rising times, in seconds.
template <class T>
struct Keys {
    std::vector<float> times;
    std::vector<T> values;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<T> slopes; ///< If it is cubic: a second's change into each key, and out of it.
};

/// What a model file holds, as plain values.
struct Asset {
    struct Joint {
        std::string name;
        int parent = -1; ///< It comes earlier in the list.
        Stance rest;
    };
    struct Bone {
        int joint = 0;
        glm::mat4 fromMesh{1};
    };
    /// The bones that move one vertex.
    struct Influence {
        glm::ivec4 bones{0};
        glm::vec4 weights{0};
    };
    /// What a morph target adds to one vertex.
    struct Offset {
        glm::vec3 position{};
        glm::vec3 normal{};
    };
    struct Part {
        Mesh mesh;
        Material material;
        int joint = 0;
        std::vector<Bone> bones;
        std::vector<Influence> influences; ///< By vertex, if it has bones.
        std::vector<std::vector<Offset>> targets;
        std::vector<float> restWeights;       ///< By target.
        std::vector<std::string> targetNames; ///< By target, if the file names them.
        std::vector<glm::vec4> tangents;      ///< By vertex, if the file has them. Only exports use them.
    };
    /// What a clip does to one joint, and to the morph targets of the parts on it.
    struct Track {
        int joint = 0;
        Keys<glm::vec3> translation;
        Keys<glm::quat> rotation;
        Keys<glm::vec3> scale;
        Keys<std::vector<float>> weights;
    };
    /// Either tracks, or a run of key frames. Key frame 0 is the mesh itself, and frame n its nth morph
    /// target.
    struct Clip {
        std::string name;
        double seconds = 0;
        std::vector<Track> tracks;
        int firstFrame = -1;
        int lastFrame = -1;
    };

    std::vector<Joint> joints{{}};
    std::vector<Part> parts;
    std::vector<Clip> clips;

    int keyFrames() const {
        size_t most = 0;
        for (const Part& part : parts)
            most = std::max(most, part.targets.size());
        return int(most) + 1;
    }
};

} // namespace tilth
