#pragma once

#include "base/Material.h"
#include "base/Sprite.h"
#include "nature/Planting.h"
#include "render/Objects.h"
#include "render/Overlays.h"
#include "terrain/ColourBands.h"
#include "terrain/GroundLight.h"
#include "terrain/Water.h"

namespace tilth {

/// A picture laid on the ground from above, north row first.
struct DrapedImage {
    Image image;
    Extent extent;

    /// Clear beyond its edge.
    Colour at(Point place) const;
    size_t bytes() const { return image.values().size_bytes(); }
};

struct InlandWater;

/// What lies over the ramp's colours, and is lit. Each may be null.
struct GroundCover {
    std::shared_ptr<const DrapedImage> photo;
    std::shared_ptr<const DrapedImage> colours; ///< Of tints and splines, over the photo.
    MaterialCover materials;                    ///< Over both.
};

/// A scatter's plants, with what each of their forms looks like.
struct Stand {
    struct Look {
        SharedModel model;
        float sway = 0;
        bool isGrown = false; ///< It looks much the same from every side.
    };
    std::shared_ptr<const Planting> planting;
    std::vector<Look> looks;
};

/// The land and its trees, coarsely, for water to reflect. Each texel has a colour in linear light, and a
/// height.
struct Skyline {
    GridShape shape;
    Grid<glm::vec4> texels;

    size_t bytes() const { return texels.bytes(); }
};

struct LineEnd {
    glm::vec3 position;
    Colour colour;
    float pixels;    ///< Width.
    float lift = 14; ///< Pixels by which it is drawn towards the eye.
};

/// A light besides the sun.
struct Lamp {
    glm::vec3 place; ///< Or with no range, the direction towards it.
    float range;
    glm::vec3 light;
    glm::vec3 aim{0};       ///< Of a spot.
    glm::vec2 cone{-2, -1}; ///< The cosines from there at which it has faded away, and is still full.
    bool castsShadows = false;
};

/// The picture of some particles, as a flip-book.
struct SpriteSheet {
    SharedTexture texture;
    glm::vec2 frames;
};

struct Interior;

/// Towards +X, -X, +Y, -Y, +Z and -Z. With all null, the sky is procedural.
using Skybox = std::array<SharedTexture, 6>;

struct Daylight {
    glm::dvec3 towardsSun{-0.7, 0.6, 0.387};
    double haze = 0.3;
    bool lightsMap = false;
    std::shared_ptr<const GroundLight> onGround; ///< Null for no shadows of the terrain.
};

/// All that is drawn, as plain values. What is held by pointer is uploaded again only when the pointer
/// changes.
struct DrawList {
    SharedGround ground;
    ColourRamp ramp;
    GroundCover cover;
    std::shared_ptr<const DrapedImage> paint; ///< Laid over the lit ground.
    std::vector<Legend> legends; ///< What the paint, the shading or the lines are coloured by, topmost first.
    std::optional<Water> water;
    Daylight daylight;
    Overlays overlays;
    std::vector<std::shared_ptr<const Objects>>
        objects;                ///< In sets, so that each can be kept while others change.
    std::vector<LineEnd> lines; ///< In pairs.
    std::vector<Lamp> lamps;    ///< Those that matter most to the view are used.
    std::vector<Sprite> sprites;
    std::vector<SpriteSheet> sheets;
    std::shared_ptr<const Interior> interior; ///< Null without rooms.
    bool allowsShaders = false;
    Skybox skybox;
    std::vector<Stand> stands;
    std::shared_ptr<const InlandWater> inlandWater;
    std::shared_ptr<const Skyline> skyline;
    glm::vec3 wind{2, 0, -1};
    double seconds = 0;

    void add(std::shared_ptr<const Objects> set) {
        if (!set->all().empty())
            objects.push_back(std::move(set));
    }
    /// The objects whose boxes pass, as for Objects::select.
    std::vector<const Object*> select(const View& view, const std::function<bool(const Box&)>& passes,
                                      bool withAids) const;
    struct Hit {
        Id owner;
        double distance;
    };

    std::optional<Hit> pick(const View& view, const Ray& ray, double slackPixels = 0) const;
    void addBox(const Box& box, Colour colour, float pixels);

    Box bounds() const;
    /// Points that outline what a view of everything should show. With `landOnly`, not the bed of the sea.
    std::vector<glm::dvec3> outline(bool landOnly) const;
    /// Adds lines for the pages and boxes of the objects' index.
    void drawIndex();
    /// What the overlays' lines stand for.
    std::vector<std::string> overlayNotes() const;
};

} // namespace tilth
