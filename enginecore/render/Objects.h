#pragma once

#include "base/Id.h"
#include "render/Model.h"
#include "render/View.h"
#include "spatial/World.h"

#include <functional>
#include <map>

namespace tilth {

struct Object {
    std::shared_ptr<const Model> model;
    glm::mat4 transform{1};
    Colour tint{255, 255, 255};
    Id owner = Id::None;
    /// For markers: it is drawn larger, about its origin, until one of its metres covers this many pixels.
    float leastPixelsPerMetre = 0;

    std::shared_ptr<const Material> material; ///< Unless null, it replaces all the model's own.
    float sway = 0;                           ///< Of a plant; see GrownModel. It is lit as leaves are.

    glm::mat4 transformIn(const View& view) const;
    const Material& materialOf(size_t surface) const {
        return material ? *material : model->surfaces()[surface].material;
    }
    bool isTranslucent() const {
        return material ? material->blends()
                        : std::ranges::any_of(model->surfaces(), &Material::blends, &Surface::material);
    }
};

/// Meshes of a draw list, in the spatial index that picks and culls them. Immutable.
class Objects {
public:
    /// Aids are for editing: they cast no shadow, and stand in nobody's way.
    enum class Role { Things, Aids };
    explicit Objects(std::vector<Object> objects, Role role = Role::Things);

    Role role() const { return role_; }

    const std::vector<Object>& all() const { return objects_; }
    const World& world() const { return world_; }

    std::int64_t triangles() const { return triangles_; }

    /// The indices, in order, of the objects whose boxes as drawn in this view pass. A box that holds one
    /// that passes must pass too.
    std::vector<std::uint32_t> select(const View& view, const std::function<bool(const Box&)>& passes) const;

    /// The object that is drawn first along a ray, or within `slackPixels` of it.
    std::optional<World::Hit> pick(const View& view, const Ray& ray, double slackPixels = 0) const;

private:
    std::vector<Object> objects_;
    World world_;
    Role role_;
    std::int64_t triangles_ = 0;
    double markerPixels_ = 0; // The furthest that any marker reaches from its origin.
};

} // namespace tilth
