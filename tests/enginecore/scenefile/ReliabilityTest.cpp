#include "enginecore/GeoFixtures.h"
#include "fuzz/Targets.h"
#include "io/Gdal.h"
#include "scenefile/SceneFile.h"

#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tilth::test {

namespace {

class Reliability : public ImportTest {
protected:
    std::ptrdiff_t dataFiles() {
        return std::distance(std::filesystem::directory_iterator(scratch / "scene.data"), {});
    }
    void sculpt() { succeed({"brush", scene, "raise", "--at", "0,0", "--radius", "5"}); }
};

/// A port of this test's own, on loopback.
class Listener {
public:
    Listener() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        EXPECT_EQ(::bind(socket_, generic, size) + ::listen(socket_, 16) +
                      ::getsockname(socket_, generic, &size),
                  0);
        url = fmt::format("http://127.0.0.1:{}/x", ntohs(address.sin_port));
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { ::close(socket_); }
    bool wasCalled() const { return ::accept(socket_, nullptr, nullptr) >= 0; }
    std::string url;

private:
    int socket_ = ::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
};

void expectClose(const Json& now, const Json& frozen, const std::string& path) {
    if (frozen.is_number()) {
        EXPECT_NEAR(now.get<double>(), frozen.get<double>(),
                    1e-3 * std::max(std::abs(frozen.get<double>()), 1.0))
            << path;
    } else if (frozen.is_structured()) {
        for (const auto& [key, part] : frozen.items())
            expectClose(frozen.is_array() ? now.at(std::stoul(key)) : now.at(key), part,
                        fmt::format("{}/{}", path, key));
    } else {
        EXPECT_EQ(now, frozen) << path;
    }
}

} // namespace

class FrozenScene : public Reliability {
protected:
    /// As it was saved, and after saving it again.
    void expectAsFrozen(const std::string& folder) {
        std::filesystem::copy(TILTH_SOURCE_DIR "/tests/frozen/" + folder, scratch.folder(),
                              std::filesystem::copy_options::recursive);
        const Json frozen = Json::parse(scratch.read("expected.json"));
        for (int pass = 0; pass < 2; ++pass) {
            for (const auto& [command, expected] : frozen.items()) {
                std::vector<std::string> line = must(splitWords(command));
                line.insert(line.begin() + 1, scene);
                expectClose(succeed(line), expected, command);
            }
            succeed({"set", scene, "terrain.name=terrain"});
        }
    }
};

TEST_F(FrozenScene, OfVersion1StillMeansTheSame) {
    expectAsFrozen("version1");
    EXPECT_THAT(scratch.read("scene.xml"), AllOf(HasSubstr("<almanac"), HasSubstr("factor=9"),
                                                 HasSubstr("<include"), HasSubstr("method=\"classic\"")));
}

TEST_F(FrozenScene, OfVersion2StillMeansTheSame) {
    expectAsFrozen("version2");
}

TEST_F(FrozenScene, OfVersion2WithEveryKindOfNodeStillMeansTheSame) {
    expectAsFrozen("version2/whole");
    Warnings warnings;
    const Project project = must(loadScene(scene, warnings));
    std::set<const Kind*> kinds;
    for (const Node* node : project.all())
        kinds.insert(&node->kind());
    EXPECT_EQ(kinds.size(), 86U);
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Reliability, UnusedDataGoesUnlessACopyOfTheSceneNeedsIt) {
    succeed({"new", scene, "--size", "33"});
    sculpt();
    sculpt();
    EXPECT_EQ(dataFiles(), 1);
    std::filesystem::copy_file(scene, scratch / "scene.xml.bak");
    scratch.write("scene.data/notes.txt", "mine");
    Warnings warnings;
    const Project inHistory = must(loadScene(scene, warnings));
    sculpt();
    EXPECT_EQ(dataFiles(), 3);
    succeed({"info", scratch / "scene.xml.bak"});

    std::filesystem::remove(scratch / "scene.xml.bak");
    sculpt();
    EXPECT_EQ(dataFiles(), 2);
    must(saveScene(inHistory, scene));
    succeed({"info", scene});
}

TEST_F(Reliability, AStrangersSceneCallsNobody) {
    const Listener listener;
    const std::string remote = "/vsicurl/" + listener.url;
    std::filesystem::create_directory(scratch / "scene.data");
    const std::string vrt = scratch.write(
        "scene.data/photo.png", fmt::format("<VRTDataset rasterXSize='2' rasterYSize='2'><VRTRasterBand "
                                            "band='1'><SimpleSource><SourceFilename>{}</SourceFilename></"
                                            "SimpleSource></VRTRasterBand></VRTDataset>",
                                            remote));
    scratch.write("model.gltf",
                  fmt::format(R"({{"asset":{{"version":"2.0"}},"buffers":[{{"uri":"{}","byteLength":4}}]}})",
                              listener.url));
    for (const std::string& part :
         {std::string("<photo image='scene.data/photo.png'/><entity model='model.gltf'/>"),
          fmt::format("<entity model='{}'/><sky top='{}'/>", listener.url, remote),
          fmt::format("<include file='{}'/>", remote), fmt::format("<georeference crs='{}'/>", listener.url),
          fmt::format("<georeference crs='+proj=utm +zone=32 +nadgrids={}.tif'/>", listener.url)}) {
        scratch.write(
            "scene.xml",
            fmt::format("<!DOCTYPE scene SYSTEM '{}'><scene><terrain columns='9' rows='9'/>{}</scene>",
                        listener.url, part));
        run({"export", scene, scratch / "all.glb"});
        run({"info", scene});
    }
    for (const std::string& file : {vrt, remote})
        EXPECT_EQ(run({"new", scene, "--force", "--dem", file}).status, 1);
    succeed({"new", scene, "--force", "--size", "4200x9"});
    succeed({"export", scene, scratch / "wide.tif"});
    scratch.write("wide.tif.aux.xml", fmt::format("<PAMDataset><Metadata domain='OVERVIEWS'><MDI "
                                                  "key='OVERVIEW_FILE'>{}</MDI></Metadata></PAMDataset>",
                                                  remote));
    succeed({"add", scene, "stamp", "--image", scratch / "wide.tif"}); // It is read at half its size.
    // Whichever other file may lead GDAL there.
    const GdalScope gdal;
    for (const char* way :
         {"/vsicurl/", "/vsicurl_streaming/", "/vsicurl?url=", "/vsizip//vsicurl/", "/vsiwebhdfs/"})
        EXPECT_EQ(VSIFOpenL((way + listener.url).c_str(), "rb"), nullptr) << way;
    EXPECT_FALSE(listener.wasCalled());
}

TEST_F(Reliability, AStrangersLinksLeadNoWriteOutside) {
    const Scratch outside;
    const std::string victim = outside.write("precious", "mine");
    succeed({"new", scene, "--size", "33"});
    sculpt();
    const Path data = std::filesystem::directory_iterator(scratch / "scene.data")->path();
    Warnings warnings;
    const Project project = must(loadScene(scene, warnings));
    std::filesystem::remove(data);
    std::filesystem::create_symlink(victim, data);
    EXPECT_THAT(messageOf(saveScene(project, scene)), HasSubstr("symbolic link"));
    std::filesystem::remove_all(scratch / "scene.data");
    std::filesystem::create_directory_symlink(outside.folder(), scratch / "scene.data");
    EXPECT_THAT(messageOf(saveScene(project, scene)), HasSubstr("symbolic link"));
    EXPECT_EQ(outside.read("precious"), "mine");
    EXPECT_EQ(outside.fileCount(), 1);
}

TEST(Fuzzing, WhatItStartedFromAndFoundStaysHarmless) {
    int inputs = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(TILTH_SOURCE_DIR "/tests/fuzz/corpus"))
        if (entry.is_regular_file()) {
            EXPECT_NO_THROW(
                fuzz::run(entry.path().parent_path().filename().string(), must(readFile(entry.path()))))
                << entry.path();
            ++inputs;
        }
    EXPECT_GT(inputs, 5);
}

} // namespace tilth::test
