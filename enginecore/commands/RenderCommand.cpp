#include "base/Text.h"
#include "commands/Command.h"
#include "drawing/SceneView.h"
#include "evaluation/ReadingProducts.h"
#include "evaluation/SampleCaps.h"
#include "io/OutputSet.h"
#include "io/RasterWriter.h"
#include "project/LawEdits.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/SavedCamera.h"
#include "project/SceneGraph.h"
#include "render/HeadlessRenderer.h"
#include "render/OrbitCamera.h"
#include "sensors/MapLayer.h"
#include "simulation/Simulation.h"

namespace tilth {
namespace {

Result<Camera> chooseCamera(const Project& project, const DrawList& list,
                            const std::optional<std::string>& name, double aspect, const Moment& moment) {
    if (name && name != "top") {
        TILTH_TRY(const Node* node, findByName(project, *name));
        if (const auto* saved = node->as<SavedCamera>())
            return saved->camera(worldPlacementOf(project, node->id, moment.seconds, moment.placed).toWorld);
        return fail("'{}' is not a camera", *name);
    }
    OrbitCamera orbit;
    orbit.setMap(name.has_value());
    orbit.lookAfresh(list.water.has_value());
    orbit.frame(list.outline(!orbit.isMap()), aspect);
    return orbit.camera(list.bounds());
}

/// With the bodies where the physics has taken them by then.
Result<Moment> momentOf(const Query& query, double seconds, Warnings& warnings) {
    if (seconds == 0 || !hasBodies(query.project))
        return Moment{seconds};
    TILTH_TRY(const Environs environs, environsOf(query));
    TILTH_TRY(const Project project, withAssumedLaws(environs.instances->project(), warnings));
    Simulation simulation(environs, LawLibrary::installed());
    TILTH_CHECK(simulation.follow(project, warnings));
    TILTH_CHECK(simulation.runTo(seconds, query.job).at("--time"));
    Moment moment = simulation.cast()->momentAt(simulation.now());
    moment.seconds = seconds;
    return moment;
}

Result<Outcome> runRender(const Invocation& call) {
    constexpr int largestSide = Renderer::largestPicture;
    const Path file = *call.arguments.text("FILE");
    if (extensionOf(file) != ".png")
        return fail("{}: pictures are written as .png", file.string());
    View view;
    TILTH_TRY(const auto size, call.arguments.pair("--size", 'x'));
    view.size = size.value_or(call.project.root().as<SceneRoot>()->pictureSize);
    if (std::min(view.size.x, view.size.y) < 1 || std::max(view.size.x, view.size.y) > largestSide)
        return fail("--size: a picture has 1 to {} pixels a side", largestSide);

    TILTH_TRY(const auto time, call.arguments.number("--time"));
    const double seconds = time.value_or(0);
    if (seconds < 0 || seconds > 1e9)
        return fail("--time: it runs from 0 to a billion seconds");

    Display display;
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
    TILTH_TRY(const SceneView scene, viewOf(call.query.part(0, 0.6), display));
    call.warnings += scene.warnings;
    call.warnings += capsOn(call.query, CapsOf::CoveredGround);
    TILTH_TRY(const Moment moment, momentOf(call.query.part(0.6, 0.8), seconds, call.warnings));
    // Framed at time 0, so that the pictures of an animation share one view.
    TILTH_TRY(view.camera,
              chooseCamera(call.project, scene.at({}), call.arguments.text("--view"), view.aspect(), moment)
                  .at("--view"));
    TILTH_TRY(const auto renderer, HeadlessRenderer::create());
    TILTH_TRY(const Picture picture, renderer->draw(scene.at(moment), view));

    OutputSet output;
    TILTH_CHECK(output.addWith(file, [&](const Path& temporary) {
        return writePng(temporary, picture.image, call.job.part(0.8, 1));
    }));
    TILTH_CHECK(output.commit());
    std::vector<std::string> notes = scene.drawList.overlayNotes();
    for (const Legend& legend : scene.drawList.legends) {
        std::vector<std::string> keys;
        keys.reserve(legend.labels.size());
        for (const std::string_view label : legend.labels)
            keys.push_back(fmt::format(
                "{} {}", label,
                formatColour(legend.colourAt(double(keys.size()) / double(legend.labels.size() - 1)))));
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
            "Draw a picture of the scene, with no display",
            "tilth render island.xml view.png --size 1920x1080",
            SceneUse::Reads,
            {{"FILE", "", "A .png file"},
             {"--size", "WxH", "Pixels; those of engine.xml, or 1280x720, by default"},
             {"--view", "top|CAMERA", "A map, or the view of a camera in the scene"},
             {"--time", "SECONDS", "The moment of animations, particles and physics; 0 by default"},
             {"--overlay", "NAMES", overlays, true},
             {"--day", "N", "Of the simulated season, counted from 0"},
             {"--date", "DAY", "Of the measured moisture; the latest by default"},
             {"--no-culling", "", "Draw what cannot be seen too, to check that it makes no difference"}},
            runRender};
}

} // namespace tilth
