#include "exporters/Film.h"

#include "base/Text.h"
#include "base/system/Subprocess.h"
#include "evaluation/AnimatedScene.h"
#include "exporters/RasterExport.h"
#include "io/RasterWriter.h"
#include "project/LawEdits.h"
#include "project/Names.h"
#include "project/SavedCamera.h"
#include "render/OrbitCamera.h"

namespace tilth {

namespace {

/// A folder beside a file, which goes again with all that it holds.
struct FramesFolder {
    std::string path;

    explicit FramesFolder(const Path& beside)
        : path(absolute(beside).parent_path() / ".tilth-frames-XXXXXX") {
        if (!::mkdtemp(path.data()))
            path.clear();
    }
    FramesFolder(const FramesFolder&) = delete;
    FramesFolder& operator=(const FramesFolder&) = delete;
    ~FramesFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

Result<> encodeVideo(const FramesFolder& folder, const FilmRequest& request, const Path& file,
                     const Job& job) {
    const bool isWebm = extensionOf(request.file) == ".webm";
    std::string frames;
    for (const char letter : folder.path)
        frames += letter == '%' ? "%%" : std::string(1, letter);
    // Without -xerror it ends well even when the disk had no room for the end of the video.
    TILTH_TRY(const Finished encoder,
              runProgram("ffmpeg",
                         {"-xerror", "-v", "error", "-y", "-framerate", fmt::format("{}", request.rate), "-i",
                          "file:" + frames + "/frame_%04d.png", "-vf",
                          "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-colorspace",
                          "bt709", "-pix_fmt", "yuv420p", "-crf", isWebm ? "28" : "18", "-f",
                          isWebm ? "webm" : "mp4", "file:" + file.string()},
                         Channel::Errors, std::chrono::hours(24), job));
    if (encoder.succeeded)
        return {};
    const std::string_view cause = trim(encoder.written);
    return cause.empty() ? fail("ffmpeg stopped and gave no reason") : fail("ffmpeg says: {}", cause);
}

void addNewWarnings(const Warnings& found, Warnings& warnings) {
    for (const std::string& warning : found)
        if (std::ranges::count(warnings, warning) == 0 && warnings.size() < 200)
            warnings.push_back(warning);
}

} // namespace

Result<Moment> Filming::momentAt(double seconds, const Job& job, Warnings& warnings) {
    if (seconds == 0 || !hasBodies(query_.project))
        return Moment{seconds};
    if (!simulation_) {
        TILTH_TRY(const Environs environs, environsOf(query_.during(job.silent())));
        TILTH_TRY(const Project project, withAssumedLaws(environs.instances->project(), warnings));
        simulation_ = std::make_unique<Simulation>(environs, LawLibrary::installed());
        TILTH_CHECK(simulation_->follow(project, warnings));
    }
    // In whole steps, so that the way here makes no difference.
    const double step = simulation_->stepping().step;
    const double steps = std::round(seconds / step) - std::round(simulation_->engine().time() / step);
    if (steps > 1e10)
        return fail("--time: the physics would take over ten billion steps to get there");
    for (std::int64_t done = 0; double(done) < steps; ++done) {
        TILTH_CHECK(job.proceed());
        TILTH_CHECK(simulation_->step(step));
        job.report(double(done) / steps);
    }
    Moment moment = simulation_->cast()->momentAt(simulation_->now());
    for (const Cast::Carried& carried : simulation_->cast()->carried)
        moment.placed.erase(carried.id); // Their keys know the very time.
    moment.seconds = seconds;
    return moment;
}

Result<Camera> Filming::cameraAt(const Moment& moment, const Job& job) {
    if (camera_ && camera_ != "top") {
        TILTH_TRY(const Node* node, findByName(scene_.project, *camera_));
        if (const auto* saved = node->as<SavedCamera>())
            return saved->camera(
                worldPlacementOf(scene_.project, node->id, moment.seconds, moment.placed).toWorld);
        return fail("'{}' is not a camera", *camera_);
    }
    if (!overview_) {
        TILTH_TRY(const SceneView start, viewOf(query_.during(job), display_));
        const DrawList list = start.at({});
        OrbitCamera orbit;
        orbit.setMap(camera_.has_value());
        orbit.lookAfresh(list.water.has_value());
        orbit.frame(list.outline(!orbit.isMap()), view_.aspect());
        overview_ = orbit.camera(list.bounds());
    }
    return *overview_;
}

Result<Picture> Filming::at(double seconds, const Job& job, Warnings& warnings) {
    Warnings found;
    TILTH_TRY(const Project posed, sceneAt(query_.during(job.silent()), seconds, found));
    TILTH_TRY(scene_, viewOf(query_.about(posed).during(job.part(0, 0.7)), display_));
    found += scene_.warnings;
    TILTH_TRY(const Moment moment, momentAt(seconds, job.part(0.7, 1), found));
    addNewWarnings(found, warnings);
    TILTH_TRY(view_.camera, cameraAt(moment, job.silent()).at("--view"));
    if (!renderer_) {
        TILTH_TRY(renderer_, HeadlessRenderer::create());
    }
    TILTH_TRY(Picture picture, renderer_->draw(scene_.at(moment, view_.camera.eye), view_));
    if (!picture.statistics.problems.empty())
        return Error{picture.statistics.problems.front()};
    addNewWarnings(picture.statistics.caps, warnings);
    return picture;
}

Result<std::vector<Path>> writeFilm(Filming& filming, const FilmRequest& request, const Job& job,
                                    Warnings& warnings) {
    const double frames = std::ceil((request.until - request.from) * request.rate - 1e-6);
    if (frames < 1 || frames > 1e6)
        return fail("--until: it must lie after --time, by at most a million frames");
    std::optional<FramesFolder> folder;
    if (extensionOf(request.file) != ".png") {
        if (extensionOf(request.file) != ".mp4" && extensionOf(request.file) != ".webm")
            return fail("{}: a film is written as numbered .png files, or as .mp4 or .webm",
                        request.file.string());
        const auto trial = runProgram("ffmpeg", {"-version"}, Channel::Errors, std::chrono::seconds(60), job);
        TILTH_CHECK(job.proceed());
        if (trial && !trial->succeeded)
            return fail("ffmpeg is installed but does not run: {}", trim(trial->written));
        if (!trial)
            return fail("a video needs ffmpeg, which is not installed. Install it, or name a .png file to "
                        "get numbered pictures");
        if (folder.emplace(request.file).path.empty())
            return fail("{}: its folder cannot be written to", request.file.string());
    }
    std::vector<Path> files;
    for (int frame = 0; frame < frames; ++frame) {
        TILTH_CHECK(job.proceed());
        job.report(0.95 * frame / frames);
        // To the nanosecond, so that a film that starts elsewhere comes to the same times.
        TILTH_TRY(const Picture picture,
                  filming.at(std::round((request.from + frame / request.rate) * 1e9) / 1e9, job.silent(),
                             warnings));
        files.push_back(withSuffix(folder ? Path(folder->path) / "frame" : request.file,
                                   fmt::format("{:04}", frame + (folder ? 0 : request.firstNumber)), ".png"));
        OutputSet output;
        TILTH_CHECK(output.addWith(files.back(), [&](const Path& temporary) {
            return writePng(temporary, picture.image, job.silent());
        }));
        TILTH_CHECK(output.commit());
    }
    if (!folder)
        return files;
    OutputSet output;
    TILTH_CHECK(output.addWith(
        request.file, [&](const Path& temporary) { return encodeVideo(*folder, request, temporary, job); }));
    return output.commit();
}

} // namespace tilth
