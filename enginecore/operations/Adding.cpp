#include "operations/Adding.h"

#include "nature/GroundMaterial.h"
#include "nature/Scatter.h"
#include "project/BodyLinks.h"
#include "project/Names.h"
#include "scene/Entity.h"
#include "scene/Light.h"
#include "scene/Particles.h"
#include "terrain/Mask.h"
#include "terrain/Water.h"

namespace tilth {
namespace {

/// Plants stay off cliffs, and nothing stands in the sea, until the user says otherwise.
Result<Project> withUsualMasks(Project project, Id scatter) {
    if (const auto* water = project.only<Water>()) {
        const Mask dry{Mask::Type::Height, water->level + 2, 1e5, 1};
        TILTH_TRY(
            project,
            addNode(project, {.name = freeName(project, "ashore"), .settings = dry, .parent = scatter}));
    }
    if (project.find(scatter)->as<Scatter>()->model == "rock")
        return project;
    return addNode(project, {.name = freeName(project, "off-cliffs"),
                             .settings = Mask{Mask::Type::Slope, 0, 30, 5},
                             .parent = scatter});
}

/// Over another material, rock starts on the cliffs and snow on the peaks, rather than hide all the rest.
Result<Project> withUsualRule(const Project& project, const Node& material, Range heights) {
    const std::string& source = material.as<GroundMaterial>()->source;
    const bool isRock = source == "rock";
    if (project.all(GroundMaterial::kind()).size() < 2 || (!isRock && source != "snow" && source != "ice"))
        return project;
    const Mask rule = isRock ? Mask{Mask::Type::Slope, 30, 90, 5}
                             : Mask{Mask::Type::Height, std::round(heights.min + 0.7 * heights.span()), 1e5,
                                    std::ceil(heights.span() / 15)};
    return addNode(
        project,
        {.name = freeName(project, isRock ? "cliffs" : "peaks"), .settings = rule, .parent = material.id});
}

/// The middle of the view, or beside what stands there. A light or an emitter goes to the selected entity.
glm::dvec3 placeFor(const Project& project, const Settings& settings, const AddingContext& context) {
    const Node* selected = context.selection.empty() ? nullptr : project.find(context.selection.back());
    if (selected && selected->as<Entity>() && (settings.as<Emitter>() || settings.as<Light>()))
        return worldPlacementOf(project, selected->id).position();
    constexpr double room = 1.5;
    constexpr int mostSteps = 8;
    const std::vector<const Node*> entities = project.all(Entity::kind());
    for (int step = 0; settings.as<Entity>() && step < mostSteps; ++step) {
        const int sideways = step % 2 == 0 ? -step / 2 : (step + 1) / 2;
        const Point place = toMap(context.middle + context.right * (sideways * 1.1 * room));
        if (std::ranges::none_of(entities, [&](const Node* other) {
                return glm::distance(toMap(other->as<Entity>()->place.position), place) < room;
            }))
            return toWorld(place, context.ground ? context.ground->heightNear(place) : context.middle.y);
    }
    return context.middle;
}

} // namespace

Result<Id> holderFor(const Project& project, const Kind& kind, const std::vector<Id>& selection) {
    const Node* holder = selection.empty() ? nullptr : project.find(selection.back());
    if (holder && &holder->kind() == &kind)
        holder = project.find(holder->parent);
    const NodeKind& rules = *findNodeKind(kind.name);
    if (holder && rules.mayStandIn(holder->kind()))
        return holder->id;
    return fail("first select the {} that is to have the {}",
                &kind == &Mask::kind() ? "layer, material, tint or scatter" : rules.parentNames(), kind.name);
}

Result<Arranged> addOffered(const Project& project, const Offer& offer, const AddingContext& context) {
    const Kind& kind = offer.settings.kind();
    const Arrival arrival = findNodeKind(kind.name)->arrival;
    Node node{freeName(project, offer.name), offer.settings};
    const glm::dvec3 place = glm::round(placeFor(project, offer.settings, context) * 100.0) / 100.0 + 0.0;
    if (arrival == Arrival::InView) {
        const Parameter* position = kind.find("position");
        TILTH_TRY(
            node.settings,
            node.settings.with({{position, place + std::get<glm::dvec3>(node.settings.get(*position))}}));
    } else if (arrival == Arrival::OnMap) {
        TILTH_TRY(node.settings, node.settings.with({{kind.find("east"), toMap(place).x},
                                                     {kind.find("north"), toMap(place).y}}));
    } else if (arrival == Arrival::InSelected) {
        TILTH_TRY(node.parent, holderFor(project, kind, context.selection));
    }
    TILTH_TRY(Project changed, arrival == Arrival::BetweenSelected ? addLink(project, kind, context.selection)
                                                                   : addNode(project, node));
    const Id added = changed.newest();
    if (node.as<Scatter>()) {
        TILTH_TRY(changed, withUsualMasks(changed, added));
    }
    if (node.as<GroundMaterial>() && context.ground) {
        TILTH_TRY(changed, withUsualRule(changed, *changed.find(added), context.ground->range()));
    }
    return Arranged{changed, {added}};
}

} // namespace tilth
