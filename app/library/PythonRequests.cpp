#include "PythonRequests.h"

#include "base/Text.h"
#include "commands/Catalogue.h"
#include "commands/Running.h"
#include "evaluation/AnimatedScene.h"
#include "evaluation/SceneInstances.h"
#include "exporters/RasterExport.h"
#include "exporters/RunExport.h"
#include "exporters/SensorExport.h"
#include "importers/ArrayImport.h"
#include "io/GeoJsonGeometry.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/TerrainQueries.h"
#include "spatial/Rotation.h"
#include "terrain/LayerStack.h"

namespace tilth::python {
namespace {

/// Texts come as Latin-1 spellings of their bytes, since a file's name need not be UTF-8.
std::string bytesOf(const Json& text) {
    const auto& spelt = text.get_ref<const std::string&>();
    std::string bytes;
    for (size_t at = 0; at < spelt.size(); ++at)
        if ((spelt[at] & 0x80) == 0) {
            bytes += spelt[at];
        } else {
            bytes += char(spelt[at] << 6 | (spelt[at + 1] & 0x3f));
            ++at;
        }
    return bytes;
}

Arguments argumentsOf(const Request& request) {
    Arguments arguments;
    for (const auto& entry : request.given.at("options").items()) {
        std::vector<std::string> texts(entry.value().size());
        std::ranges::transform(entry.value(), texts.begin(), bytesOf);
        arguments.set(entry.key(), std::move(texts));
    }
    return arguments;
}

/// As commands that only read it see it.
Result<Query> queryAtStart(const Request& request) {
    const Query query = request.own.scene.query(request.job);
    TILTH_TRY(const Project posed, sceneAt(query, 0, request.warnings));
    return query.about(posed);
}

Result<Json> reportOf(const Outcome& outcome) {
    return Json{{"results", outcome.json}, {"summary", outcome.summary}};
}

Result<Json> runCommand(const Request& request) {
    const Command& command =
        *std::ranges::find(commands(), request.given.at("command").get<std::string>(), &Command::name);
    const bool namesFile = request.given.contains("file");
    const Call call{.command = &command,
                    .scene = namesFile ? bytesOf(request.given["file"]) : "",
                    .arguments = argumentsOf(request)};
    if (command.checkUsage)
        TILTH_CHECK(command.checkUsage(call.arguments));
    TILTH_TRY(const Outcome outcome, runGuarded(request.given.at("threads"), [&] {
                  return namesFile
                             ? runOnFile(call, request.job, request.warnings)
                             : runOnProject(request.own.scene.query(request.job), call, request.warnings);
              }));
    if (outcome.project && !namesFile) {
        TILTH_CHECK(request.job.proceed());
        request.own.scene.project = *outcome.project;
    }
    return reportOf(outcome);
}

Result<Json> openFile(const Request& request) {
    TILTH_CHECK(
        request.own.scene.open(bytesOf(request.given.at("file")), false, request.warnings, request.job));
    return Json();
}

Result<Json> saveFile(const Request& request) {
    TILTH_CHECK(request.own.scene.save(bytesOf(request.given.at("file")), request.job));
    return Json();
}

Result<Json> copyScene(const Request& request) {
    request.made.scene = request.own.scene.copy();
    return Json();
}

Json referenceTo(const Node& node) {
    return {node.id, node.kind().name};
}

Result<const Node*> nodeOf(const Request& request, const char* key) {
    const Node* node = request.own.scene.project.find(request.given.at(key).get<Id>());
    return node ? Result(node) : fail("this node has been removed from its scene");
}

Result<Json> findNode(const Request& request) {
    TILTH_TRY(const Node* node, findByName(request.own.scene.project, bytesOf(request.given.at("name"))));
    return referenceTo(*node);
}

Result<Json> newestNode(const Request& request) {
    const Project& project = request.own.scene.project;
    const std::vector<const Node*> nodes =
        project.all(*findNodeKind(bytesOf(request.given.at("kind")))->kind);
    return referenceTo(*nodes.back());
}

Result<Json> listNodes(const Request& request) {
    const Project& project = request.own.scene.project;
    Json nodes = Json::array();
    for (const Node* node : request.given.contains("parent")
                                ? project.children(request.given["parent"].get<Id>())
                                : project.all())
        if (node->id != Id::Root)
            nodes.push_back(referenceTo(*node));
    return nodes;
}

Result<Json> describeNode(const Request& request) {
    const Project& project = request.own.scene.project;
    TILTH_TRY(const Node* node, nodeOf(request, "id"));
    Json values = Json::object();
    for (const Parameter& row : node->kind().parameters)
        values[std::string(row.key)] = valueAsJson(row, node->settings.get(row));
    if (const Law* law = node->as<Law>())
        for (const std::string_view pair : words(law->parameters)) {
            const std::string_view text = words(pair, "=").back();
            const std::optional<double> number = parseNumber(text);
            values[std::string(words(pair, "=").front())] = number ? Json(*number) : Json(text);
        }
    return Json{{"name", node->name},
                {"path", pathOf(project, *node)},
                {"parent", node->parent == Id::Root ? Json() : referenceTo(*project.find(node->parent))},
                {"values", values}};
}

Json lend(Handle& made, std::shared_ptr<const void> values, const void* first, const char* type,
          const Json& shape) {
    made.values = std::move(values);
    return {{"data", {reinterpret_cast<std::uintptr_t>(first), true}}, {"typestr", type}, {"shape", shape}};
}

Result<Json> readMap(const Request& request) {
    const Arguments arguments = argumentsOf(request);
    TILTH_TRY(const auto size, arguments.pair("--size", 'x'));
    TILTH_TRY(const Query query, queryAtStart(request));
    TILTH_TRY(const MapArray map, mapArrayOf(query, *arguments.text("--map"), size, request.warnings));
    if (const auto* numbers = std::get_if<0>(&map))
        return lend(request.made, *numbers, (*numbers)->values().data(), "=f4",
                    {(*numbers)->rows(), (*numbers)->columns()});
    const auto& image = std::get<1>(map);
    return lend(request.made, image, image->values().data(), "|u1", {image->rows(), image->columns(), 4});
}

template <auto Add>
Result<Json> addArray(const Request& request) {
    OpenScene& scene = request.own.scene;
    const Json& shape = request.given.at("shape");
    Grid<float> values(shape.at(1).get<int>(), shape.at(0).get<int>());
    std::copy_n(request.values, values.values().size(), values.values().begin());
    Node node{bytesOf(request.given.at("name")), Settings(Terrain::kind())};
    if (!request.given.at("parent").is_null()) {
        TILTH_TRY(const Node* parent, nodeOf(request, "parent"));
        node.parent = parent->id;
    }
    TILTH_TRY(const Project added, Add(scene.project, std::move(node), values, request.warnings));
    TILTH_TRY(scene.project, settledProjectOf(scene.query(request.job).about(added)));
    return Json();
}

/// Unrounded, and with an area of one part as a Polygon.
Json geometryOf(const Feature& feature) {
    Json geometry = geoJsonGeometryOf(feature, [](Point place) { return Json{place.x, place.y}; });
    if (feature.area.parts.size() == 1)
        return {{"type", "Polygon"}, {"coordinates", geometry["coordinates"][0]}};
    return geometry;
}

template <auto Gather>
Result<Json> listFeatures(const Request& request) {
    TILTH_TRY(const Query query, queryAtStart(request));
    TILTH_TRY(const std::vector<Feature> all, Gather(query));
    Json features = Json::array();
    for (const Feature& feature : all)
        features.push_back(
            {{"type", "Feature"}, {"geometry", geometryOf(feature)}, {"properties", feature.attributes}});
    warnOfFlatGround(query.project, request.warnings);
    return Json{{"features", features}, {"on_earth", !georeferenceOf(query.project).crs.empty()}};
}

Result<Json> startRun(const Request& request) {
    TILTH_TRY(const Query query, queryAtStart(request));
    TILTH_TRY(PhysicsRun run, PhysicsRun::start({query, argumentsOf(request), request.warnings}));
    Json names = Json::array();
    for (const Cast::Role& role : run.simulation->cast()->roles)
        names.push_back(nameOfBody(run.project, role.id));
    const double step = run.simulation->stepping().step;
    request.made.run = std::move(run);
    return Json{{"names", names}, {"step", step}};
}

Result<Json> advanceRun(const Request& request) {
    Simulation& simulation = *request.own.run->simulation;
    for (std::int64_t left = request.given.at("steps"); left > 0; --left) {
        TILTH_CHECK(request.job.proceed());
        TILTH_CHECK(simulation.step(simulation.stepping().step));
    }
    TILTH_CHECK(simulation.runTo(simulation.engine().time() + request.given.at("seconds").get<double>(),
                                 request.job));
    return Json(simulation.engine().time());
}

/// A row for each body: position, velocity, orientation and spin.
Result<Json> readBodies(const Request& request) {
    const auto rows = std::make_shared<std::vector<double>>();
    const std::vector<BodyState> bodies = request.own.run->simulation->bodies();
    rows->reserve(1); // An array of no rows still needs an address.
    for (const auto& [id, place, velocity, turning] : bodies) {
        const glm::dquat turn = rotationOf(place);
        const glm::dvec3 spin = glm::degrees(turning);
        rows->insert(rows->end(), {place[3].x, place[3].y, place[3].z, velocity.x, velocity.y, velocity.z,
                                   turn.x, turn.y, turn.z, turn.w, spin.x, spin.y, spin.z});
    }
    return lend(request.made, rows, rows->data(), "=f8", {bodies.size(), 13});
}

} // namespace

Result<Json> answer(const Request& request) {
    static const std::map<std::string, Result<Json> (*)(const Request&)> answers{
        {"command", runCommand},
        {"open", openFile},
        {"save", saveFile},
        {"copy", copyScene},
        {"find", findNode},
        {"newest", newestNode},
        {"nodes", listNodes},
        {"node", describeNode},
        {"map", readMap},
        {"add layer", addArray<addHeightLayer>},
        {"add mask", addArray<addPaintedMask>},
        {"fields", listFeatures<fieldFeatures>},
        {"zones", listFeatures<zoneFeatures>},
        {"stations", listFeatures<stationFeatures>},
        {"start", startRun},
        {"advance", advanceRun},
        {"bodies", readBodies},
        {"report", [](const Request& asked) { return reportOf(asked.own.run->report()); }},
        {"layers painted", [](const Request& asked) {
             return Result<Json>(LayerStack::layersPaintedWith(asked.own.scene.query().parts()));
         }}};
    return answers.at(request.given.at("do"))(request);
}

} // namespace tilth::python
