#include "scenefile/SceneXml.h"
#include "enginecore/Fixtures.h"
#include "project/Names.h"
#include "project/SavedCamera.h"
#include "scenefile/Presets.h"
#include "scenefile/SceneFile.h"
#include "scenefile/SceneReader.h"

#include <gtest/gtest.h>
#include <sstream>

namespace tilth::test {
namespace {

std::string sceneError(std::string_view xml) {
    Warnings warnings;
    return messageOf(parseScene(std::string(xml), "bad.xml", warnings));
}

} // namespace

TEST(SceneXml, ErrorsNameTheLineAndTheCause) {
    EXPECT_THAT(sceneError("<scene>\n<terrain>\n</scene>"), HasSubstr("bad.xml, line 3"));
    EXPECT_THAT(sceneError("<scene>\n<terrain>\n<perlin octaves='many'/></terrain></scene>"),
                HasSubstr("line 3: octaves: 'many'"));
    EXPECT_THAT(sceneError("<scene>\n<terrain columns='20000'/></scene>"),
                AllOf(HasSubstr("line 2: columns"), HasSubstr("16,385")));
    EXPECT_THAT(sceneError("<scene><terrain cell='1,5'/></scene>"), HasSubstr("decimal point"));
    EXPECT_THAT(sceneError("<scene><terrain cell='1' cell='2'/></scene>"), HasSubstr("cell: given twice"));
    EXPECT_THAT(sceneError("<scene><terrain/>\n<terrain/></scene>"),
                HasSubstr("line 2: a scene has only one terrain"));
    EXPECT_THAT(sceneError("<scene><camera>\n<position y='nan'/></camera></scene>"),
                HasSubstr("line 2: position: y"));
    EXPECT_THAT(sceneError("<scene/>\n<scene/>"), HasSubstr("line 2"));
    EXPECT_THAT(sceneError("<scene version='3'/>"), HasSubstr("newer"));
    EXPECT_THAT(sceneError("<svg/>"), HasSubstr("not a scene"));
    EXPECT_THAT(sceneError(""), HasSubstr("not a scene"));

    std::string deep;
    for (int level = 0; level < 5000; ++level)
        deep = fmt::format("<a>{}</a>", deep);
    EXPECT_THAT(sceneError("<scene>" + deep + "</scene>"), HasSubstr("256 levels"));
}

TEST(SceneXml, KeepsWhatItDoesNotKnow) {
    Warnings warnings;
    const Project project = must(parseScene(R"(<?xml version="1.0"?>
<scene author="me &amp; you">
  <!-- north field -->
  <camera name="overview" lens="wide"><position y="40" z="90" frame="world"/></camera>
  <climate kind="fog"><note>thick &lt;10 m</note></climate>
</scene>)",
                                            "scene.xml", warnings));
    EXPECT_EQ(must(findByName(project, "overview"))->as<SavedCamera>()->place.position,
              glm::dvec3(0, 40, 90));
    EXPECT_THAT(warnings, testing::Contains(HasSubstr("line 5: <climate>")));

    const std::string saved = formatScene(project);
    for (const char* kept : {R"(author="me &amp; you")", "<!-- north field -->", R"(lens="wide")",
                             R"(frame="world")", "<note>thick &lt;10 m</note>"})
        EXPECT_THAT(saved, HasSubstr(kept));
    EXPECT_EQ(formatScene(must(parseScene(saved, "scene.xml", warnings))), saved);
}

TEST(SceneXml, OpensAsWindowsSavesIt) {
    const std::string plain = "<scene>\r\n<water name=\"sea\" level=\"2.5\"/>\r\n</scene>\r\n";
    std::string utf16 = "\xff\xfe";
    for (const char c : plain)
        utf16 += {c, '\0'};
    Warnings warnings;
    for (const std::string& xml : {plain, "\xef\xbb\xbf" + plain, utf16})
        EXPECT_THAT(formatScene(must(parseScene(xml, "scene.xml", warnings))),
                    HasSubstr(R"(<water name="sea" level="2.5")"));
}

TEST(SceneXml, EveryPresetAndExampleOpensWithoutAWarning) {
    Warnings warnings;
    for (const std::string& name : presetNames())
        EXPECT_THAT(formatScene(must(loadPreset(name))), HasSubstr("<scene version=\"2\""));
    int examples = 0;
    for (const auto& entry : std::filesystem::directory_iterator(TILTH_SOURCE_DIR "/projects"))
        if (extensionOf(entry.path()) == ".xml")
            examples += must(loadScene(entry.path(), warnings)).size() > 1;
    EXPECT_GT(examples, 0);
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST(SceneXml, ALargeSceneReadInPartsIsTheSceneReadWhole) {
    std::string body;
    for (int index = 0; index < 6000; ++index)
        body += fmt::format("\n  <group name=\"g{0}\">\n    <entity shape=\"box\" mass=\"{0}\" />\n    "
                            "<entity {1}=\"1\" />\n  </group>",
                            index, index == 5000 ? "odd" : "mass");
    const std::string head = R"(<?xml version="1.0" encoding="UTF-8"?>)";
    const Scratch scratch;
    const auto outcomeOf = [&](const std::string& xml) {
        Warnings warnings;
        const Result<Project> project = loadScene(scratch.write("large.xml", xml), warnings);
        return project ? fmt::format("{}{}", formatScene(*project), fmt::join(warnings, "\n"))
                       : project.error().message;
    };
    const std::string plain = head + "<scene version=\"2\">" + body + "\n</scene>";
    std::istringstream stream(plain);
    EXPECT_TRUE(readNodesInParts(stream, {}, {}, {}));
    EXPECT_THAT(outcomeOf(plain), HasSubstr("line 20004: odd in <entity>"));
    // Each of these means something else in a part than in the whole.
    for (const auto& [before, after] :
         std::vector<std::pair<std::string, std::string>>{{"", ""},
                                                          {"<water />", "<water />"},
                                                          {"<group />", "<group />"},
                                                          {"<!-- a -->", "<!-- b -->"},
                                                          {"<!--", "-->"},
                                                          {"<group>", "</group>"},
                                                          {"", "<entity mass=\"x\" />"}}) {
        const std::string scene =
            fmt::format("<scene version=\"2\">{}{}\n  {}\n</scene>", before, body, after);
        EXPECT_TRUE(outcomeOf(head + scene) == outcomeOf(scene)) << before << after;
    }
}

} // namespace tilth::test
