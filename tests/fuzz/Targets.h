#pragma once

#include "base/Text.h"
#include "commands/Console.h"
#include "evaluation/AnimatedScene.h"
#include "evaluation/GroundProducts.h"
#include "importers/WeatherImport.h"
#include "io/Boundaries.h"
#include "io/Kml.h"
#include "io/RasterReader.h"
#include "io/Waypoints.h"
#include "io/table/Degrees.h"
#include "io/table/ProbeTable.h"
#include "io/table/WeatherReader.h"
#include "project/Edits.h"
#include "scenefile/SceneXml.h"
#include "support/Scratch.h"

/// What the fuzzer and the tests do with one input. Any answer but a crash, a hang or a throw is right.
namespace tilth::test::fuzz {

inline void buildIfSmall(const Project& project) {
    if (const auto* terrain = project.only<Terrain>();
        terrain && terrain->columns <= 40 && terrain->rows <= 40)
        std::ignore = groundOf(Query(project));
}

/// Keys, formulas and links between nodes.
inline void poseIfFlat(const Project& project) {
    Warnings warnings;
    if (!project.only<Terrain>())
        std::ignore = sceneAt(Query(project), 1.5, warnings);
}

inline void checkRoundTrip(const Project& project) {
    Warnings warnings;
    const std::string saved = formatScene(project);
    if (saved.find("\"data/") == std::string::npos &&
        formatScene(must(parseScene(saved, {}, warnings))) != saved)
        throw std::runtime_error("saving it again changed it");
}

inline void readWhole(const Result<RasterSource>& source) {
    if (source && source->header.columns < 500 && source->header.rows < 500)
        std::ignore = source->read(source->header.whole(), {source->header.columns, source->header.rows}, {});
}

inline void runCommands(std::string_view lines) {
    Warnings warnings;
    Project project = must(addNode({}, {.settings = Terrain{9, 9}}));
    for (const std::string_view line : words(lines, "\n")) {
        std::ignore = completeLine(project, line);
        // The others read or write files, or may rightly take long.
        const bool edits = std::ranges::any_of(
            words("set add remove move duplicate brush help"),
            [&](std::string_view name) { return line.starts_with(std::string(name) + ' '); });
        if (!edits || line.find("--threads") != std::string_view::npos ||
            line.find("--image") != std::string_view::npos ||
            (project.only<Terrain>() &&
             project.only<Terrain>()->columns * project.only<Terrain>()->rows > 1600))
            continue;
        if (const Result<Outcome> outcome = runInConsole(Query(project), line, warnings);
            outcome && outcome->project)
            project = *outcome->project;
    }
    buildIfSmall(project);
    checkRoundTrip(project);
}

inline void run(std::string_view target, std::string_view bytes) {
    static const Scratch scratch;
    Warnings warnings;
    if (target == "scene") {
        if (const Result<Project> project = parseScene(std::string(bytes), {}, warnings)) {
            buildIfSmall(*project);
            poseIfFlat(*project);
            checkRoundTrip(*project);
        }
    } else if (target == "table") {
        const Path file = scratch.write("table.csv", bytes);
        std::ignore = readWeather(file, {}, skyAt(45), warnings);
        std::ignore = readMeasurements(file, {}, warnings);
        std::ignore = readWaypoints(file, true, {}, warnings);
        std::ignore = readProbeTable(file, {{"A", {0.3}}, {"B", {}}}, {}, {}, warnings);
        std::ignore = parseLonLat(bytes);
        std::ignore = ColumnChoice::parse(bytes);
        readWhole(openXyzRaster(file, {}, warnings));
        readWhole(openAscRaster(file));
    } else if (target == "raw" && bytes.size() > 3) {
        const RawLayout layout{bytes[0] & 1 ? std::optional(glm::ivec2(bytes[1], bytes[2])) : std::nullopt,
                               8 << (bytes[0] >> 1 & 3), (bytes[0] & 8) != 0};
        readWhole(openRawRaster(scratch.write("heights.raw", bytes.substr(3)), layout, warnings));
    } else if (target == "las") {
        readWhole(openLasRaster({scratch.write("cloud.las", bytes)}, {}, warnings));
    } else if (target == "hdr") {
        readWhole(openHdrRaster(scratch.write("heights.hdr", bytes)));
    } else if (target == "track") {
        for (const Result<KmlContent>& content : {parseGpx(bytes), parseKml(bytes)})
            if (content)
                areasAmong(content->boundaries);
    } else if (target == "isoxml") {
        std::ignore = parseIsoxmlBoundaries(
            bytes, [&](const std::string&) { return Result<std::string>(std::string(bytes)); });
    } else if (target == "console") {
        runCommands(bytes);
    }
}

} // namespace tilth::test::fuzz
