#include "base/Text.h"
#include "base/system/FileLock.h"
#include "commands/Console.h"
#include "enginecore/FullScene.h"
#include "enginecore/GeoFixtures.h"
#include "evaluation/GroundProducts.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/SceneGraph.h"
#include "scenefile/SceneFile.h"

#include <future>
#include <set>

namespace tilth::test {
namespace {

class KeepingWork : public ImportTest {
protected:
    Project saved() {
        Warnings warnings;
        return must(loadScene(scene, warnings));
    }

    Json runLine(const std::string& line) {
        std::vector<std::string> given = must(splitWords(line));
        if (std::ranges::find(commands(), given[0], &Command::name)->use != SceneUse::None)
            given.insert(given.begin() + 1, scene);
        return succeed(given);
    }

    /// Level at `height`, with its middle so many metres east of the full scene's.
    std::string demAt(double east, double height) {
        return RasterFile{Grid<float>(41, 41, float(height)),
                          std::array{499'795.0 + east, 10.0, 0.0, 5'400'205.0, 0.0, -10.0}, "EPSG:32632"}
            .write(scratch / fmt::format("dem{}.tif", east));
    }
};

/// A command, and what it is asked to change or to remove: names of nodes, kinds, or keys after a dot.
struct Errand {
    std::string line;
    std::string_view changes;
    std::string_view removes;
};

bool isAmong(std::string_view list, std::string_view name) {
    return std::ranges::count(words(list), name) > 0;
}

/// The hut has a footing, so its height is not the user's.
bool followsGround(const Node& before, const Node& after) {
    return before.name == "hut" &&
           toMap(placementOf(before)->position) == toMap(placementOf(after)->position);
}

void expectKept(const Project& before, const Project& after, const Errand& errand) {
    for (const Node* node : before.all()) {
        const auto isNamedIn = [&](std::string_view list) {
            return isAmong(list, node->name) || isAmong(list, node->kind().name);
        };
        if (node->id == Id::Root || (isNamedIn(errand.removes) && node->name != "S001"))
            continue;
        const Result<const Node*> now = findByName(after, '/' + pathOf(before, *node));
        ASSERT_TRUE(now) << errand.line << " lost " << node->name;
        for (const Parameter& key : node->kind().parameters)
            EXPECT_TRUE(isNamedIn(errand.changes) || isAmong(errand.changes, fmt::format(".{}", key.key)) ||
                        node->settings.text(key) == (*now)->settings.text(key) ||
                        (key.key == "position" && followsGround(*node, **now)))
                << errand.line << " changed " << node->name << '.' << key.key;
    }
}

} // namespace

// A scene whose data file is gone does not open, so each comparison checks those too.
TEST_F(KeepingWork, NoCommandLosesWhatItWasNotAskedToChange) {
    ::setenv("XDG_DATA_HOME", scratch.folder().c_str(), 1);
    const std::string field = scratch.write(
        "field.geojson",
        geoJsonOf({"[[[499950,5399950],[500050,5399950],[500000,5400050],[499950,5399950]]]"}, "EPSG:32632"));
    constexpr std::string_view places = "terrain georeference elevation .east .north .position .outline "
                                        ".points .min .max .grid-west .grid-north";
    for (int seed = 1; seed <= 3; ++seed) {
        const Project full = fullScene(scratch, seed);
        for (const NodeKind& entry : nodeKinds())
            ASSERT_TRUE(full.only(*entry.kind)) << "the full scene has no " << entry.kind->name;
        const std::vector<Errand> errands{
            {"import --dem " + demAt(0, 5), "terrain elevation"},
            {"import --dem " + demAt(30.0 * seed, 700), places},
            {"import --dem " + demAt(9000, 5), places},
            {"import --field " + field, "field", "zone"},
            {"zones --count 2 --layers slope", {}, "zone"},
            {"import --photo " + scratch / "picture.png", "photo"},
            {"fields " + field},
            {fmt::format("set noise.seed={}", seed + 5), "noise"},
            {"add entity"},
            {"add law --name drag"},
            {"remove dry", {}, "dry slopes"},
            {"move road --before erosion"},
            {"duplicate yard"},
            {"brush lower --at 0,0 --on sculpt", "tile"},
            {"resize --size 97", "terrain"},
            {"preset mine"},
            {"relink " + scratch / ""},
            {"info"},
            {"profile --from 0,0 --to 50,50"},
            {"plan --count 3 --layout hex", "sensors", "sensor"},
            {"coverage --radius 50"},
            {"curve --radius 150"},
            {"links --gateway auto --region EU868", "gateway radio"},
            {"season --keep --latitude 40", "weather"},
            {"import --readings " + scratch / "readings.csv"},
            {"readings --reject ford", ".rulings"},
            {"thin --count 1 --apply"},
            {"estimate --from " + scratch / "readings.csv"},
            {"forecast"},
            {"export " + scratch / "copy.xml"},
            {"export " + scratch / "heights.tif"},
            {"bundle --for blender " + scratch / "sent"},
            {"render --size 16x16 " + scratch / "view.png"},
            {"simulate --seconds 0.1"},
            {"drop crate", "crate lid hinge"},
            {"rockfall --count 9 --keep", "rockfall"},
            {"flood --rain 9 --keep", "flood"},
            {"rooms hut", {}, "room portal"},
            {"laws"},
            {"describe man"},
        };
        std::set<std::string_view> tried{"new"};
        for (const Errand& errand : errands) {
            must(saveScene(full, scene));
            const Project before = saved();
            runLine(errand.line);
            expectKept(before, saved(), errand);
            tried.insert(words(errand.line).front());
        }
        EXPECT_THAT(refusal({"new", scene}), HasSubstr("exists already"));
        EXPECT_EQ(tried.size(), commands().size());
    }
}

TEST_F(KeepingWork, ElevationGoesUnderTheWorkOnGeneratedLand) {
    succeed({"new", scene, "--preset", "island", "--size", "65", "--cell", "6"});
    runLine("brush raise --at 40,40 --strength 5");
    const Json report = runLine("import --dem " + demAt(0, 700));
    EXPECT_THAT(warningsOf(report),
                AllOf(HasSubstr("hidden, since they generated the old land: noise, erosion"),
                      HasSubstr("change the new ground too: sculpt")));
    const SharedGround ground = must(groundOf(Query(saved())));
    EXPECT_EQ(ground->heightAt({-100, -100}), 700);
    EXPECT_NEAR(*ground->heightAt({40, 40}), 705, 0.5);
    for (const char* name : {"noise", "erosion", "trees", "beach", "water", "meadow"})
        EXPECT_TRUE(findByName(saved(), name)) << name;

    // The stroke keeps its place on the earth when the middle of the terrain moves.
    runLine("import --dem " + demAt(100, 300));
    EXPECT_NEAR(*must(groundOf(Query(saved())))->heightAt({-60, 40}), 305, 0.5);
    EXPECT_THAT(warningsOf(runLine("import --dem " + demAt(9000, 300))),
                HasSubstr("beyond the edge of the new ground: sculpt"));
}

TEST_F(KeepingWork, CommandsSideBySideTakeTurns) {
    succeed({"new", scene, "--size", "33"});
    std::vector<std::future<Json>> running;
    running.reserve(12);
    for (int index = 0; index < 12; ++index)
        running.push_back(std::async(std::launch::async, [&, index] {
            return runLine(index % 2 == 0 ? "add entity" : "brush set --at 0,0 --height 1");
        }));
    for (auto& command : running)
        command.get();
    EXPECT_EQ(succeed({"info", scene})["entities"].size(), 6);
}

TEST_F(KeepingWork, AWaitForTheLockCanBeCancelled) {
    succeed({"new", scene, "--size", "33"});
    const FileLock held = must(FileLock::take(scene));
    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(messageOf(FileLock::take(scene, Job(stop.get_token()))), "cancelled");
    EXPECT_EQ(succeed({"info", scene})["sensors"], 0);
}

} // namespace tilth::test
