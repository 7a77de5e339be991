#include "render/Objects.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {
namespace {

World worldAround(const std::vector<Object>& objects) {
    Box origins = objects.empty() ? Box{{}, {}} : Box{};
    for (const Object& object : objects)
        origins.add(glm::vec3(object.transform[3]));
    // Things stand on the ground, so they fill only a layer of pages.
    return World(origins.grown(1), LimitedOctree::depthFor(objects.size()) + 1);
}

double widestPixelIn(const View& view, const Box& box) {
    const double farthest = view.camera.depthOf(box.centre()) +
                            glm::dot(glm::dvec3(box.size()) / 2.0, glm::abs(view.camera.forward()));
    return view.metresPerPixel(std::max(farthest, 0.0));
}

} // namespace

glm::mat4 Object::transformIn(const View& view) const {
    const double growth = leastPixelsPerMetre * view.metresPerPixel(view.camera.depthOf(transform[3]));
    return growth > 1 ? glm::scale(transform, glm::vec3(float(growth))) : transform;
}

Objects::Objects(std::vector<Object> objects, Role role)
    : objects_(std::move(objects)), world_(worldAround(objects_)), role_(role) {
    for (const Object& object : objects_) {
        world_.add(object.model->tree(), object.transform);
        triangles_ += object.model->triangles();
        if (object.isMirror)
            mirrors_.push_back(std::uint32_t(&object - objects_.data()));
        if (object.leastPixelsPerMetre > 0) {
            const Sphere round =
                OrientedBox(object.model->tree()->bounds(), glm::dmat4(glm::dmat3(object.transform)))
                    .sphere();
            // Twice, since its origin may lie as far outside its box.
            markerPixels_ = std::max(markerPixels_, 2 * object.leastPixelsPerMetre *
                                                        (glm::length(round.centre) + round.radius));
        }
    }
    world_.refresh();
}

std::vector<std::uint32_t> Objects::select(const View& view,
                                           const std::function<bool(const Box&)>& passes) const {
    std::vector<std::uint32_t> chosen;
    world_.index().query(
        [&](const Box& box) { return passes(box.grown(float(markerPixels_ * widestPixelIn(view, box)))); },
        [&](std::uint32_t index) {
            const Object& object = objects_[index];
            if (markerPixels_ == 0 ||
                passes(OrientedBox(object.model->tree()->bounds(), object.transformIn(view)).bounds()))
                chosen.push_back(index);
        });
    std::ranges::sort(chosen);
    return chosen;
}

std::optional<World::Hit> Objects::pick(const View& view, const Ray& ray, double slackPixels) const {
    std::optional<World::Hit> first;
    for (const std::uint32_t index : select(view, [&](const Box& box) {
             return hitBox(ray, box.grown(float(slackPixels * widestPixelIn(view, box)))).has_value();
         })) {
        const Object& object = objects_[index];
        const double slack =
            slackPixels * view.metresPerPixel(std::max(view.camera.depthOf(object.transform[3]), 0.0));
        if (const auto distance = object.model->tree()->sweep(object.transformIn(view), ray, slack,
                                                              first ? first->distance : INFINITY))
            first = World::Hit{index, *distance};
    }
    return first;
}

} // namespace tilth
