#pragma once

#include "base/Id.h"
#include "render/Model.h"
#include "render/View.h"
#include "spatial/World.h"

#include <functional>
#include <map>

namespace tilth {

/// A GLSL function of the user's, with the values of its uniforms.
struct SurfaceShader {
    std::string file;
    std::string source;
    std::vector<std::pair<std::string, float>> numbers;
    std::vector<std::pair<std::string, glm::vec3>> colours;
};

struct Object {
    std::shared_ptr<const Model> model;
    glm::mat4 transform{1};
    Colour tint{255, 255, 255};
    Id owner = Id::None;
    /// For markers: it is drawn larger, about its origin, until one of its metres covers this many pixels.
    float leastPixelsPerMetre = 0;

    std::shared_ptr<const Material> material; ///< Unless null, it replaces all the model's own.
    float sway = 0;                           ///< Of a plant; see GrownModel. It is lit as leaves are.
    // These go with a material.
    bool isMirror = false;
    std::shared_ptr<const SurfaceShader> shader;

    glm::mat4 transformIn(const View& view) const;
    const Material& materialOf(size_t surface) const {
        return material ? *material : model->surfaces()[surface].material;
    }
    /// Whether nothing can be seen through that surface.
    bool isSolid(size_t surface) const {
        return sway == 0 && !materialOf(surface).blends() && !materialOf(surface).cutsOut();
    }
    bool isTranslucent() const {
        return material ? material->blends()
                        : std::ranges::any_of(model->surfaces(), &Material::blends, &Surface::material);
    }
};

/// Meshes of a draw list, in the spatial index that picks and culls them. Immutable.
class Objects {
public:
    /// Aids are for editing: they cast no shadow, and stand in nobody's way. Nor does land beyond the
    /// terrain.
    enum class Role { Things, Aids, Land };
    explicit Objects(std::vector<Object> objects, Role role = Role::Things);

    Role role() const { return role_; }

    const std::vector<Object>& all() const { return objects_; }
    const World& world() const { return world_; }

    std::int64_t triangles() const { return triangles_; }
    const std::vector<std::uint32_t>& mirrors() const { return mirrors_; }

    /// The indices, in order, of the objects whose boxes as drawn in this view pass. A box that holds one
    /// that passes must pass too.
    std::vector<std::uint32_t> select(const View& view, const std::function<bool(const Box&)>& passes) const;

    /// The object that is drawn first along a ray, or within `slackPixels` of it.
    std::optional<World::Hit> pick(const View& view, const Ray& ray, double slackPixels = 0) const;

private:
    std::vector<Object> objects_;
    World world_;
    Role role_;
    std::vector<std::uint32_t> mirrors_;
    std::int64_t triangles_ = 0;
    double markerPixels_ = 0; // The furthest that any marker reaches from its origin.
};

} // namespace tilth
