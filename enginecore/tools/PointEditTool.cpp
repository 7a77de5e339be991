#include "tools/PointEditTool.h"

#include "drawing/GroundLines.h"
#include "evaluation/Roads.h"
#include "project/Edits.h"
#include "terrain/Stamp.h"
#include "terrain/water/Lake.h"

namespace tilth {

namespace {

constexpr Colour heightColour = Colour::fromHex(0x5ec45e);
constexpr Colour widthColour = Colour::fromHex(0xf0644e);
constexpr Colour slopeColour = Colour::fromHex(0x56a8f0);
constexpr glm::dvec3 skyward(0, 1, 0);

double toTenths(double number) {
    return std::round(number * 10) / 10;
}

} // namespace

Point toCentimetres(Point point) {
    return glm::round(point * 100.0) / 100.0;
}

Point snappedToRoads(const Project& project, const Pointer& pointer, Id except) {
    for (const Node* road : roadsOf(project))
        if (const NearestOnCourse near = nearestOn(road->as<SplineLayer>()->course(), pointer.place);
            road->id != except && !pointer.shift && near.distance < near.half + pointer.reach() / 2)
            return toCentimetres(near.place);
    return toCentimetres(pointer.place);
}

PointEditTool::PointEditTool(const Node& node, std::function<SharedGround()> ground)
    : node_(node.id), ground_(std::move(ground)) {
    const auto* spline = node.as<SplineLayer>();
    hint_ = !spline ? "Drag a handle to move it."
            : spline->type == SplineLayer::Type::Road
                ? "Point at a handle for its knobs. Drag the line to add one, double-click to remove or "
                  "reset, and Ctrl-click for a bridge."
                : "Point at a handle for its knobs. Drag the line to add one, and double-click to remove or "
                  "reset.";
}

std::vector<SplinePoint> PointEditTool::pointsOf(const Project& project) const {
    const Node* node = project.find(node_);
    if (const auto* lake = node ? node->as<Lake>() : nullptr)
        return {{{lake->east, lake->north}}};
    if (const auto* stamp = node ? node->as<StampLayer>() : nullptr)
        return {{{stamp->east, stamp->north}}};
    return node && node->as<SplineLayer>() ? node->as<SplineLayer>()->givenPoints()
                                           : std::vector<SplinePoint>{};
}

Result<Project> PointEditTool::withPoints(const Project& project,
                                          const std::vector<SplinePoint>& points) const {
    const Node& node = *project.find(node_);
    if (const auto* spline = node.as<SplineLayer>())
        return setSettings(project, node_, spline->through(points));
    return points.empty() ? project
                          : setValues(project, node_,
                                      {{node.kind().find("east"), points[0].place.x},
                                       {node.kind().find("north"), points[0].place.y}});
}

std::vector<PointEditTool::Slider> PointEditTool::slidersOf(const SplineLayer& spline,
                                                            const Ground& ground) const {
    const std::vector<SplinePoint> points = spline.givenPoints();
    const size_t at = std::min(point_, points.size() - 1);
    const SplinePoint point = spline.completed(points[at]);
    const Point along = points[std::min(at + 1, points.size() - 1)].place - points[at - int(at > 0)].place;
    const glm::dvec3 left = toWorld(Point(-along.y, along.x) / std::max(glm::length(along), 1e-9), 0);
    const double height = std::isnan(point.height) ? ground.heightNear(point.place) : point.height;
    const glm::dvec3 middle = toWorld(point.place, height);
    const double arm = 60 * pixel_;
    const auto setting = [=](double SplinePoint::* member, double value, double perMetre) {
        return [=](double moved) {
            std::vector<SplinePoint> changed = points;
            changed[at].*member = toTenths(value + moved * perMetre);
            return Settings(spline.through(changed));
        };
    };
    const glm::dvec3 ahead = glm::cross(left, skyward); // So that no knob hides another, seen from the side.
    const glm::dvec3 rightEdge = middle - left * point.width / 2.0;
    const glm::dvec3 leftEdge = middle + left * point.width / 2.0;
    std::vector<Slider> sliders{
        {{middle + skyward * arm, heightColour,
          std::isnan(point.height) ? "height" : fmt::format("height {:g} m", height)},
         middle,
         skyward,
         setting(&SplinePoint::height, height, 1)},
        {{rightEdge - left * arm * 0.8, widthColour, fmt::format("width {:g} m", point.width)},
         middle,
         -left,
         setting(&SplinePoint::width, point.width, 2)},
        {{leftEdge + (left + ahead + skyward * point.bank / 90.0) * arm, slopeColour,
          fmt::format("bank {:g}°", point.bank)},
         leftEdge,
         skyward,
         setting(&SplinePoint::bank, point.bank, 90 / arm)}};
    if (spline.type == SplineLayer::Type::Road)
        sliders.push_back({{rightEdge - (left + ahead + skyward * point.tilt / 45.0) * arm, markColour,
                            fmt::format("tilt {:g}°", point.tilt)},
                           rightEdge,
                           -skyward,
                           setting(&SplinePoint::tilt, point.tilt, 45 / arm)});
    return sliders;
}

std::vector<PointEditTool::Slider> PointEditTool::slidersOf(const Project& project) const {
    const Node* node = project.find(node_);
    const SharedGround ground = ground_();
    if (!node || !ground || node->as<Lake>())
        return {};
    if (const auto* spline = node->as<SplineLayer>())
        return pixel_ > 0 ? slidersOf(*spline, *ground) : std::vector<Slider>();
    const StampLayer stamp = *node->as<StampLayer>();
    const Point place(stamp.east, stamp.north);
    const glm::dvec3 middle = toWorld(place, ground->heightNear(place));
    const Point ahead(std::sin(glm::radians(stamp.rotation)), std::cos(glm::radians(stamp.rotation)));
    const auto onRim = [&](Point way) {
        return toWorld(place + way * stamp.radius, ground->heightNear(place + way * stamp.radius));
    };
    const auto setting = [=](double StampLayer::* member, const std::function<double(double)>& limited) {
        return [=](double moved) {
            StampLayer changed = stamp;
            changed.*member =
                std::isnan(moved) ? StampLayer{}.*member : toTenths(limited(stamp.*member + moved));
            return Settings(changed);
        };
    };
    return {
        {{middle + skyward * stamp.radius / 3.0, heightColour, fmt::format("height {:g} m", stamp.height)},
         middle,
         skyward,
         setting(&StampLayer::height, std::identity())},
        {{onRim({ahead.y, -ahead.x}), widthColour, fmt::format("radius {:g} m", stamp.radius)},
         middle,
         toWorld({ahead.y, -ahead.x}, 0),
         setting(&StampLayer::radius, [](double radius) { return std::max(radius, 0.1); })},
        {{onRim(ahead), slopeColour, fmt::format("rotation {:g}°", stamp.rotation)},
         middle,
         {},
         setting(&StampLayer::rotation, [](double degrees) { return std::remainder(degrees, 360); })}};
}

double PointEditTool::travelOf(const Slider& slider, const Pointer& pointer) {
    const Ray& ray = pointer.ray;
    if (slider.way == glm::dvec3(0)) {
        const Point offset = toMap(ray.at(hitLevel(ray, slider.knob.place.y).value_or(0)) - slider.root);
        return glm::degrees(std::atan2(offset.x, offset.y));
    }
    // To the place on its line that is nearest to the ray. Seen end on, it stays.
    const glm::dvec3 across = slider.way - ray.direction * glm::dot(slider.way, ray.direction);
    return glm::length(across) < 0.05
               ? 0
               : glm::dot(ray.origin - slider.knob.place, across) / glm::dot(across, across);
}

ToolMarks PointEditTool::marks(const Project& project) const {
    ToolMarks marks;
    std::ranges::transform(pointsOf(project), std::back_inserter(marks.handles), &SplinePoint::place);
    for (const Slider& slider : slidersOf(project)) {
        const bool isTouched = held_ == Held::Knob && marks.knobs.size() == knob_;
        marks.knobs.push_back({slider.knob.place, slider.knob.colour, isTouched ? slider.knob.label : ""});
        marks.strokes.push_back({{slider.root, slider.knob.place}, slider.knob.colour, 1.5});
    }
    return marks;
}

bool PointEditTool::grab(const Project& project, const Pointer& pointer) {
    const std::vector<SplinePoint> points = pointsOf(project);
    const double reach = 1.5 * pointer.reach();
    const SharedGround ground = ground_();
    const auto isUnderPointer = [&](glm::dvec3 place) {
        return glm::length(glm::cross(place - pointer.ray.origin, pointer.ray.direction)) < reach;
    };
    held_ = Held::Handle;
    for (size_t at = 0; at < points.size(); ++at)
        if (const Point place = points[at].place;
            ground ? isUnderPointer(toWorld(place, ground->heightNear(place)))
                   : glm::distance(pointer.place, place) < reach) {
            point_ = at;
            pixel_ = pointer.pixel;
            return true;
        }
    held_ = Held::Knob;
    const std::vector<Slider> sliders = slidersOf(project);
    for (knob_ = 0; knob_ < sliders.size(); ++knob_)
        if (const Slider& slider = sliders[knob_]; isUnderPointer(slider.knob.place)) {
            slider_ = slider;
            grabbedAt_ = travelOf(slider, pointer);
            return true;
        }
    held_ = Held::Stretch;
    const Node* node = project.find(node_);
    const Course course = node && node->as<SplineLayer>() ? node->as<SplineLayer>()->course() : Course();
    for (size_t at = 1; at < course.size(); ++at) {
        stretch_ = size_t(course[at - 1].point) + 1;
        Point place = pointer.place;
        if (course[at].endsBridge && ground) { // The pointer's place is far beneath it.
            const auto heightOf = [&](const SplinePoint& end) {
                return std::isnan(end.height) ? ground->heightNear(end.place) : end.height;
            };
            const double deck = std::lerp(heightOf(points[stretch_ - 1]), heightOf(points[stretch_]),
                                          course[at].point - double(stretch_ - 1));
            place = toMap(pointer.ray.at(hitLevel(pointer.ray, deck).value_or(0)));
        }
        if (glm::distance(place, nearestOnSegment(place, course[at - 1].place, course[at].place)) <
            std::max(reach, course[at].endsBridge ? course[at].half : 0))
            return true;
    }
    return false;
}

ToolStep PointEditTool::drag(const Project& project, const Pointer& pointer) {
    if (held_ == Held::Knob)
        return {setSettings(project, node_, slider_->slid(travelOf(*slider_, pointer) - grabbedAt_)),
                "Drag a handle"};
    std::vector<SplinePoint> points = pointsOf(project);
    if (held_ == Held::Stretch) {
        const SplinePoint from = points[stretch_ - 1];
        const SplinePoint to = points[point_ = stretch_];
        points.insert(points.begin() + std::ptrdiff_t(point_), {{},
                                                                (from.height + to.height) / 2,
                                                                (from.width + to.width) / 2,
                                                                (from.bank + to.bank) / 2,
                                                                (from.tilt + to.tilt) / 2,
                                                                from.startsBridge});
    }
    const auto* spline = project.find(node_)->as<SplineLayer>();
    points[point_].place = spline && spline->type == SplineLayer::Type::Road
                               ? snappedToRoads(project, pointer, node_)
                               : toCentimetres(pointer.place);
    return {withPoints(project, points), "Move a point"};
}

ToolStep PointEditTool::click(const Project& project, const Pointer& pointer) {
    if (!pointer.control || !grab(project, pointer) || held_ != Held::Stretch ||
        project.find(node_)->as<SplineLayer>()->type != SplineLayer::Type::Road)
        return {};
    std::vector<SplinePoint> points = pointsOf(project);
    bool& isBridge = points[stretch_ - 1].startsBridge;
    isBridge = !isBridge;
    return {withPoints(project, points), isBridge ? "Make a bridge" : "Remove a bridge"};
}

ToolStep PointEditTool::doubleClick(const Project& project, const Pointer& pointer) {
    if (!grab(project, pointer) || held_ == Held::Stretch)
        return {};
    if (held_ == Held::Knob)
        return {setSettings(project, node_, slider_->slid(NAN)), "Reset a handle"};
    std::vector<SplinePoint> points = pointsOf(project);
    points.erase(points.begin() + std::ptrdiff_t(point_));
    return {withPoints(project, points), "Remove a point"};
}

} // namespace tilth
