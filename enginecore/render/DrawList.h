#pragma once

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

    size_t bytes() const { return image.values().size_bytes(); }
};

struct LineEnd {
    glm::vec3 position;
    Colour colour;
    float pixels; ///< Width.
};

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
    std::shared_ptr<const DrapedImage> photo; ///< Takes the place of the ramp's colours, and is lit.
    std::shared_ptr<const DrapedImage> paint; ///< Laid over the lit ground.
    std::optional<Water> water;
    Daylight daylight;
    Overlays overlays;
    std::shared_ptr<const Objects> objects; ///< May be null.
    std::vector<LineEnd> lines;             ///< In pairs.

    Box bounds() const;
    /// Points that outline what a view of everything should show. With `landOnly`, not the bed of the sea.
    std::vector<glm::dvec3> outline(bool landOnly) const;
    /// Adds lines for the pages and boxes of the objects' index.
    void drawIndex();
    /// What the overlays' lines stand for.
    std::vector<std::string> overlayNotes() const;
};

} // namespace tilth
