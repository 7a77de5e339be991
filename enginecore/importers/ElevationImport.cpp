#include "importers/ElevationImport.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "importers/HeightDecoding.h"
#include "importers/NumbersFile.h"
#include "importers/Reprojection.h"
#include "terrain/Sampling.h"
#include "terrain/Terrain.h"

namespace tilth {
namespace {

/// An open file, with the coordinate system that it will be read in.
struct OpenModel {
    ElevationRequest request;
    RasterSource source;
    std::optional<Crs> crs;

    const RasterHeader& header() const { return source.header; }
    std::string name() const { return request.file.string(); }
    std::string definition() const { return crs ? crs->definition : ""; }
};

Result<std::optional<Crs>> chooseCrs(const ElevationRequest& request, const RasterHeader& header,
                                     Warnings& warnings) {
    const std::string name = request.file.string();
    if (!header.placement) {
        if (request.crs && request.crs != localCrsName)
            return fail("{}: the file does not say where it lies, so --crs has nothing to apply to", name);
        return std::optional<Crs>();
    }
    if (request.crs == localCrsName)
        return std::optional<Crs>();
    const Extent extent = header.placement->extentOf(header.whole());
    if (!request.crs && header.crs.empty()) {
        constexpr double coarsestDegrees = 0.2;
        if (fitsDegrees(extent) && glm::length(header.placement->perColumn) < coarsestDegrees)
            return fail("{}: the file names no coordinate system, and its coordinates look like degrees. "
                        "Give --crs EPSG:4326 if they are, or --crs local if they are metres",
                        name);
        warnings.push_back(fmt::format("{}: the file names no coordinate system, so its cells are taken as "
                                       "metres; give --crs to place it on the earth",
                                       name));
        return std::optional<Crs>();
    }
    TILTH_TRY(const Crs crs, Crs::parse(request.crs.value_or(header.crs)).at(request.crs ? "--crs" : name));
    if (crs.geographic && !fitsDegrees(extent))
        return fail("{}: its coordinates are too large for the degrees of {}; give the right --crs", name,
                    crs.label());
    return std::optional(crs);
}

/// The whole grid, or the part around the field if that is far smaller.
Result<Window> chooseWindow(const OpenModel& model, const Boundary* field) {
    const Window whole = model.header().whole();
    if (!field)
        return whole;
    if (!model.header().placement || (!model.crs && !field->crs.empty()))
        return fail("{}: it has no coordinate system, so the field cannot be placed on it{}", model.name(),
                    model.header().placement ? "; give --crs" : "");
    TILTH_TRY(
        const CrsTransform toModel,
        CrsTransform::between(field->crs.empty() ? model.definition() : field->crs, model.definition()));
    const PointMap toGrid = [&](Point point) {
        const auto inModel = toModel(point);
        return inModel ? std::optional(model.header().placement->toGrid(*inModel)) : std::nullopt;
    };
    const Extent grid{{0, 0}, {whole.columns, whole.rows}};
    TILTH_CHECK(checkOverlap(field->region.extent(), toGrid, grid, "the field", "--field-crs"));

    const Extent cells = *mapExtent(field->region.extent(), toGrid);
    const Extent around = cells.grown(std::max(0.3 * std::max(cells.size().x, cells.size().y), 4.0));
    const glm::ivec2 first(glm::clamp(glm::floor(around.min), grid.min, grid.max));
    const glm::ivec2 end(glm::clamp(glm::ceil(around.max), grid.min, grid.max));
    const Window near{first.x, first.y, end.x - first.x, end.y - first.y};
    const bool muchLarger = double(whole.columns) * whole.rows > 4.0 * near.columns * near.rows ||
                            !checkRasterSize(whole.columns, whole.rows);
    return muchLarger ? near : whole;
}

/// The cell size in metres, if the window can serve as the scene's grid just as it is.
Result<std::optional<double>> cellIfUsable(const OpenModel& model, const Window& window) {
    const GridPlacement& placement = *model.header().placement;
    const double cell = placement.perColumn.x * (model.crs ? model.crs->metresPerUnit : 1);
    const double driftInCells =
        std::abs(std::abs(placement.perRow.y) / placement.perColumn.x - 1) * window.rows;
    if (!placement.isUpright() || driftInCells > 0.01 ||
        (model.request.cell && std::abs(*model.request.cell / cell - 1) > 1e-6))
        return std::optional<double>();
    TILTH_TRY(const bool trueToGround,
              model.crs ? isTrueToGround(*model.crs, placement.extentOf(window)) : true);
    return trueToGround ? std::optional(cell) : std::nullopt;
}

Result<> checkFits(const OpenModel& model, double columns, double rows) {
    const Result<> fits = checkRasterSize(columns, rows);
    if (fits)
        return {};
    const bool canShrink = std::min(columns, rows) >= 2 && model.header().placement;
    return fail("{}: {}{}", model.name(), fits.error().message,
                canShrink ? "; give a larger --cell, or a --field to read around" : "");
}

Result<Grid<float>> readHeights(const OpenModel& model, const Window& window, glm::ivec2 size,
                                ElevationFacts& facts, const Job& job, Warnings& warnings) {
    TILTH_TRY(Grid<float> values, model.source.read(window, size, job));
    Warnings own;
    TILTH_TRY(facts.heightUnit,
              decodeHeights(values, model.header(), model.crs, model.request, own).at(model.name()));
    for (const std::string& warning : own)
        warnings.push_back(fmt::format("{}: {}", model.name(), warning));
    if (model.request.southFirst.value_or(false))
        values.flipRows();
    return values;
}

Result<> takeAsItIs(const OpenModel& model, const Window& window, ImportedElevation& result, const Job& job,
                    Warnings& warnings) {
    TILTH_CHECK(checkFits(model, window.columns, window.rows));
    TILTH_TRY(result.heights,
              readHeights(model, window, {window.columns, window.rows}, result.facts, job, warnings));
    if (const auto& placement = model.header().placement) {
        if (placement->perRow.y > 0)
            result.heights.flipRows();
        const Point centre =
            placement->toCrs({window.column + window.columns / 2.0, window.row + window.rows / 2.0});
        result.place = Georeference{model.definition(), centre.x, centre.y};
    }
    return {};
}

Result<> resample(const OpenModel& model, const Window& window, ImportedElevation& result, const Job& job,
                  Warnings& warnings) {
    const GridPlacement& placement = *model.header().placement;
    const Extent source = placement.extentOf(window);
    TILTH_TRY(const SceneFrame frame, chooseSceneFrame(model.crs, source, false, warnings).at(model.name()));
    TILTH_TRY(const PointMap toScene, mapToScene(frame.place, model.definition()));
    const auto metresOf = [&](Point step) {
        return glm::distance(toScene(source.centre()).value_or(Point()),
                             toScene(source.centre() + step).value_or(Point()));
    };
    const double sourceCell = std::min(metresOf(placement.perColumn), metresOf(placement.perRow));
    result.cell = model.request.cell.value_or(*parseNumber(fmt::format("{:.4g}", sourceCell)));
    const glm::dvec2 samples = glm::round(frame.size / result.cell) + 1.0;
    TILTH_CHECK(checkFits(model, samples.x, samples.y));

    // A far finer source is thinned out as it is read, so that it never has to fit in memory.
    const int largest = std::max(window.columns, window.rows);
    const int stride = std::max(largest > 4096 ? int(result.cell / sourceCell / 2) : 1,
                                (largest - 1) / (2 * limits::samplesInMemory) + 1);
    const glm::ivec2 size = glm::max(glm::ivec2(window.columns, window.rows) / std::max(stride, 1), 2);
    TILTH_TRY(const Grid<float> values,
              readHeights(model, window, size, result.facts, job.part(0, 0.5), warnings));

    result.place = frame.place;
    result.facts.resampled = true;
    // New samples miss the old peaks. Where that costs much, and the user has no wish, finer cells are taken.
    constexpr double allowedLoss = 0.008;
    constexpr size_t mostSamplesToRefine = 1 << 20;
    const Range original = HeightStatistics::of(values.values()).range();
    for (int halvings = 0;; ++halvings, result.cell /= 2) {
        const glm::ivec2 count = (glm::ivec2(samples) - 1) * (1 << halvings) + 1;
        result.heights = Grid<float>(count.x, count.y, NAN);
        TILTH_CHECK(forEachSourcePlace(
            Terrain{count.x, count.y, result.cell}.shape(), frame.place, model.definition(),
            placement.part(window, size), job.part(0.5, 1), [&](int column, int row, glm::dvec2 place) {
                result.heights(column, row) = sampleBilinear(values.values(), size, place);
            }));
        const Range kept = HeightStatistics::of(result.heights.values()).range();
        const bool faithful =
            std::max(kept.min - original.min, original.max - kept.max) <= allowedLoss * original.span();
        if (faithful || model.request.cell || halvings == 2 ||
            result.heights.values().size() > mostSamplesToRefine ||
            !checkRasterSize(2.0 * count.x, 2.0 * count.y))
            return {};
    }
}

} // namespace

Result<ImportedElevation> importElevation(const ElevationRequest& request, const Boundary* field,
                                          const Job& job, Warnings& warnings) {
    OpenModel model{withNumbersFile(request)};
    if (model.request.cell && *model.request.cell <= 0)
        return fail("--cell: it must be above 0");
    std::vector<Path> files = request.moreTiles;
    files.insert(files.begin(), request.file);
    const PointOptions points{request.cell, request.crs == localCrsName ? "" : request.crs, request.nodata,
                              request.tables, job};
    TILTH_TRY(model.source, openRasters(files, model.request.raw, points, warnings));
    TILTH_TRY(model.crs, chooseCrs(model.request, model.header(), warnings));
    TILTH_TRY(const Window window, chooseWindow(model, field));

    ImportedElevation result{.nodata = model.header().nodata};
    result.facts = {model.header().format, model.header().columns, model.header().rows,
                    model.crs ? model.crs->label() : ""};
    result.facts.cropped = window != model.header().whole();
    TILTH_TRY(const std::optional<double> cell, model.header().placement
                                                    ? cellIfUsable(model, window)
                                                    : std::optional(model.request.cell.value_or(1)));
    result.cell = cell.value_or(0);
    TILTH_CHECK(cell ? takeAsItIs(model, window, result, job, warnings)
                     : resample(model, window, result, job, warnings));
    if (model.source.canopy) {
        RasterHeader header = model.header();
        header.crs = model.definition();
        header.scale = metresIn(result.facts.heightUnit);
        result.canopy = RasterSource::inMemory(header, *model.source.canopy);
        result.facts.hasCanopy = true;
    }
    if (!model.header().placement && !model.request.cell)
        warnings.push_back(
            fmt::format("{}: the file gives no cell size, so it is taken as 1 m; give --cell to correct that",
                        model.name()));
    if (std::ranges::all_of(result.heights.values(), [](float height) { return std::isnan(height); }))
        return fail("{}: there is no height {}, only voids", model.name(),
                    result.facts.cropped ? "around the field" : "in it");
    return result;
}

} // namespace tilth
