#include "base/Text.h"
#include "commands/Command.h"
#include "evaluation/MaterialFolder.h"
#include "evaluation/WaterProducts.h"
#include "importers/MaskImport.h"
#include "importers/StampImport.h"
#include "operations/RoomFinding.h"
#include "project/Animation.h"
#include "project/BodyLinks.h"
#include "project/Edits.h"
#include "project/FileReferences.h"
#include "project/IgnoredKeys.h"
#include "project/LawEdits.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "scene/Rooms.h"
#include "terrain/Mask.h"
#include "terrain/water/Streams.h"

namespace tilth {
namespace {

void warnOfMissingFiles(const Invocation& call, const Project& changed) {
    posedAt(changed, 0, nullptr, call.warnings);
    Project::difference(call.project, changed, [&](const Node*, const Node* node) {
        for (const Parameter& parameter : node->kind().parameters) {
            if (parameter.file == FileUse::Output || !namesFile(parameter, node->settings.get(parameter)))
                continue;
            const Path file = node->settings.text(parameter);
            Warnings problems;
            if (parameter.file == FileUse::Pictures)
                problems = MaterialFolder::read(file, {})->warnings;
            else if (const auto size = readableSize(file); !size)
                problems = {size.error().message};
            for (const std::string& problem : problems)
                call.warnings.push_back(fmt::format("{}.{}: {}", node->name, parameter.key, problem));
        }
    });
}

Result<Outcome> runSet(const Invocation& call) {
    TILTH_TRY(Project project, setFromText(call.project, call.arguments.list("ASSIGNMENTS"), &call.warnings));
    warnOfMissingFiles(call, project);
    return Outcome{project};
}

Result<std::pair<std::string_view, std::string_view>> keyAndValue(std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        return fail("--set: '{}' is not KEY=VALUE", text);
    return std::pair(text.substr(0, equals), text.substr(equals + 1));
}

Result<Settings> settingsFromText(const std::string& kindName, const std::vector<std::string>& assignments,
                                  std::vector<Assignment>& values) {
    const NodeKind* rules = findNodeKind(kindName);
    if (!rules) {
        std::vector<std::string_view> names(nodeKinds().size());
        std::ranges::transform(nodeKinds(), names.begin(),
                               [](const NodeKind& entry) { return entry.kind->name; });
        return fail("there is no kind '{}'; choose from {}", kindName, fmt::join(names, ", "));
    }
    for (const std::string_view text : assignments) {
        TILTH_TRY(const auto given, keyAndValue(text));
        const std::string_view key = given.first.substr(given.first.rfind('.') + 1);
        TILTH_TRY(Assignment value, parseAssignment(*rules->kind, key, given.second));
        values.push_back(std::move(value));
    }
    return Settings(*rules->kind).with(values);
}

Result<Outcome> addLaw(const Invocation& call) {
    const auto name = call.arguments.text("--name");
    if (!name)
        return fail("--name: a law needs its name; tilth laws lists them");
    if (const auto known = LawLibrary::installed().require(*name); !known)
        call.warnings.push_back(known.error().message + ". It will act only with --laws");
    TILTH_TRY(Project project, switchLaw(call.project, *name, true));
    const Id id = lawNamed(project, *name)->id;
    for (const std::string_view text : call.arguments.list("--set")) {
        TILTH_TRY(const auto given, keyAndValue(text));
        TILTH_TRY(project, setLawValue(project, id, given.first, given.second));
    }
    return Outcome{project, {{"added", *name}}, fmt::format("Added {}\n", *name)};
}

Result<Outcome> runAdd(const Invocation& call) {
    if (call.arguments.text("KIND") == Law::kind().name)
        return addLaw(call);
    std::vector<Assignment> given;
    TILTH_TRY(Settings settings,
              settingsFromText(*call.arguments.text("KIND"), call.arguments.list("--set"), given));
    const auto image = call.arguments.text("--image");
    if (image && settings.as<Mask>() && assigns(given, "type") &&
        settings.as<Mask>()->type != Mask::Type::Painted)
        return fail("--image: a mask from a picture has the type painted");
    if (image && !settings.as<Mask>()) {
        if (!settings.as<StampLayer>())
            return fail("--image is for a stamp or a mask");
        TILTH_TRY(const StampLayer stamp,
                  withImage(*settings.as<StampLayer>(), *image, call.job, call.warnings));
        settings = stamp;
    }
    Node node{call.arguments.text("--name").value_or(""), std::move(settings)};
    if (const auto name = call.arguments.text("--parent")) {
        TILTH_TRY(const Node* parent, findByName(call.project, *name));
        node.parent = parent->id;
    }
    TILTH_TRY(Project project, addNode(call.project, std::move(node)));
    warnOfMissingFiles(call, project);
    const Id id = project.newest();
    if (image && project.find(id)->as<Mask>()) {
        TILTH_TRY(project, paintMaskFrom(project, id, *image, call.job, call.warnings));
    }
    const Node& added = *project.find(id);
    if (call.query.terrain && (added.as<Lake>() || added.as<Rivers>())) {
        TILTH_TRY(const auto water, waterOf(call.query.about(project)));
        call.warnings += waterWarnings(project, *water);
    }
    explainChanges(project, added, added.settings, given, call.warnings);
    const std::string path = pathOf(project, added);
    return Outcome{project, {{"added", path}}, fmt::format("Added {}\n", path)};
}

Result<Outcome> runRemove(const Invocation& call) {
    TILTH_TRY(const Node* node, findByName(call.project, *call.arguments.text("NAME")));
    TILTH_TRY(Project project, removeNode(call.project, node->id));
    const std::string path = pathOf(call.project, *node);
    for (const Node* link : linkingNodes(project))
        if (std::ranges::any_of(bodiesOf(call.project, *link),
                                [&](const Node* body) { return body && !project.find(body->id); }))
            call.warnings.push_back(
                fmt::format("{} has lost what it names, and will be left out", link->name));
    return Outcome{project, {{"removed", path}}, fmt::format("Removed {}\n", path)};
}

Result<Outcome> runRooms(const Invocation& call) {
    TILTH_TRY(const Node* building, findByName(call.project, *call.arguments.text("NAME")));
    TILTH_TRY(const Project project, suggestRooms(call.query, building->id));
    const auto countOf = [&](const Kind& kind) {
        return std::ranges::count(project.all(kind), building->id, &Node::parent);
    };
    return Outcome{project,
                   {{"rooms", countOf(Room::kind())}, {"portals", countOf(Portal::kind())}},
                   fmt::format("Found {} and {}\n", counted(countOf(Room::kind()), "room"),
                               counted(countOf(Portal::kind()), "portal"))};
}

Result<Outcome> runRelink(const Invocation& call) {
    TILTH_TRY(const Relinked result, relink(call.project, *call.arguments.text("FOLDER")));
    for (const Path& file : result.missing)
        call.warnings.push_back(fmt::format("{} is still missing", file.string()));
    return Outcome{result.project,
                   {{"relinked", result.found}, {"missing", result.missing.size()}},
                   fmt::format("Relinked {}\n", counted(result.found, "reference"))};
}

} // namespace

std::vector<Command> editCommands() {
    return {
        {"set",
         "Change parameters",
         "tilth set island.xml noise.octaves=8 terrain.min-height=0",
         SceneUse::Changes,
         {{"ASSIGNMENTS", "", "Each NAME.KEY=VALUE; docs/parameters.md lists the keys", true}},
         runSet},
        {"add",
         "Add an entity, layer, colour band, sensor or other node",
         "tilth add island.xml band --name scree --set colour=#9a9489 --set upper=0.8",
         SceneUse::Changes,
         {{"KIND", "", "Such as entity, light, perlin, band or sensor; docs/parameters.md lists them"},
          {"--name", "NAME", "What to call it"},
          {"--parent", "NAME", "The node that holds it"},
          {"--image", "FILE", "For a stamp or a mask, a picture or raster to take its shape from"},
          {"--set", "KEY=VALUE", "Give a parameter; may be repeated", true}},
         runAdd},
        {"remove",
         "Remove a node and all that it holds",
         "tilth remove island.xml water",
         SceneUse::Changes,
         {{"NAME", "", "Its name or path"}},
         runRemove},
        {"rooms",
         "Find the rooms and portals of a building",
         "tilth rooms town.xml inn",
         SceneUse::Changes,
         {{"NAME", "", "An entity or a group. Those that it has are replaced"}},
         runRooms},
        {"relink",
         "Find missing models and pictures in a folder",
         "tilth relink farm.xml ~/models",
         SceneUse::Changes,
         {{"FOLDER", "", "It is searched by file name, with all the folders in it"}},
         runRelink},
    };
}

} // namespace tilth
