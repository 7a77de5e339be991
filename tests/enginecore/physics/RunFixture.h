#pragma once

#include "enginecore/GeoFixtures.h"
#include "scenefile/SceneFile.h"

namespace tilth::test {

/// Runs scenes that are given as the text inside their root.
class RunFixture : public ImportTest {
protected:
    static constexpr double g = 9.81;
    /// Level ground at 0, 200 m across.
    static constexpr std::string_view plain = R"(<terrain columns="41" rows="41" cell="5"/>)";

    void write(std::string_view nodes) {
        scratch.write("scene.xml", fmt::format(R"(<scene version="2">{}</scene>)", nodes));
    }
    void writeOnPlain(std::string_view nodes) { write(fmt::format("{}{}", plain, nodes)); }
    Project saved() {
        Warnings warnings;
        return must(loadScene(scene, warnings));
    }
    Json after(double seconds, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"simulate", scene, "--seconds", fmt::format("{}", seconds)});
        return succeed(flags);
    }
    static glm::dvec3 vectorOf(const Json& parts) {
        return {double(parts[0]), double(parts[1]), double(parts[2])};
    }
    static glm::dvec3 of(const Json& report, const std::string& body, const std::string& key = "position") {
        return vectorOf(report.at("bodies").at(body).at(key));
    }
    static std::vector<glm::dvec3> pointsOf(const Json& report, const std::string& body) {
        std::vector<glm::dvec3> points;
        for (const Json& point : report.at("bodies").at(body).at("points"))
            points.push_back(vectorOf(point));
        return points;
    }
    static Range heightsOf(const std::vector<glm::dvec3>& points) {
        const auto [low, high] =
            std::ranges::minmax(points, {}, [](const glm::dvec3& point) { return point.y; });
        return {low.y, high.y};
    }
};

} // namespace tilth::test
