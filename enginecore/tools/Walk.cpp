#include "tools/Walk.h"

#include "drawing/MomentDrawing.h"
#include "evaluation/EntityShapes.h"
#include "project/SceneGraph.h"
#include "scene/BuiltInModels.h"

namespace tilth {

Walk::Walk(std::shared_ptr<const SceneInstances> instances, DrawList list, Id entity, glm::dvec3 place,
           double yawDegrees)
    : instances_(std::move(instances)),
      list_(std::move(list)),
      resolved_(instances_->entity(entity)),
      yaw_(yawDegrees),
      firstPerson_(!resolved_) {
    double height = 1.8;
    if (resolved_) {
        const glm::dmat4 toWorld = worldPlacementOf(instances_->project(), entity).toWorld;
        const Box bounds = boundsOf(*instances_, {entity});
        place = {toWorld[3].x, bounds.min.y, toWorld[3].z};
        height = std::max<double>(bounds.size().y, 0.01);
        const double ownYaw = degreesFromRotation(rotationOf(toWorld)).y;
        // Tilth's own models face -Z, those of Quake +X, and by glTF's rule the rest +Z.
        const std::string model = instances_->project().find(entity)->as<Entity>()->model;
        yaw_ = heading_ = ownYaw + (model.empty() || isBuiltInModel(model) ? 0
                                    : extensionOf(model) == ".md2"         ? -90
                                                                           : 180);
        upright_ = glm::mat4_cast(rotationFromDegrees({0, -heading_, 0})) *
                   glm::translate(glm::dmat4(1), -place) * toWorld;
        const int count = int(resolved_->clips().size());
        const auto orElse = [&](int named, int usual) {
            return named >= 0 ? named : std::min(usual, count - 1);
        };
        clips_ = {.from = orElse(resolved_->clipNamed({"stand", "idle"}), 0),
                  .to = orElse(resolved_->clipNamed({"walk", "run"}), 1)};
    }

    // What is animated stands in the way where it starts.
    DrawList actors;
    drawMoment(*instances_, {.unseen = entity}, actors);
    for (const auto& objects : actors.objects) {
        std::vector<Object> others = objects->all();
        std::erase_if(others, [&](const Object& object) {
            return isWithin(instances_->project(), object.owner, entity);
        });
        list_.add(std::make_shared<const Objects>(std::move(others)));
    }
    around_ = {list_.ground.get(), resolved_ ? std::min(place.y, 0.0) : 0};
    for (const auto& objects : list_.objects)
        if (objects->role() == Objects::Role::Things)
            around_.obstacles.push_back(&objects->world());
    walker_.emplace(place, height, around_);
}

void Walk::look(double yawDegrees, double pitchDegrees) {
    yaw_ += yawDegrees;
    pitch_ = std::clamp(pitch_ + pitchDegrees, -80.0, 70.0);
}

void Walk::advance(const Controls& controls, double seconds) {
    constexpr double heightsPerSecond = 1.1;
    constexpr double fadeSeconds = 0.2;
    const bool moves = controls.move != glm::dvec2(0);
    const double pace = controls.runs ? 3.5 : 1;
    const Point way =
        moves ? toMap(rotationFromDegrees({0, yaw_, 0}) * toWorld(glm::normalize(controls.move), 0))
              : Point(0);
    walker_->advance(way * heightsPerSecond * pace * walker_->height(), seconds, around_);
    if (moves)
        heading_ += std::remainder(glm::degrees(std::atan2(-way.x, way.y)) - heading_, 360) *
                    std::min(12 * seconds, 1.0);
    clips_.share = std::clamp(clips_.share + (moves ? seconds : -seconds) / fadeSeconds, 0.0, 1.0);
    clips_.fromSeconds += seconds;
    clips_.toSeconds += seconds * std::sqrt(pace);
}

Camera Walk::camera() const {
    const double height = walker_->height();
    Camera view{feet() + glm::dvec3(0, 0.84 * height, 0), rotationFromDegrees({pitch_, yaw_, 0}), 55};
    if (firstPerson_)
        return view;
    const Ray back{view.eye, -view.forward()};
    const double toGround =
        (list_.ground ? list_.ground->hit(back) : hitLevel(back, around_.floor)).value_or(INFINITY);
    view.eye = back.at(std::min({2.8 * height, around_.sweep(back, 0.1 * height), 0.8 * toGround}));
    if (around_.beyond && !list_.ground->heightAt(toMap(view.eye)))
        view.eye.y = std::max(view.eye.y, around_.beyond(toMap(view.eye)) + 0.2 * height);
    return view;
}

void Walk::show(Moment& moment) const {
    if (!resolved_)
        return;
    moment.placed[resolved_->id] = glm::translate(glm::dmat4(1), feet()) *
                                   glm::mat4_cast(rotationFromDegrees({0, heading_, 0})) * upright_;
    moment.clips[resolved_->id] = clips_;
    moment.unseen = firstPerson_ ? resolved_->id : Id::None;
}

} // namespace tilth
