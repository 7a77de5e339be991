#include "base/Resources.h"
#include "base/Text.h"
#include "commands/Console.h"
#include "drawing/SceneView.h"
#include "enginecore/Fixtures.h"
#include "enginecore/FullScene.h"
#include "evaluation/MaskWeights.h"
#include "evaluation/SoilSeason.h"
#include "nature/GroundMaterial.h"
#include "operations/Adding.h"
#include "project/Merge.h"
#include "project/Names.h"
#include "project/SensorQueries.h"
#include "scenefile/SceneFile.h"
#include "terrain/PerlinLayer.h"
#include "terrain/Spline.h"
#include "terrain/rivers/Valleys.h"

#include <future>

namespace tilth::test {
namespace {

using namespace std::string_literals;

template <class T>
std::uint64_t digestOfValues(std::span<const T> values) {
    return Hash().add({reinterpret_cast<const char*>(values.data()), values.size_bytes()}).value();
}

/// A digest of the content of each product, and of each map. That of the inputs would prove nothing.
std::map<std::string, std::uint64_t> contentOf(const Query& query, const Display& display) {
    std::map<std::string, std::uint64_t> content;
    const auto note = [&](const std::string& name, const auto&... numbers) {
        content[name] = Hash()
                            .add(content[name])
                            .add(fmt::format("{}", fmt::join(std::array{double(numbers)...}, " ")))
                            .value();
    };
    const SceneView view = must(viewOf(query, display));
    const DrawList list = view.at({1.5});
    content["ground"] = digestOfValues<float>(list.ground->samples().read(query.shape.whole()).values());
    content["light"] = digestOfValues(list.daylight.onGround->sunAndSky.values());
    for (const auto& [name, picture] :
         {std::pair{"photo", list.cover.photo}, {"colours", list.cover.colours}, {"paint", list.paint}})
        content[name] = picture ? digestOfValues(picture->image.values()) : 0;
    for (const auto& set : list.objects)
        for (const Object& object : set->all()) {
            const glm::vec4 corner = object.transform * glm::vec4(1, 2, 3, 1);
            note("objects", corner.x, corner.y, corner.z, object.model->triangles(), object.tint.red,
                 object.tint.blue);
        }
    for (const LineEnd& end : list.lines)
        note("lines", end.position.x, end.position.y, end.position.z, end.colour.red);
    for (const Link& link : view.network->links)
        note("links", link.pathLoss, link.margin(), link.gateway);
    for (const Season::Day& day : view.season->days)
        note("season", day.used, day.depletion, day.warmth.x);
    for (const Season::Reading& read : must(seasonReadingsOf(query))->readings)
        note("readings", read.moisture, read.temperature);
    note("coverage", view.covered->hectares, view.covered->coverage->percent,
         view.covered->coverage->largestGap.distance);
    const auto works = must(earthworksOf(query, *query.project.all(SplineLayer::kind()).front()));
    note("earthworks", works->length, works->cut, works->fill);
    note("statistics", must(heightStatisticsOf(query))->span.high);
    content["filled"] = digestOfValues(must(filledDrainageOf(query))->wetness.values());
    content["warnings"] = Hash().add(fmt::format("{}", fmt::join(view.warnings, "\n"))).value();
    for (const MapKind& map : mapKinds())
        if (const Result<MapValues> found = map.values ? map.values(query) : fail("none"))
            content[std::string(map.name)] = digestOfValues(found->values->values());
    return content;
}

/// One number, choice or switch of one node, or a brush stroke.
Result<Project> randomlyEdited(const Project& project, Random& random) {
    if (random.below(12) == 0)
        return afterLine(project, fmt::format("brush raise --at {:.0f},{:.0f}", random.between(-99, 99),
                                              random.between(-99, 99)));
    const std::vector<const Node*> nodes = project.all();
    const Node& node = *nodes[1 + random.below(int(nodes.size()) - 1)];
    const Parameter& key = node.kind().parameters[random.below(int(node.kind().parameters.size()))];
    Value value = node.settings.get(key);
    if (key.internal || node.as<Terrain>())
        return fail("it would take data of another size");
    if (auto* number = std::get_if<double>(&value))
        *number = *number * random.between(0.7, 1.3) + random.between(0, 0.1);
    else if (auto* whole = std::get_if<int>(&value))
        *whole = key.choices.empty() ? *whole + 1 : random.below(int(key.choices.size()));
    else if (auto* on = std::get_if<bool>(&value))
        *on = !*on;
    else if (auto* vector = std::get_if<glm::dvec3>(&value))
        *vector += random.between(0, 2);
    else if (key.holds<Colour>())
        value = Colour::fromHex(random.below(0xffffff));
    else
        return fail("no number");
    return setValues(project, node.id, {{&key, value}});
}

} // namespace

TEST(Evaluator, AWarmOneEqualsAColdOneAfterEachOf200Edits) {
    const Scratch scratch;
    Query warm(fullScene(scratch));
    Random random(18);
    std::vector<const MapKind*> shown;
    for (const MapKind& map : mapKinds())
        if (map.overlay && map.name != "rebuilt") // The error is made from it.
            shown.push_back(&map);
    std::set<std::string> varied;
    std::map<std::string, std::uint64_t> before;
    for (int edits = 0; edits < 200;) {
        const Result<Project> edited = randomlyEdited(warm.project, random);
        if (!edited)
            continue;
        Display display;
        must(display.show(shown[edits++ * shown.size() / 200]->name));
        warm = warm.about(*edited);
        const auto now = contentOf(warm, display);
        ASSERT_EQ(now, contentOf(Query(*edited), display)) << "after edit " << edits;
        for (const auto& [name, digest] : before)
            if (!now.contains(name) || now.at(name) != digest)
                varied.insert(name);
        before = now;
    }
    EXPECT_GE(varied.size(), before.size() - 2)
        << "the edits must reach the products: " << fmt::format("{}", fmt::join(varied, " "));
}

TEST(Evaluator, PlanningAndExportingDoNotErodeAgain) {
    const Scratch scratch;
    const Query query(fullScene(scratch));
    must(viewOf(query));
    const int erosions = query.evaluator().builds<Valleys>();
    ASSERT_GT(erosions, 0);
    Warnings warnings;
    for (const std::string& line :
         {"plan --count 5 --radius 60"s, "links --margin 20"s, "info"s, "export " + scratch / "plan.html",
          "export --map wear " + scratch / "wear.tif"})
        must(runInConsole(query, line, warnings));
    EXPECT_EQ(query.evaluator().builds<Valleys>(), erosions);
    EXPECT_EQ(query.evaluator().builds<Ground>(), 1);
}

TEST(Evaluator, TheSunStartsNoSeason) {
    const Scratch scratch;
    const Query query(fullScene(scratch));
    for (const char* change : {"sun.hour=8", "sun.hour=15", "sun.month=3"})
        ASSERT_TRUE(must(viewOf(query.about(must(setFromText(query.project, {change}))))).season);
    EXPECT_EQ(query.evaluator().builds<GroundLight>(), 3);
    EXPECT_EQ(query.evaluator().builds<Season>(), 1);
    EXPECT_EQ(query.evaluator().builds<RadioNetwork>(), 1);
    must(viewOf(query.about(must(setFromText(query.project, {"soil.irrigation=5"})))));
    EXPECT_EQ(query.evaluator().builds<Season>(), 2);
}

TEST(Evaluator, AModelThatChangesOnDiskIsReadAgain) {
    const Scratch scratch;
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nf 1 2 3\n";
    const Query query(must(addNode({}, {.settings = Entity{.model = scratch.write("sail.obj", corners)}})));
    const auto triangles = [&] {
        return must(instancesOf(query))->entity(query.project.newest())->model->atRest->triangles();
    };
    EXPECT_EQ(triangles(), 1U);
    EXPECT_EQ(triangles(), 1U);
    EXPECT_EQ(query.evaluator().builds<SceneInstances>(), 1);
    scratch.write("sail.obj", corners + "f 2 4 3\n");
    EXPECT_EQ(triangles(), 2U);
}

TEST(Evaluator, ThreadsShareOneBuildAndAStoppedOneLeavesNothing) {
    const Scratch scratch;
    const Query query(fullScene(scratch));
    const std::stop_source stop;
    stop.request_stop();
    const Job stopped(stop.get_token());
    EXPECT_TRUE(viewOf(query.during(stopped)).error().cancelled);
    EXPECT_TRUE(seasonOf(query.during(stopped)).error().cancelled);
    EXPECT_TRUE(saveScene(query.project, scratch / "a.xml", Existing::Replace, stopped).error().cancelled);
    EXPECT_FALSE(std::filesystem::exists(scratch / "a.xml") || std::filesystem::exists(scratch / "a.data"));
    must(saveScene(query.project, scratch / "a.xml"));
    Warnings warnings;
    EXPECT_TRUE(loadScene(scratch / "a.xml", warnings, stopped).error().cancelled);

    auto other = std::async(std::launch::async, [&] { return must(seasonOf(query)).get(); });
    EXPECT_EQ(must(seasonOf(query)).get(), other.get());
    EXPECT_EQ(query.evaluator().builds<Season>(), 1);
}

TEST(SceneView, EachMapInSightHasItsLegendTopmostFirst) {
    const Scratch scratch;
    const Query query(fullScene(scratch));
    const auto viewWith = [&](std::string_view names) {
        Display display;
        for (const std::string_view name : words(names))
            must(display.show(name));
        return must(viewOf(query, display));
    };
    const std::vector<Legend> both = viewWith("slope moisture").drawList.legends;
    ASSERT_EQ(both.size(), 2U);
    EXPECT_THAT(both[0].title, HasSubstr("Simulated moisture"));
    EXPECT_EQ(both[1].title, "Slope");
    const SceneView covered = viewWith("flow moisture");
    ASSERT_EQ(covered.drawList.legends.size(), 1U);
    EXPECT_EQ(covered.drawList.legends[0].title, "Area upslope");
    EXPECT_THAT(covered.warnings, testing::Contains(HasSubstr("takes the place")));
}

TEST(Merge, AJobsResultKeepsWhatWasEditedMeanwhile) {
    const Project start = afterLine({}, "new --size 33 --cell 10");
    const Project planned = afterLine(afterLine(start, "plan --count 3"), "set noise.seed=8");
    Project edited = start;
    for (const char* line : {"add entity --name barn", "add sensor --name mine", "set noise.octaves=2"})
        edited = afterLine(edited, line);
    const Project both = must(withChangesOf(edited, start, planned));
    EXPECT_EQ(both.all(SensorPlan::kind()).size(), 1U);
    EXPECT_EQ(both.children(both.only(SensorPlan::kind())->id).size(), 4U);
    EXPECT_EQ(both.named("barn").size(), 1U);
    EXPECT_EQ(both.only<PerlinLayer>()->seed, 8);
    EXPECT_EQ(both.only<PerlinLayer>()->octaves, 2);
    EXPECT_THAT(sensorPositions(both), testing::IsSupersetOf(sensorPositions(planned)));

    const Project eroded = afterLine(start, "add erosion");
    EXPECT_THAT(messageOf(withChangesOf(afterLine(start, "remove terrain"), start, eroded)),
                HasSubstr("removed meanwhile"));
}

TEST(Adding, EveryOfferArrivesAsItsKindSays) {
    const Scratch scratch;
    const Project full = fullScene(scratch);
    const auto idsOf = [&](std::string_view names) {
        std::vector<Id> ids;
        for (const std::string_view name : words(names))
            ids.push_back(must(findByName(full, name))->id);
        return ids;
    };
    const std::map<std::string_view, std::string_view> selections{
        {"mask", "noise"},      {"material", "crate"}, {"hardness", "erosion"}, {"rain", "erosion"},
        {"species", "trees"},   {"footing", "crate"},  {"spring", "a b"},       {"surface", "a b d"},
        {"joint", "crate lid"}, {"follow", "crate"},   {"look-at", "crate"},    {"reach", "farmer"},
        {"rail", "crate"}};
    for (const NodeKind& entry : nodeKinds())
        for (const Offer& offer :
             entry.single&& full.only(*entry.kind) ? std::vector<Offer>{} : entry.offers()) {
            const std::vector<Id> selection =
                idsOf(selections.contains(entry.kind->name) ? selections.at(entry.kind->name) : "");
            const Arranged added = must(addOffered(full, offer, {selection, {70, 3, -20}}).at(offer.name));
            const Node& node = *added.project.find(added.nodes.at(0));
            EXPECT_EQ(&node.kind(), entry.kind) << offer.name;
            EXPECT_TRUE(resources().contains(fmt::format("icons/{}.svg", entry.icon()))) << offer.name;
            EXPECT_TRUE(entry.arrival != Arrival::InView ||
                        toMap(placementOf(node)->position) == Point(70, 20))
                << offer.name;
            EXPECT_TRUE(entry.arrival != Arrival::OnMap ||
                        node.settings.text(*node.kind().find("north")) == "20")
                << offer.name;
            EXPECT_TRUE(entry.arrival != Arrival::InSelected || node.parent == selection.front())
                << offer.name;
        }
}

TEST(Offers, SnowOverGrassLiesOnThePeaksAlone) {
    Project project = afterLine({}, "new --size 65 --cell 16");
    const SharedGround ground = must(groundOf(Query(project)));
    for (const char* source : {"grass", "snow"})
        project = must(addOffered(project, {source, GroundMaterial{source}}, {.ground = ground})).project;
    const Weights snow = must(maskWeightsOf(Query(project), *must(findByName(project, "snow"))));
    const Grid<float> heights = ground->samples().read(ground->shape().whole());
    const auto [lowest, highest] = std::ranges::minmax_element(heights.values());
    EXPECT_EQ(snow->values()[lowest - heights.values().begin()], 0);
    EXPECT_EQ(snow->values()[highest - heights.values().begin()], 1);
}

} // namespace tilth::test
