#include "base/Text.h"
#include "commands/Console.h"
#include "drawing/SceneView.h"
#include "enginecore/Fixtures.h"
#include "enginecore/FullScene.h"
#include "evaluation/AnimatedScene.h"
#include "operations/Planning.h"
#include "project/Edits.h"
#include "project/Farm.h"
#include "project/IgnoredKeys.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/SavedCamera.h"
#include "project/SceneGraph.h"
#include "project/SensorQueries.h"
#include "render/HeadlessRenderer.h"
#include "render/Interior.h"
#include "terrain/Spline.h"

namespace tilth::test {
namespace {

/// Keys whose effect no command shows here (Effects and Animation test the shaders and the feet), that say
/// where files go, or that only say how to read the data beside them.
constexpr std::string_view unseenKeys = "physics.variable sky.distance entity.model-type stamp.data "
                                        "stamp.columns stamp.rows material.shader material.shader-values "
                                        "entity.plants-feet target.for target.folder";

/// What a key needs beyond its declared conditions, to show in the full scene.
const std::map<std::string_view, std::string_view> settingUp{
    {"spline.depth", "road.type=ditch"},
    {"elevation.detail", "terrain.samples=193"},
    {"mask.outline", "slopes.type=polygon"},
    {"entity.shape", "crate.mass=1"},
    {"sensors.seed", "sensors.layout=cover"},
    {"sensors.layers", "sensors.layout=clhs"},
    {"sensors.radius", "sensors.goal=coverage"},
    {"sensors.coverage", "sensors.goal=coverage"},
    {"bands.rock-colour", "bands.rock-slope=10"},
    {"light.rotation", "lamp.type=directional"},
    {"light.intensity", "dusk.key=range"},
    {"sun.latitude", "georeference.crs="},
    {"material.ambient", "sun.hour=19"},
    {"erosion.detail", "terrain.samples=321"},
    {"scatter.dry", "sea.level=2"},
    {"joint.breaking-force", "lid.velocity=0,3,0"},
    {"joint.start", "hinge.stiffness=9"},
    {"joint.min", "hinge.stiffness=9 hinge.start=-20"},
    {"scatter.collides",
     "bead.radius=9 rail.hidden=true bead.position=0,-37,30 bead.velocity=60,0,0 trees.density=200"},
    {"scatter.trunk", "trees.density=300"},
    {"rockfall.trees", "trees.density=300"},
    {"rope.self-collision",
     "rope.radius=0.1 rope.segments=20 rope.end=0,0.05,0 rope.tied-to= rope.pins=start"},
    {"cloth.self-collision",
     "cloth.position=-5,0.51,2 cloth.rotation=2,0,0 cloth.pins= cloth.segments=16 cloth.bending=0"},
    {"cloth.ties", "cloth.tied-to=lid"},
    {"jelly.ties", "jelly.tied-to=lid"},
    {"reach.bend", "grasp.target=hinge hinge.position=0.3,1.4,2.7"},
    {"room.wall", "cell.size=8,8,8"},
    {"portal.shut", "cell.size=1,1,1 hatch.position=0,0,0.5"},
    {"portal.width", "cell.size=1,1,1 hatch.position=0,0,0.5 hatch.shut=true"},
    {"portal.height", "cell.size=1,1,1 hatch.position=0,0,0.5 hatch.shut=true"},
    {"portal.rotation", "cell.size=1,1,1 hatch.position=0,0,0.5 hatch.shut=true"},
    {"portal.hidden", "cell.size=1,1,1 hatch.position=0,0,0.5 hatch.shut=true"},
    {"cloth.friction", "cloth.position=-5,0.51,2 cloth.rotation=20,0,0 cloth.pins="},
    {"emitter.collision", "fire.preset=sprinkler"},
    {"emitter.bounce", "fire.preset=sprinkler"},
    {"jelly.self-collision", "jelly.stiffness=1 jelly.segments=5"},
    {"cloth.tied-to", "cloth.ties=bottom"},
    {"jelly.tied-to", "jelly.ties=bottom"},
    {"entity.ragdoll", "farmer.mass=70"},
    {"rope.friction", "rope.position=-2,0.1,2 rope.tied-to="},
};

std::vector<std::string> assignmentsOf(std::string_view key) {
    const std::vector<std::string_view> each = words(settingUp.at(key));
    return {each.begin(), each.end()};
}

/// The node to try a key on, where that is not the first of its kind.
std::string_view subjectOf(const Kind& kind, std::string_view key) {
    if (kind.name == "entity")
        return std::ranges::count(
                   words("clip state next-clip next-at fade clips model model-scale ragdoll clip-at"), key) >
                       0
                   ? "farmer"
                   : "crate";
    return kind.name == "force-field" ? "charged"
           : kind.name == "mask"      ? "slopes"
           : kind.name == "scatter"   ? "trees"
           : kind.name == "probe-log" ? "well log"
           : key == "joins"           ? "track"
                                      : "";
}

std::vector<Value> otherValues(const Parameter& key, const Value& now, const Scratch& folder) {
    if (key.holds<bool>())
        return {!std::get<bool>(now)};
    if (key.holds<Colour>())
        return {Colour{250, 10, 200}, Colour{0, 0, 0}};
    if (key.holds<SharedRegion>())
        return {std::make_shared<const Region>(Region::rectangle({{-140, -140}, {60, 20}}))};
    if (key.holds<SharedBlob>())
        return {key.initial, makeBlob(folder.read("picture.png"), ".png")};
    if (const auto* vector = std::get_if<glm::dvec3>(&now))
        return {*vector + glm::dvec3(0.7, 0.4, 0.2), *vector + glm::dvec3(20, 30, 40), *vector - 20.0,
                glm::dvec3(0)};
    if (key.holds<std::string>())
        return {std::string(),
                std::string("oak"),
                std::string("shingle"),
                std::string("c"),
                std::string("0-0:100"),
                std::string("-100,0 100,90"),
                std::string("2024-01-01"),
                std::string("EPSG:32633"),
                std::string("-5"),
                std::string("2"),
                std::string("60"),
                std::string("integrator=euler"),
                std::string("slope"),
                std::string("2024-06-10 30"),
                std::string("reject"),
                std::string("top"),
                std::string("rail"),
                std::string("0=9"),
                std::string("start"),
                std::string("0;x;0"),
                std::string("0,0,0 1,-3,0"),
                std::string(R"({"owner":"x"})"),
                folder / "picture.png"};
    std::vector<Value> values;
    values.reserve(key.choices.size());
    for (int choice = 0; choice < std::ssize(key.choices); ++choice)
        values.emplace_back(choice);
    const double number = key.holds<int>() ? std::get<int>(now) : std::get<double>(now);
    for (const double other : {number + 1, number + key.slider.span() / 4, number / 2, number - 1,
                               key.slider.min, key.slider.max, 0.0, key.limits.max})
        if (key.choices.empty())
            values.push_back(key.holds<int>() ? Value(int(other)) : Value(other));
    return values;
}

class ParameterEffect : public testing::Test {
protected:
    using Observer = std::function<std::string(const Project&)>;

    std::string picture(const Project& project, bool isMap) {
        Warnings warnings;
        const SceneView scene = must(viewOf(query.about(must(sceneAt(query.about(project), 6, warnings)))));
        const Node& saved = *project.only(SavedCamera::kind());
        View view{saved.as<SavedCamera>()->camera(worldPlacementOf(project, saved.id).toWorld), {96, 96}};
        if (isMap)
            view.camera = {{0, 900, 0}, rotationFromDegrees({-90, 0, 0}), 40, 420};
        const Image image = must(renderer->draw(scene.at({6}, view.camera.eye), view)).image;
        return {reinterpret_cast<const char*>(image.values().data()), image.values().size_bytes()};
    }

    Observer command(const std::string& line, const std::string& file = {}) {
        return [=, this](const Project& project) {
            Warnings warnings;
            const auto outcome = runInConsole(query.about(project),
                                              line + (file.empty() ? "" : ' ' + scratch / file), warnings);
            return !outcome ? outcome.error().message
                            : outcome->json.dump() + (file.empty() ? "" : scratch.read(file));
        };
    }

    /// The likeliest first, since the search ends at the first that sees a change.
    std::vector<Observer> observersOf(const Kind& kind) {
        const Observer near = [this](const Project& project) { return picture(project, false); };
        const Observer map = [this](const Project& project) { return picture(project, true); };
        const Observer faces = [this](Project project) {
            project.erase(project.only(Water::kind())->id);
            std::string all;
            for (const char* turn : {"0,90,0", "0,180,0", "0,-90,0", "90,0,0", "-90,0,0", "0,0,0"})
                all += picture(must(setFromText(project, {"view.position=0,9000,0",
                                                          fmt::format("view.rotation={}", turn)})),
                               false);
            return all;
        };
        const Observer editing = [](const Project& project) {
            std::string locks;
            for (const Node* node : project.all())
                locks += worldPlacementOf(project, node->id).locked ? 'y' : 'n';
            return locks;
        };
        const Observer page = command("export", "plan.html");
        // A budget is shared only among several fields.
        const Observer ofFarm = [](const Project& project) {
            return sitesOf(must(addField(project, "strip", Region::rectangle({{-150, 160}, {-100, 180}}))));
        };
        const Observer zones = command("export --what zones", "zones.geojson");
        if (isOneOf(kind, "sensors exclusion weight-map"))
            return {sitesOf, page, ofFarm};
        if (isOneOf(kind, "field"))
            return {command("season"), command("export --what fields", "fields.geojson"), ofFarm,
                    command("forecast")};
        if (isOneOf(kind, "readings probe-log"))
            return {command("readings"), command("thin --count 1"), command("forecast")};
        if (isOneOf(kind, "zone map-layer"))
            return {zones, command("info"), command("plan --count 3 --layout zones")};
        if (isOneOf(kind, "handover"))
            return {page};
        if (isOneOf(kind, "sensor"))
            return {command("export", "sensors.csv"), page};
        if (isOneOf(kind, "radio gateway canopy georeference"))
            return {command("links"), page};
        if (isOneOf(kind, "gateway-site"))
            return {command("links --gateway auto"), command("links --gateway fewest")};
        if (isOneOf(kind, "soil weather"))
            return {command("season --out", "readings.csv")};
        if (isOneOf(kind, "sky"))
            return {faces};
        const Observer openings = [this](const Project& project) {
            const auto interior = must(viewOf(query.about(project))).drawList.interior;
            std::string all = fmt::format("{}", fmt::join(interior->warnings, ""));
            for (const Interior::Opening& opening : interior->openings)
                all += fmt::format("{} ", glm::length(opening.corners[0]));
            return all;
        };
        if (isOneOf(kind, "room portal"))
            return {openings, editing};
        if (isOneOf(kind, "track follow look-at reach endless-land"))
            return {near, map};
        if (isOneOf(kind, "rockfall flood"))
            return {command(std::string(kind.name))};
        if (isOneOf(kind, "rail rope cloth jelly liquid vehicle point-mass spring surface joint force-field "
                          "law physics"))
            return {command("simulate --seconds 1"), near, editing};
        if (isOneOf(kind, "group entity material camera light emitter wind"))
            return {near, command("simulate --seconds 1"), editing, command("export", "scene.glb")};
        if (isOneOf(kind, "footing"))
            return {command("export", "heights.tif"), command("export", "scene.glb")};
        if (isOneOf(kind, "lake"))
            return {command("export --map water", "water.tif")};
        if (isOneOf(kind, "scatter species"))
            return {command("export --what scatter", "scatter.csv"), map, command("rockfall"),
                    command("simulate --seconds 1")};
        if (isOneOf(kind, "band bands tint"))
            return {command("export --map colour", "colour.png"), map};
        return {command("export", "heights.tif"), map, near};
    }

    static std::string sitesOf(const Project& project) {
        const Result<Project> planned = planProject(Query(project));
        return planned ? formatPoints(sensorPositions(*planned)) : planned.error().message;
    }

    static bool isOneOf(const Kind& kind, std::string_view names) {
        return std::ranges::count(words(names), kind.name) > 0;
    }

    /// The first observer that sees some other value of the key; null if none does.
    const Observer* witness(const std::vector<Observer>& observers, const Project& project, Id id,
                            const Parameter& key) {
        const Value now = project.find(id)->settings.get(key);
        std::vector<Value> tried{now};
        std::vector<Project> variants;
        for (const Value& value : otherValues(key, now, scratch))
            if (std::ranges::count(tried, value) == 0)
                if (Result<Project> changed = setValues(project, id, {{&key, tried.emplace_back(value)}}))
                    variants.push_back(*std::move(changed));
        for (const Observer& observe : observers) {
            const std::string before = observe(project);
            if (std::ranges::any_of(variants,
                                    [&](const Project& variant) { return observe(variant) != before; }))
                return &observe;
        }
        return nullptr;
    }

    /// With the condition's keys changed until it holds, or until it fails.
    Project withCondition(Project project, Id id, const Condition& condition, bool holds) {
        for (const Condition::Test& test : condition.tests) {
            const size_t dot = test.key.find('.');
            const Id owner = dot == std::string_view::npos
                                 ? id
                                 : project.only(*findNodeKind(test.key.substr(0, dot))->kind)->id;
            const Parameter& key = *project.find(owner)->kind().find(test.key.substr(dot + 1));
            std::vector<Value> values{project.find(owner)->settings.get(key)};
            for (const std::string_view text : test.values)
                values.push_back(key.holds<SharedBlob>() ? key.initial : must(key.parse(text)));
            std::ranges::copy(otherValues(key, values.front(), scratch), std::back_inserter(values));
            for (const Value& value : values)
                if (const Result<Project> changed = setValues(project, owner, {{&key, value}});
                    changed &&
                    ((std::ranges::count(test.values, key.format(value)) > 0) == test.wanted) == holds) {
                    project = *changed;
                    break;
                }
        }
        return project;
    }

    Scratch scratch;
    Query query{Project()};
    std::unique_ptr<HeadlessRenderer> renderer = must(HeadlessRenderer::create());
};

} // namespace

TEST_F(ParameterEffect, EveryKeyChangesAResultOrSaysWhyNot) {
    const Project full = fullScene(scratch);
    for (const NodeKind& entry : nodeKinds())
        for (const Parameter& key : entry.kind->parameters) {
            const std::string name = fmt::format("{}.{}", entry.kind->name, key.key);
            const bool sizesData = key.internal && (key.key == "columns" || key.key == "rows");
            if (sizesData || std::ranges::count(words(unseenKeys), name) > 0)
                continue;
            const std::string_view subject = subjectOf(*entry.kind, key.key);
            const Id id =
                subject.empty() ? full.all(*entry.kind).front()->id : must(findByName(full, subject))->id;
            Project project = settingUp.contains(name) ? must(setFromText(full, assignmentsOf(name))) : full;
            for (const Condition& condition : key.needs)
                if (!whyIgnored(project, project.find(id)->settings, key).empty())
                    project = withCondition(project, id, condition, true);
            ASSERT_EQ(whyIgnored(project, project.find(id)->settings, key), "") << name;
            const std::vector<Observer> observers = observersOf(*entry.kind);
            const Observer* seenBy = witness(observers, project, id, key);
            EXPECT_TRUE(seenBy) << name << " changes nothing";

            for (const Condition& condition : seenBy ? key.needs : std::vector<Condition>{}) {
                const Project off = withCondition(full, id, condition, false);
                const Node& node = *off.find(id);
                Warnings warnings;
                explainChanges(off, node, node.settings, {{&key, node.settings.get(key)}}, warnings);
                EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("has no effect while"))) << name;
                // Each layer has this same condition on all its keys.
                if (condition.tests.front().key != "strength" || &key == entry.kind->parameters.data()) {
                    EXPECT_FALSE(witness({*seenBy}, off, id, key)) << name << " is said to have no effect";
                }
            }
        }
}

} // namespace tilth::test
