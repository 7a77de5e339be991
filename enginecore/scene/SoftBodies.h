#pragma once

#include "base/Material.h"
#include "base/Mesh.h"
#include "base/Settings.h"
#include "scene/Placement.h"

namespace tilth {

// Nodes that each stand for many particles.

/// Which of a soft body's particles are held, by the names of its sides.
struct Fastening {
    std::string pins;
    std::string tiedTo;
    std::string ties;
};

struct Rope {
    Placement place{{0, 3, 0}};
    Fastening fastening{"start end"};
    glm::dvec3 end{4, 0, 0};
    double length = 5;
    double radius = 0.02;
    int segments = 48;
    double mass = 2;
    double stiffness = 2e5;
    double damping = 2;
    double friction = 0.6;
    bool meetsItself = true;
    Colour colour = Colour::fromHex(0xc9a66b);

    static const Kind& kind();
    Result<> check() const;
};

struct Cloth {
    Placement place{{0, 3, 0}};
    Fastening fastening{"top-left top-right"};
    double width = 2;
    double height = 2;
    double bending = 0.1;
    int segments = 31;
    double mass = 1;
    double stiffness = 2000;
    double damping = 1;
    double friction = 0.6;
    bool meetsItself = true;
    Colour colour = Colour::fromHex(0xc8452f);

    static const Kind& kind();
    Result<> check() const;
};

struct Jelly {
    Placement place{{0, 2, 0}};
    Fastening fastening;
    glm::dvec3 size{1};
    int segments = 7;
    double mass = 500;
    double stiffness = 4e4;
    double damping = 2;
    double friction = 0.8;
    bool meetsItself = false;
    Colour colour = Colour::fromHex(0x5fb85a);

    static const Kind& kind();
    Result<> check() const;
};

struct Liquid {
    Placement place{{0, 2, 0}};
    glm::dvec3 size{1};
    int segments = 10;
    double density = 1000;
    double viscosity = 10;
    Colour colour = Colour::fromHex(0x3d8fd1);

    static const Kind& kind();
    Result<> check() const;
};

/// Any of those, as a row, a sheet or a block of particles, in which X runs fastest.
struct Swarm {
    enum class Form { Row, Sheet, Block, Drops } form;
    glm::ivec3 counts;
    glm::dvec3 spacing;
    // Of each particle.
    double radius;
    double mass;
    double bulk; ///< Cubic metres.
    double airArea = 0;

    double stiffness = 0; ///< Of each link, in N/m.
    double bending = 0;
    double damping = 0;
    double friction = 0;
    bool meetsItself = false;
    Fastening fastening;
    Colour colour;
    glm::dvec3 end{}; ///< Of a rope.

    /// Nothing for settings of any other kind.
    static std::optional<Swarm> of(const Settings& settings);

    size_t size() const { return size_t(counts.x) * counts.y * counts.z; }
    Material material() const {
        const bool isWet = form >= Form::Block;
        return {.diffuse = toLinear(colour),
                .specular = glm::vec3(isWet ? 0.04f : 0),
                .roughness = isWet ? 0.25f : 1};
    }
    /// Where they start in the world. A slack rope bows towards `sag`.
    std::vector<glm::dvec3> points(const glm::dmat4& toWorld, glm::dvec3 sag = {0, -1, 0}) const;
    /// The particles at places such as "top-left bottom".
    Result<std::vector<size_t>> particlesAt(std::string_view places) const;
    /// From `origin`, along the world's axes. Its triangles are the same wherever the points are.
    Mesh mesh(std::span<const glm::dvec3> points, glm::dvec3 origin) const;
};

} // namespace tilth
