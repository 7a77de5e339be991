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
    const bool falls = hasField(ForceField::Type::Gravity) || project.only<Terrain>();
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

} // namespace tilth
