#include "project/Edits.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "project/BodyLinks.h"
#include "project/FileReferences.h"
#include "project/IgnoredKeys.h"
#include "project/LawEdits.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/SceneGraph.h"
#include "readings/ProbeLog.h"
#include "sensors/Sensor.h"

#include <map>

namespace tilth {
namespace {

Result<Node> existingNode(const Project& project, Id id) {
    const Node* node = project.find(id);
    return node ? Result<Node>(*node) : fail("that item is no longer in the scene");
}

/// For messages that start with a key.
Error inNode(std::string_view name, const Error& error) {
    return fail("{}.{}", name, error.message);
}

} // namespace

Result<> checkName(std::string_view name) {
    if (trim(name).empty())
        return fail("a name cannot be blank");
    if (!isPlainText(name))
        return fail("a name must be UTF-8 text on one line");
    return {};
}

Result<> checkDepth(int depth) {
    if (depth > limits::nodeDepth)
        return fail("nodes are nested deeper than the limit of {} levels", limits::nodeDepth);
    return {};
}

Result<> checkSingle(const Kind& kind, bool isPresent) {
    if (isPresent && findNodeKind(kind.name)->single)
        return fail("a scene has only one {}, and this one has it already", kind.name);
    return {};
}

Result<> checkPlace(const Project& project, const Kind& kind, Id parent, int levelsWithin) {
    const NodeKind& rules = *findNodeKind(kind.name);
    TILTH_TRY(const Node holder, existingNode(project, parent));
    if (!rules.mayStandIn(holder.kind()))
        return fail("'{}' cannot hold this {}, which belongs in: {}", holder.name, kind.name,
                    rules.parentNames());
    return checkDepth(depthOf(project, parent) + 1 + levelsWithin);
}

Result<Project> addNode(Project project, Node node) {
    const Kind& kind = node.kind();
    const NodeKind& rules = *findNodeKind(kind.name);
    if (project.size() > limits::nodes)
        return fail("a scene holds at most {} nodes", withThousands(limits::nodes));
    TILTH_CHECK(checkSingle(kind, project.only(kind) != nullptr));

    if (node.parent == Id::None) {
        const Kind& usual = *rules.parents.front();
        if (&usual != &SceneRoot::kind() && !findNodeKind(usual.name)->single)
            return fail("this {} needs a parent: {}", kind.name, rules.parentNames());
        if (!project.only(usual)) {
            TILTH_TRY(project, addNode(project, {{}, Settings(usual)}));
        }
        node.parent = project.only(usual)->id;
    }
    TILTH_CHECK(checkPlace(project, kind, node.parent));
    if (node.name.empty())
        node.name = freeName(project, kind.name);
    node.settings = withFilesFound(project, node.settings);
    TILTH_CHECK(checkName(node.name));
    if (const Result<> valid = node.settings.validate(); !valid)
        return inNode(node.name, valid.error());
    project.insert(std::move(node));
    return project;
}

Result<Project> removeNode(Project project, Id id) {
    TILTH_CHECK(existingNode(project, id));
    if (id == Id::Root)
        return fail("the scene itself cannot be removed");
    project.erase(id);
    return project;
}

Result<Project> renameNode(Project project, Id id, std::string name) {
    TILTH_TRY(Node node, existingNode(project, id));
    TILTH_CHECK(checkName(name));
    const Project before = project;
    for (const Node* link : linkingNodes(before))
        if (Node changed = withLinksRenamed(
                *link, before, *link,
                [&](Id target) { return target == id ? std::optional(name) : std::nullopt; });
            changed.settings != link->settings)
            project.replace(std::move(changed));
    for (const Node* holder : node.as<Sensor>() ? before.all(ProbeLog::kind()) : std::vector<const Node*>())
        if (ProbeLog log = *holder->as<ProbeLog>(); log.sensor == node.name) {
            log.sensor = name;
            project.replace({holder->name, log, holder->foreign, holder->id, holder->parent, holder->order});
        }
    node.name = std::move(name);
    project.replace(std::move(node));
    return project;
}

Result<Project> setValues(Project project, Id id, const std::vector<Assignment>& changes) {
    TILTH_TRY(const Node node, existingNode(project, id));
    Result<Settings> changed = node.settings.with(changes);
    if (!changed)
        return inNode(node.name, changed.error());
    return setSettings(std::move(project), id, *std::move(changed));
}

Result<Project> setSettings(Project project, Id id, Settings settings) {
    TILTH_TRY(Node node, existingNode(project, id));
    if (&settings.kind() != &node.kind())
        return fail("{} is not a {}", node.name, settings.kind().name);
    if (const Result<> valid = settings.validate(); !valid)
        return inNode(node.name, valid.error());
    node.settings = withFilesFound(project, std::move(settings));
    project.replace(std::move(node));
    return project;
}

Result<Project> setOnly(Project project, Settings settings) {
    const Node* node = project.only(settings.kind());
    if (!node)
        return addNode(std::move(project), {{}, std::move(settings)});
    return setSettings(std::move(project), node->id, std::move(settings));
}

Result<Assignment> parseAssignment(const Kind& kind, std::string_view key, std::string_view text) {
    TILTH_TRY(const Parameter* parameter, kind.require(key));
    TILTH_TRY(Value value, parameter->parse(text).at(key));
    return Assignment{parameter, std::move(value)};
}

Result<Project> setFromText(Project project, const std::vector<std::string>& assignments,
                            Warnings* warnings) {
    const Project before = project;
    std::map<Id, std::vector<Assignment>> changes;
    std::map<Id, std::string> newNames;
    for (const std::string_view text : assignments) {
        // A name may hold = too, so the sign that counts is the first one after a dot.
        const size_t equals = text.find('=', text.find('.'));
        if (equals == std::string_view::npos)
            return fail("'{}' is not NAME.KEY=VALUE, such as noise.seed=4", text);
        const size_t dot = text.rfind('.', equals);
        const std::string_view key = text.substr(dot + 1, equals - dot - 1);
        TILTH_TRY(const Node* node, findByName(project, text.substr(0, dot)));
        if (key == "name") {
            newNames[node->id] = text.substr(equals + 1);
            continue;
        }
        if (const Id id = node->id; node->as<Law>()) {
            TILTH_TRY(project, setLawValue(project, id, key, text.substr(equals + 1)));
            continue;
        }
        Result<Assignment> change = parseAssignment(node->kind(), key, text.substr(equals + 1));
        if (!change)
            return inNode(node->name, change.error());
        changes[node->id].push_back(*std::move(change));
    }
    for (const auto& [id, values] : changes) {
        TILTH_TRY(project, setValues(project, id, values));
    }
    if (warnings)
        for (const auto& [id, values] : changes)
            explainChanges(project, *project.find(id), before.find(id)->settings, values, *warnings);
    for (const auto& [id, name] : newNames) {
        TILTH_TRY(project, renameNode(project, id, name));
    }
    return project;
}

} // namespace tilth
