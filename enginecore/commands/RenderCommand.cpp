#include "base/Text.h"
#include "commands/Command.h"
#include "drawing/SceneView.h"
#include "evaluation/ReadingProducts.h"
#include "evaluation/SampleCaps.h"
#include "exporters/Film.h"
#include "io/OutputSet.h"
#include "io/RasterWriter.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/SceneGraph.h"
#include "render/HeadlessRenderer.h"
#include "sensors/MapLayer.h"

namespace tilth {
namespace {

Result<Outcome> runFilm(const Invocation& call, Filming& filming, FilmRequest request) {
    TILTH_TRY(const auto until, call.arguments.number("--until"));
    TILTH_TRY(const auto rate, call.arguments.number("--fps"));
    TILTH_TRY(const auto first, call.arguments.number("--first"));
    request.until = *until;
    request.rate = rate.value_or(request.rate);
    if (!Range{0.001, 1000}.contains(request.rate))
        return fail("--fps: it runs from 0.001 to 1000");
    if (first && (*first != std::floor(*first) || !Range{0, 1e9}.contains(*first) ||
                  extensionOf(request.file) != ".png"))
        return fail("--first: it is a whole number from 0, for numbered pictures");
    request.firstNumber = int(first.value_or(0));
    TILTH_TRY(const std::vector<Path> files, writeFilm(filming, request, call.job, call.warnings));
    return Outcome{.json = {{"files", std::vector<std::string>(files.begin(), files.end())}},
                   .summary = fmt::format("Wrote {}{}\n", files.front().string(),
                                          files.size() > 1 ? " to " + files.back().string() : "")};
}

Result<Outcome> runRender(const Invocation& call) {
    constexpr int largestSide = Renderer::largestPicture;
    const Path file = *call.arguments.text("FILE");
    const bool isFilm = call.arguments.has("--until");
    if (extensionOf(file) != ".png" && !isFilm)
        return fail("{}: pictures are written as .png, and with --until a video as .mp4 or .webm",
                    file.string());
    if (!isFilm && (call.arguments.has("--fps") || call.arguments.has("--first")))
        return fail("--fps and --first go with --until");
    View view;
    TILTH_TRY(const auto size, call.arguments.pair("--size", 'x'));
    view.size = size.value_or(call.project.root().as<SceneRoot>()->pictureSize);
    if (std::min(view.size.x, view.size.y) < 1 || std::max(view.size.x, view.size.y) > largestSide)
        return fail("--size: a picture has 1 to {} pixels a side", largestSide);

    TILTH_TRY(const auto time, call.arguments.number("--time"));
    const double seconds = time.value_or(0);
    if (seconds < 0 || seconds > 1e9)
        return fail("--time: it runs from 0 to a billion seconds");

    Display display{.allowsShaders = call.arguments.has("--allow-shaders")};
    for (const std::string& names : call.arguments.list("--overlay"))
        for (const std::string_view name : split(names, ',')) {
            const std::vector<const Node*> layers = call.project.all(MapLayer::kind());
            if (const auto layer = std::ranges::find(layers, name, &Node::name); layer != layers.end()) {
                display.focus = (*layer)->id;
                continue;
            }
            const MapKind* earlier = display.sensors.map;
            TILTH_CHECK(display.show(name).at("--overlay"));
            if (earlier != display.sensors.map && earlier != SensorDisplay{}.map)
                call.warnings.push_back(
                    fmt::format("--overlay: {} takes the place of {}", name, earlier->name));
        }
    TILTH_TRY(const auto day, call.arguments.number("--day"));
    display.sensors.day = int(std::clamp(day.value_or(0), 0.0, 1e6));
    if (display.sensors.map && display.sensors.map->isOfReadings) {
        TILTH_TRY(const auto record, recordOf(call.query));
        const auto text = call.arguments.text("--date");
        TILTH_TRY(const Date date, text  ? parseDate(*text, DateOrder::Unknown).at("--date")
                                   : day ? record->first + std::chrono::days(display.sensors.day)
                                         : record->last);
        if (date < record->first || date > record->last)
            return fail("there are no readings on {}; they run from {} to {}", formatDate(date),
                        formatDate(record->first), formatDate(record->last));
        display.sensors.day = int((date - record->first).count());
    } else if (call.arguments.has("--date")) {
        return fail("--date: it goes with --overlay measured or uncertainty");
    }
    view.culls = !call.arguments.has("--no-culling");
    Filming filming(call.query, display, view, call.arguments.text("--view"));
    call.warnings += capsOn(call.query, CapsOf::CoveredGround);
    if (isFilm)
        return runFilm(call, filming, {file, seconds});
    TILTH_TRY(const Picture picture, filming.at(seconds, call.job.part(0, 0.8), call.warnings));
    const SceneView& scene = filming.scene();

    OutputSet output;
    TILTH_CHECK(output.addWith(file, [&](const Path& temporary) {
        return writePng(temporary, picture.image, call.job.part(0.8, 1));
    }));
    TILTH_CHECK(output.commit());
    std::vector<std::string> notes = scene.drawList.overlayNotes();
    for (const Legend& legend : scene.drawList.legends) {
        std::vector<std::string> keys;
        keys.reserve(legend.labels.size());
        for (size_t at = 0; at < legend.labels.size(); ++at)
            if (!legend.labels[at].empty())
                keys.push_back(fmt::format(
                    "{} {}", legend.labels[at],
                    formatColour(legend.colourAt(double(at) / double(legend.labels.size() - 1)))));
        notes.push_back(fmt::format("{}: {}", legend.title, fmt::join(keys, ", ")));
    }
    const FrameStatistics& drawn = picture.statistics;
    return Outcome{.json = {{"files", {file.string()}},
                            {"triangles_drawn", drawn.trianglesDrawn},
                            {"triangles_total", drawn.trianglesTotal},
                            {"objects_drawn", drawn.objectsDrawn},
                            {"objects_total", drawn.objectsTotal},
                            {"legend", notes}},
                   .summary = fmt::format("Wrote {}\n{}{}", file.string(), fmt::join(notes, "\n"),
                                          notes.empty() ? "" : "\n")};
}

} // namespace

Command renderCommand() {
    static const std::string overlays = mapNames(&MapKind::isShown) + "; contours, grid, wireframe, index";
    return {"render",
            "Draw a picture or a film of the scene, with no display",
            "tilth render island.xml view.png --size 1920x1080",
            SceneUse::Reads,
            {{"FILE", "", "A .png file, or for a film also .mp4 or .webm"},
             {"--size", "WxH", "Pixels; those of engine.xml, or 1280x720, by default"},
             {"--view", "top|CAMERA", "A map, or the view of a camera in the scene"},
             {"--time", "SECONDS", "The moment of animations, particles and physics; 0 by default"},
             {"--until", "SECONDS", "Make a film from --time up to, but without, this moment"},
             {"--fps", "N", "Its frames in a second; 30 by default"},
             {"--first", "N", "The number of its first picture, for jobs that share a film; 0 by default"},
             {"--allow-shaders", "", "Run the GLSL that the scene's materials name"},
             {"--overlay", "NAMES", overlays, true},
             {"--day", "N", "Of the simulated season, counted from 0"},
             {"--date", "DAY", "Of the measured moisture; the latest by default"},
             {"--no-culling", "", "Draw what cannot be seen too, to check that it makes no difference"}},
            runRender};
}

} // namespace tilth
