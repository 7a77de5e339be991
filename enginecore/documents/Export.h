#pragma once

#include "base/Job.h"
#include "io/Files.h"
#include "project/Project.h"
#include "terrain/GridShape.h"

namespace tilth {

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

/// Every file appears whole, or none does.
Result<ExportReport> exportProject(const Project& project, const ExportRequest& request, const Job& job);

} // namespace tilth
