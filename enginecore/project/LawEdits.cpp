#include "project/LawEdits.h"

#include "base/Text.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "scene/Entity.h"
#include "scene/SoftBodies.h"
#include "scene/Vehicle.h"
#include "terrain/Spline.h"
#include "terrain/Terrain.h"
#include "terrain/Water.h"
#include "terrain/water/Lake.h"
#include "terrain/water/Streams.h"

namespace tilth {

namespace {

std::string spelt(const LoadedLaw& law, const std::vector<double>& values) {
    std::vector<std::string> pairs(values.size());
    for (size_t index = 0; index < values.size(); ++index)
        pairs[index] = fmt::format("{}={}", law.parameters[index].key,
                                   law.parameters[index].format(law.valueOf(values, index)));
    return fmt::format("{}", fmt::join(pairs, " "));
}

bool hasSoftBodies(const Project& project) {
    return project.only<Rope>() || project.only<Cloth>() || project.only<Jelly>();
}

/// Whether anything but point masses can move.
bool hasHeavyThings(const Project& project) {
    return hasSolids(project) || hasSoftBodies(project) || project.only<Liquid>();
}

bool mayHoldWater(const Project& project) {
    return project.only<Water>() || project.only<Lake>() || project.only<Rivers>() ||
           std::ranges::any_of(project.every<SplineLayer>(), &SplineLayer::carriesWater);
}

/// Adds those that nodes have no use without, unless they are there.
Result<Project> withOwnLaws(Project project) {
    const Node* contact = lawNamed(project, "contact");
    const bool mayMeet = project.all(PointMass::kind()).size() > 1 ||
                         (project.only<PointMass>() && project.only<Entity>()) ||
                         (project.only<PointMass>() && project.only<Vehicle>());
    for (const auto& [name, wanted] : {std::pair{"springs", project.only<Spring>() != nullptr},
                                       {"rails", project.only<Rail>() != nullptr},
                                       {"wheels", project.only<Vehicle>() != nullptr},
                                       {"rigid", hasSolids(project)},
                                       {"soft", hasSoftBodies(project)},
                                       {"liquid", project.only<Liquid>() != nullptr},
                                       {"collisions", mayMeet && contact && contact->as<Law>()->enabled}})
        if (wanted && !lawNamed(project, name)) {
            TILTH_TRY(project, switchLaw(project, name, true));
        }
    return project;
}

} // namespace

Result<std::vector<double>> valuesOf(const Law& node, const LoadedLaw& law) {
    std::vector<double> values = law.defaults();
    for (const std::string_view pair : words(node.parameters))
        TILTH_CHECK(law.assign(values, words(pair, "=").front(), words(pair, "=").back()).at(law.name()));
    return values;
}

Result<Project> setLawValue(Project project, Id id, std::string_view key, std::string_view text) {
    const Node& node = *project.find(id);
    if (Law::kind().find(key)) {
        TILTH_TRY(const Assignment change, parseAssignment(Law::kind(), key, text).at(node.name));
        return setValues(std::move(project), id, {change});
    }
    Law changed = *node.as<Law>();
    if (const LoadedLaw* law = LawLibrary::installed().find(node.name)) {
        TILTH_TRY(std::vector<double> values, valuesOf(changed, *law));
        TILTH_CHECK(law->assign(values, key, text).at(node.name));
        changed.parameters = spelt(*law, values);
    } else {
        std::vector<std::string_view> others = words(changed.parameters);
        std::erase_if(others, [&](std::string_view pair) { return words(pair, "=").front() == key; });
        changed.parameters = trim(fmt::format("{} {}={}", fmt::join(others, " "), key, text));
    }
    return setSettings(std::move(project), id, changed);
}

const Node* lawNamed(const Project& project, std::string_view name) {
    for (const Node* node : project.named(name))
        if (node->as<Law>())
            return node;
    return nullptr;
}

Result<Project> switchLaw(const Project& project, const std::string& name, bool on) {
    const Node* node = lawNamed(project, name);
    Law changed{on, node ? node->as<Law>()->parameters : ""};
    if (const LoadedLaw* law = LawLibrary::installed().find(name))
        if (const auto values = valuesOf(changed, *law))
            changed.parameters = spelt(*law, *values);
    return node ? setSettings(project, node->id, changed) : addNode(project, {name, changed});
}

bool hasBodies(const Project& project) {
    return project.only<PointMass>() || hasHeavyThings(project);
}

bool hasSolids(const Project& project) {
    return project.only<Vehicle>() || std::ranges::any_of(project.all(Entity::kind()), [](const Node* node) {
               return node->as<Entity>()->mass > 0;
           });
}

Result<Project> withUsualLaws(Project project) {
    if (project.only(Law::kind()))
        return project;
    const auto hasField = [&](ForceField::Type type) {
        return std::ranges::any_of(project.all(ForceField::kind()),
                                   [&](const Node* node) { return node->as<ForceField>()->type == type; });
    };
    const bool falls = hasField(ForceField::Type::Gravity) || project.only<Terrain>() ||
                       hasHeavyThings(project) || project.only<Rail>();
    if (falls && !hasField(ForceField::Type::Gravity)) {
        TILTH_TRY(project, addNode(project, {freeName(project, "earth"), ForceField{}}));
    }

    for (const auto& [name, wanted] : {std::pair{"motion", true},
                                       {"gravity", falls},
                                       {"electric", hasField(ForceField::Type::Electric)},
                                       {"magnetic", hasField(ForceField::Type::Magnetic)},
                                       {"springs", project.only<Spring>() != nullptr},
                                       {"contact", true},
                                       {"buoyancy", falls && mayHoldWater(project)}})
        if (wanted) {
            TILTH_TRY(project, switchLaw(project, name, true));
        }
    return withOwnLaws(project);
}

Result<Project> withImpliedLaws(Project project, Warnings& warnings) {
    if (!project.only<Law>())
        return project;
    TILTH_TRY(project, withOwnLaws(project));
    const auto expect = [&](std::string_view law, std::string_view what) {
        if (!lawNamed(project, law))
            warnings.push_back(fmt::format("{}, since the scene does not have the law {}", what, law));
    };
    bool hasGravityField = false;
    for (const Node* field : project.all(ForceField::kind())) {
        const std::string law = field->settings.text(*ForceField::kind().find("kind"));
        hasGravityField = hasGravityField || law == "gravity";
        expect(law, field->name + " has no effect");
    }
    if (project.only<PointMass>() && !lawNamed(project, "relativity"))
        expect("motion", "point masses do not move");
    if (project.only<ContactSurface>() ||
        (project.only<PointMass>() && project.only<Terrain>() && hasGravityField))
        expect("contact", "point masses pass through everything");
    if (hasGravityField && hasBodies(project) && mayHoldWater(project))
        expect("buoyancy", "nothing floats");
    // A law that is switched off says that its absence is meant.
    const Node* gravity = lawNamed(project, "gravity");
    if (!hasGravityField && (gravity ? gravity->as<Law>()->enabled
                                     : !lawNamed(project, "nbody") && !lawNamed(project, "nbody-opencl")))
        warnings.emplace_back("there is no gravity; add a force-field and the law gravity, or add that law "
                              "switched off to say that none is meant");
    return project;
}

} // namespace tilth
