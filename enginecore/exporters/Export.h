#pragma once

#include "evaluation/Evaluator.h"
#include "io/OutputSet.h"
#include "sensors/Weather.h"

namespace tilth {

struct Performance;

/// The extension of `file` picks the format. Messages name the flag at fault.
struct ExportRequest {
    Path file;
    std::optional<std::string> map;    ///< Heights, if left out.
    std::optional<std::string> engine; ///< unity, unreal, godot or gazebo.
    std::optional<glm::ivec2> size;    ///< Samples over the whole terrain; its own, if left out.
    std::optional<Range> range; ///< The heights that 0 and 65535 stand for; the terrain's own, if left out.
    std::optional<glm::ivec2> tiles;
    std::optional<glm::ivec2> onlyTile; ///< Counted from the north-west.
    std::optional<double> error;        ///< Metres that a mesh may stray from the samples.
    std::optional<std::string>
        what;                ///< For an extension that several formats share; the first of them, if left out.
    bool instancing = false; ///< Of scatter in a GLB.
    std::optional<Weather> weather;                 ///< For the week's forecast, besides the scene's.
    std::shared_ptr<const Performance> performance; ///< For a GLB to play.
};

/// A number to type into an engine's import dialog.
struct EngineNumber {
    std::string key;
    std::string label;
    double value;
};

struct RasterSummary {
    GridShape shape;
    Range range;
    bool southFirst = false;
    std::vector<EngineNumber> numbers;
};

struct MeshSummary {
    size_t triangles = 0;
    double error = 0;
};

struct ExportReport {
    std::vector<Path> files;
    std::optional<RasterSummary> raster;
    std::optional<MeshSummary> mesh;
    Warnings warnings;
};

/// One thing that can be exported.
struct ExportFormat {
    std::string_view name; ///< For --what.
    std::string_view label;
    std::vector<std::string_view> extensions;
    std::vector<std::string_view> flags; ///< Those that apply to it.
    Result<> (*write)(const Query&, const ExportRequest&, OutputSet&, ExportReport&);
    /// What such a file will hold, or why there can be none. Rasters have their layout instead.
    Result<std::string> (*describe)(const Project&, std::string_view extension) = nullptr;

    bool takes(std::string_view flag) const { return std::ranges::count(flags, flag) > 0; }
};

/// Rasters come first.
const std::vector<ExportFormat>& exportFormats();

/// Such as "Waypoints for a GPS". Empty for another spelling of an extension.
std::string_view fileTypeLabel(std::string_view extension, bool isPicture);

/// Every file appears whole, or none does.
Result<ExportReport> exportProject(const Query& query, const ExportRequest& request);

} // namespace tilth
