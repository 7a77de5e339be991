#include "project/LawEdits.h"

#include "base/Text.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "scene/Entity.h"
#include "terrain/Terrain.h"

namespace tilth {

namespace {

std::string spelt(const LoadedLaw& law, const std::vector<double>& values) {
    std::vector<std::string> pairs(values.size());
    for (size_t index = 0; index < values.size(); ++index)
        pairs[index] = fmt::format("{}={}", law.parameters[index].key,
                                   law.parameters[index].format(law.valueOf(values, index)));
    return fmt::format("{}", fmt::join(pairs, " "));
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

bool hasSolids(const Project& project) {
    return std::ranges::any_of(project.all(Entity::kind()),
                               [](const Node* node) { return node->as<Entity>()->mass > 0; });
}

Result<Project> withUsualLaws(Project project) {
    if (project.only(Law::kind()))
        return project;
    const auto hasField = [&](ForceField::Type type) {
        return std::ranges::any_of(project.all(ForceField::kind()),
                                   [&](const Node* node) { return node->as<ForceField>()->type == type; });
    };
    const bool falls = hasField(ForceField::Type::Gravity) || project.only<Terrain>() || hasSolids(project);
    if (falls && !hasField(ForceField::Type::Gravity)) {
        TILTH_TRY(project, addNode(project, {freeName(project, "earth"), ForceField{}}));
    }

    for (const auto& [name, wanted] : {std::pair{"motion", true},
                                       {"gravity", falls},
                                       {"electric", hasField(ForceField::Type::Electric)},
                                       {"magnetic", hasField(ForceField::Type::Magnetic)},
                                       {"springs", project.only<Spring>() != nullptr},
                                       {"contact", true},
                                       {"rigid", hasSolids(project)}})
        if (wanted) {
            TILTH_TRY(project, switchLaw(project, name, true));
        }
    return project;
}

Result<Project> withImpliedLaws(Project project, Warnings& warnings) {
    if (!project.only<Law>())
        return project;
    for (const auto& [name, wanted] :
         {std::pair{"springs", project.only<Spring>() != nullptr}, {"rigid", hasSolids(project)}})
        if (wanted && !lawNamed(project, name)) {
            TILTH_TRY(project, switchLaw(project, name, true));
        }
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
    if (project.only<PointMass>())
        expect("motion", "point masses do not move");
    if (project.only<ContactSurface>() ||
        (project.only<PointMass>() && project.only<Terrain>() && hasGravityField))
        expect("contact", "point masses pass through everything");
    // A law that is switched off says that its absence is meant.
    const Node* gravity = lawNamed(project, "gravity");
    if (!hasGravityField && (gravity ? gravity->as<Law>()->enabled
                                     : !lawNamed(project, "nbody") && !lawNamed(project, "nbody-opencl")))
        warnings.emplace_back("there is no gravity; add a force-field and the law gravity, or add that law "
                              "switched off to say that none is meant");
    return project;
}

} // namespace tilth
