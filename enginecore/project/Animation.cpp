#include "project/Animation.h"

#include "base/Text.h"
#include "project/BodyLinks.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/SceneGraph.h"
#include "scene/Bodies.h"
#include "scene/Footing.h"
#include "spatial/Rotation.h"
#include "terrain/Spline.h"

#include <set>

namespace tilth {

namespace {

template <class T>
const Node* childOfKind(const Project& project, Id parent) {
    for (const Node* child : project.only<T>() ? project.children(parent) : std::vector<const Node*>())
        if (child->as<T>())
            return child;
    return nullptr;
}

class Poser {
public:
    Poser(const Project& project, double seconds, const Ground* ground, Warnings& warnings)
        : given_(project), posed_(project), seconds_(seconds), ground_(ground), warnings_(warnings) {}

    Project pose() {
        std::map<Id, std::vector<Assignment>> changes;
        for (const Node* track : given_.all(Track::kind()))
            tell(*track, read(*track, changes[track->parent]));
        for (const auto& [id, values] : changes) {
            const Result<Settings> changed = given_.find(id)->settings.with(values);
            if (changed)
                take(id, *changed);
            else
                warnings_.push_back(fmt::format("the keys of {} are left out where they disagree: {}",
                                                given_.find(id)->name, changed.error().message));
        }
        for (const Kind* kind : {&Follow::kind(), &LookAt::kind()})
            for (const Node* node : given_.all(*kind))
                place(node->parent);
        // What only went there and back again is no change.
        Project result = given_;
        Project::difference(given_, posed_, [&](const Node* before, const Node* after) {
            if (before->settings != after->settings && !differsInFooting(*before, *after))
                result.replace(*after);
        });
        return result;
    }

private:
    void tell(const Node& node, const Result<>& done) {
        if (!done)
            warnings_.push_back(
                fmt::format("{} is left out: {}", pathOf(given_, node), done.error().message));
    }

    void take(Id id, Settings settings) {
        Node node = *posed_.find(id);
        node.settings = std::move(settings);
        posed_.replace(std::move(node));
    }

    /// A footing has set its height since it was last posed, and has the last word.
    bool differsInFooting(const Node& before, const Node& after) const {
        const Placement* place = placementOf(before);
        return place && childOfKind<Footing>(given_, before.id) &&
               toMap(place->position) == toMap(placementOf(after)->position) &&
               *after.settings.with({{after.kind().find("position"), place->position}}) == before.settings;
    }

    Result<> read(const Node& node, std::vector<Assignment>& changes) const {
        const Track& track = *node.as<Track>();
        const Kind& kind = given_.find(node.parent)->kind();
        TILTH_TRY(const Parameter* parameter, kind.require(track.key));
        if (!Track::canHold(*parameter))
            return fail("{} cannot be keyed; numbers, vectors, colours, switches, choices and clips can",
                        track.key);
        if (assigns(changes, parameter->key))
            return fail("another track has {} already", track.key);
        TILTH_TRY(const std::vector<Track::Key> keys, track.keysFor(*parameter));
        if (keys.empty())
            return fail("it has no keys");
        if (parameter->key != "clip") {
            changes.push_back({parameter, track.at(seconds_, keys, *parameter)});
            return {};
        }
        // Each clip fades into the next.
        const size_t now =
            std::max<std::ptrdiff_t>(
                std::ranges::upper_bound(keys, seconds_, {}, &Track::Key::seconds) - keys.begin(), 1) -
            1;
        const Track::Key& last = keys[std::max<size_t>(now, 1) - 1];
        const bool isFading =
            now > 0 && seconds_ - keys[now].seconds <
                           std::get<double>(given_.find(node.parent)->settings.get(*kind.find("fade")));
        const Track::Key& playing = isFading ? last : keys[now];
        changes.insert(changes.end(),
                       {{parameter, playing.value},
                        {kind.find("clip-at"), playing.seconds},
                        {kind.find("next-clip"), isFading ? keys[now].value : Value(std::string("-1"))},
                        {kind.find("next-at"), keys[now].seconds}});
        return {};
    }

    /// After all that its place depends on.
    void place(Id id) {
        if (id == Id::Root || !placed_.insert(id).second)
            return;
        place(given_.find(id)->parent);
        if (const Node* follow = childOfKind<Follow>(posed_, id))
            tell(Node(*follow), goAlong(Node(*follow)));
        if (const Node* look = childOfKind<LookAt>(given_, id))
            tell(*look, turnTowards(*look));
    }

    Result<> setInWorld(Id id, std::optional<glm::dvec3> position, std::optional<glm::dvec3> heading,
                        double yaw) {
        const Node node = *posed_.find(id);
        const glm::dmat4 outer = worldPlacementOf(posed_, node.parent, seconds_).toWorld;
        std::vector<Assignment> changes;
        if (position)
            changes.push_back(
                {node.kind().find("position"), glm::dvec3(glm::inverse(outer) * glm::dvec4(*position, 1))});
        if (heading && node.kind().find("rotation") && glm::length(*heading) > 0) {
            const glm::dvec3 degrees =
                glm::degrees(glm::dvec3(std::atan2(heading->y, glm::length(toMap(*heading))),
                                        std::atan2(-heading->x, -heading->z), 0));
            changes.push_back(
                {node.kind().find("rotation"),
                 degreesFromRotation(glm::conjugate(rotationOf(outer)) * rotationFromDegrees(degrees) *
                                     rotationFromDegrees({0, yaw, 0}))});
        }
        TILTH_TRY(Settings settings, node.settings.with(changes));
        take(id, std::move(settings));
        return {};
    }

    Result<> goAlong(const Node& node) {
        const Follow& follow = *node.as<Follow>();
        TILTH_TRY(const std::vector<CurveStation> line, lineOf(posed_, node));
        const double along = follow.progressAt(seconds_) * line.back().along;
        const auto next =
            std::ranges::lower_bound(line.begin() + 1, line.end() - 1, along, {}, &CurveStation::along);
        const double share = (along - next[-1].along) / std::max(next->along - next[-1].along, 1e-12);
        glm::dvec3 position = glm::mix(next[-1].place, next->place, share);
        const bool drapes = follow.spline.empty()
                                ? follow.drapes
                                : linked(posed_, node, follow.spline)->as<SplineLayer>() != nullptr;
        position.y += follow.lift + (drapes && ground_ ? ground_->heightNear(toMap(position)) : 0);
        return setInWorld(node.parent, position,
                          follow.turns ? std::optional(glm::mix(next[-1].heading, next->heading, share))
                                       : std::nullopt,
                          follow.yaw);
    }

    Result<> turnTowards(const Node& node) {
        const LookAt look = *posed_.find(node.id)->as<LookAt>();
        const Node* target = look.target.empty() ? &given_.root() : linked(given_, node, look.target);
        if (!target || (!placementOf(*target) && target->id != Id::Root))
            return fail("'{}' is not the name of one node with a place", look.target);
        std::vector<std::string> names{given_.find(node.parent)->name};
        for (const Node* next = target; next && names.size() <= given_.all(LookAt::kind()).size();) {
            names.push_back(next->name);
            if (isWithin(given_, next->id, node.parent))
                return fail("its targets form a cycle: {}", fmt::join(names, " looks at "));
            const Node* onward = childOfKind<LookAt>(given_, next->id);
            next = onward ? linked(given_, *onward, onward->as<LookAt>()->target) : nullptr;
        }
        place(target->id);
        return setInWorld(node.parent, std::nullopt,
                          worldPlacementOf(posed_, target->id, seconds_).position() + look.offset -
                              worldPlacementOf(posed_, node.parent, seconds_).position(),
                          look.yaw);
    }

    const Project& given_;
    Project posed_;
    double seconds_;
    const Ground* ground_;
    Warnings& warnings_;
    std::set<Id> placed_;
};

} // namespace

bool isAnimated(const Project& project) {
    return project.only<Track>() || project.only<Follow>() || project.only<LookAt>();
}

const Node* animatorOf(const Project& project, Id node, std::string_view key) {
    const Node* found = nullptr;
    for (const Node* child : isAnimated(project) ? project.children(node) : std::vector<const Node*>())
        if ((child->as<Follow>() &&
             (key == "position" || (key == "rotation" && child->as<Follow>()->turns))) ||
            (child->as<LookAt>() && key == "rotation"))
            return child;
        else if (child->as<Track>() && child->as<Track>()->key == key && !found)
            found = child;
    return found;
}

bool isMoved(const Project& project, const Node& node) {
    return node.id != Id::Root && isAnimated(project) &&
           (std::ranges::any_of(std::array{"position", "rotation", "scale"},
                                [&](const char* key) { return animatorOf(project, node.id, key); }) ||
            isMoved(project, *project.find(node.parent)));
}

double animationLength(const Project& project) {
    double length = 0;
    for (const Track& track : project.every<Track>())
        for (const std::string_view word : words(track.keys))
            length = std::max(length, *parseNumber(word.substr(0, word.find('='))));
    for (const Follow& follow : project.every<Follow>())
        length = std::max(length, follow.start + follow.seconds);
    return length;
}

Project posedAt(const Project& project, double seconds, const Ground* ground, Warnings& warnings) {
    return isAnimated(project) ? Poser(project, seconds, ground, warnings).pose() : project;
}

Result<std::vector<CurveStation>> lineOf(const Project& project, const Node& node) {
    const Follow& follow = *node.as<Follow>();
    if (follow.spline.empty())
        return curveThrough(*parsePlaces(follow.points), follow.pace == Follow::Pace::Loop);
    const Node* named = linked(project, node, follow.spline);
    std::vector<CurveStation> line;
    if (named && named->as<Rail>())
        line = named->as<Rail>()->curve(worldPlacementOf(project, named->id).toWorld);
    const Course course = named && named->as<SplineLayer>() ? named->as<SplineLayer>()->course() : Course();
    for (size_t at = 0; at < course.size(); ++at)
        line.push_back({toWorld(course[at].place, 0),
                        toWorld(glm::normalize(course[std::min(at + 1, course.size() - 1)].place -
                                               course[std::max<size_t>(at, 1) - 1].place + 1e-12),
                                0),
                        {},
                        course[at].along});
    if (line.size() < 2)
        return fail("'{}' is not the name of one spline or rail", follow.spline);
    return line;
}

Result<Project> withKey(const Project& project, Id node, const Parameter& parameter, double seconds) {
    const Node* animator = animatorOf(project, node, parameter.key);
    if (animator && !animator->as<Track>())
        return fail("{} of {} is set by {}", parameter.key, project.find(node)->name, animator->name);
    const Track track = animator ? *animator->as<Track>() : Track{std::string(parameter.key)};
    TILTH_TRY(std::vector<Track::Key> keys, track.keysFor(parameter));
    Value value = project.find(node)->settings.get(parameter);
    if (parameter.key == "rotation" && !keys.empty()) { // The short way round.
        const glm::dvec3 near = std::get<glm::dvec3>(track.at(seconds, keys, parameter));
        auto& degrees = std::get<glm::dvec3>(value);
        const glm::dvec3 turned = degrees + 360.0 * glm::round((near - degrees) / 360.001);
        degrees = glm::mix(degrees, turned, glm::lessThanEqual(glm::abs(turned), glm::dvec3(360)));
    }
    keys.push_back({seconds, value});
    if (animator)
        return setSettings(project, animator->id, track.with(keys, parameter));
    return addNode(project,
                   {.name = freeName(project, fmt::format("{}-{}", project.find(node)->name, parameter.key)),
                    .settings = track.with(keys, parameter),
                    .parent = node});
}

Result<Project> withChangesKeyed(const Project& before, Project after, double seconds) {
    const Project edited = after;
    for (const Node* node : edited.all(Track::kind())) {
        const Node& holder = *edited.find(node->parent);
        const Parameter* parameter = holder.kind().find(node->as<Track>()->key);
        const Node* old = before.find(holder.id);
        if (parameter && old && Track::canHold(*parameter) &&
            animatorOf(edited, holder.id, parameter->key) == node &&
            old->settings.get(*parameter) != holder.settings.get(*parameter)) {
            TILTH_TRY(after, withKey(after, holder.id, *parameter, seconds));
        }
    }
    return after;
}

} // namespace tilth
