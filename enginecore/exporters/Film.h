#pragma once

#include "drawing/SceneView.h"
#include "render/HeadlessRenderer.h"
#include "simulation/Simulation.h"

namespace tilth {

/// Draws a scene at rising times, with its keys and its physics. Each picture is what a new one would draw
/// first.
class Filming {
public:
    /// `camera` is a name, "top", or nothing for a view of the whole scene as it starts.
    Filming(Query query, Display display, View view, std::optional<std::string> camera)
        : query_(std::move(query)), display_(display), view_(std::move(view)), camera_(std::move(camera)) {}

    /// Each warning is added once.
    Result<Picture> at(double seconds, const Job& job, Warnings& warnings);
    /// Of the last picture.
    const SceneView& scene() const { return scene_; }

private:
    Result<Moment> momentAt(double seconds, const Job& job, Warnings& warnings);
    Result<Camera> cameraAt(const Moment& moment, const Job& job);

    Query query_;
    Display display_;
    View view_;
    std::optional<std::string> camera_;
    SceneView scene_;
    std::optional<Camera> overview_;
    std::unique_ptr<Simulation> simulation_;
    std::unique_ptr<HeadlessRenderer> renderer_;
};

struct FilmRequest {
    Path file; ///< NAME.png for NAME_0000.png and so on, or a video.
    double from = 0;
    double until = 0; ///< The first time that it does not show.
    double rate = 30;
    int firstNumber = 0;
};

/// Pictures appear one by one, and a video whole or not at all.
Result<std::vector<Path>> writeFilm(Filming& filming, const FilmRequest& request, const Job& job,
                                    Warnings& warnings);

} // namespace tilth
