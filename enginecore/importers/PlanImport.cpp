#include "importers/PlanImport.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "geo/RegionAlgebra.h"
#include "importers/FieldImport.h"
#include "importers/HeightDecoding.h"
#include "importers/Reprojection.h"
#include "project/Edits.h"
#include "project/TerrainQueries.h"
#include "sensors/Field.h"
#include "sensors/LayoutSteps.h"
#include "sensors/Radio.h"
#include "terrain/Sampling.h"

namespace tilth {

Result<Project> importExclusions(Project project, const Path& file, std::optional<double> width,
                                 Warnings& warnings) {
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));
    if (width && (*width < 0.01 || *width > 1e5))
        return fail("--exclude-width: it runs from 0.01 to 100,000 m");
    TILTH_TRY(std::vector<Boundary> zones, readFeatures({file}));
    std::int64_t widened = 0;
    std::int64_t filled = 0;
    std::int64_t missed = 0;
    for (Boundary& zone : zones) {
        TILTH_TRY(const PointMap toScene, mapToScene(georeferenceOf(project), zone.crs).at(file.string()));
        std::vector<Region> pieces;
        for (Ring& line : zone.lines)
            if (!width && line.size() > 3 && line.front() == line.back()) {
                zone.addRing(line, false);
                ++filled;
            } else if (const auto placed = mapRegion({{{line}}}, toScene)) {
                pieces.push_back(widenedLine(placed->parts[0][0], width.value_or(usualExclusionWidth)));
                ++widened;
            }
        if (!zone.region.empty()) {
            TILTH_TRY(pieces.emplace_back(),
                      placeField(zone, georeferenceOf(project), warnings).at(file.string()));
        }
        Region region = pieces.size() == 1 ? pieces.front() : unionOf(pieces);
        if (!region.extent().overlaps(recipe.terrain.shape().extent())) {
            ++missed;
            continue;
        }
        if (std::ranges::none_of(project.all(Exclusion::kind()), [&](const Node* node) {
                return *node->as<Exclusion>()->outline == region;
            })) {
            TILTH_TRY(
                project,
                addNode(project, {zone.name, Exclusion{std::make_shared<const Region>(std::move(region))}}));
        }
    }
    const auto note = [&](std::int64_t count, std::string_view noun, const std::string& what) {
        if (count > 0)
            warnings.push_back(fmt::format("{}: {} {}", file.string(), counted(count, noun), what));
    };
    note(width ? 0 : widened, "line or point feature",
         fmt::format("taken as {:g} m wide; --exclude-width gives another width", usualExclusionWidth));
    note(filled, "closed line",
         "taken as the outline of an area; with --exclude-width only a strip along it is excluded");
    note(missed, "feature", "left out, for missing the terrain");
    if (width && widened == 0)
        warnings.push_back(fmt::format(
            "{}: it has no lines or points, so --exclude-width has no effect; --setback keeps clear of areas",
            file.string()));
    if (missed == std::ssize(zones))
        return fail("{}: all its features miss the terrain; the likely cause is another coordinate system, "
                    "or swapped axes",
                    file.string());
    return project;
}

Result<WeightMap> readOntoTerrain(const Project& project, const RasterSource& source, const Path& file,
                                  const Job& job, Warnings& warnings) {
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));

    const RasterHeader& header = source.header;
    if (header.coding == Coding::Rgb)
        return fail("{}: it must hold one number per cell, not colours", file.string());
    const GridShape terrain = recipe.terrain.shape();
    const GridShape shape =
        terrain.resampled(std::clamp(terrain.columns, 257, 1025), std::clamp(terrain.rows, 257, 1025));

    Georeference scene = georeferenceOf(project);
    TILTH_TRY(const Crs crs,
              header.crs.empty() || !header.placement ? Crs{} : Crs::parse(header.crs).at(file.string()));
    GridPlacement placement = header.placement.value_or(GridPlacement{
        terrain.pointAt(0, 0), {terrain.width / header.columns, 0}, {0, -terrain.depth / header.rows}});
    if (!header.placement) {
        warnings.push_back(fmt::format(
            "{}: it does not say where it lies, so it is stretched over the whole terrain", file.string()));
        scene = {};
    }
    TILTH_TRY(
        const Window window,
        windowOver(terrain.extent(), scene, crs.definition, placement, header.whole()).at(file.string()));
    const glm::ivec2 size = glm::clamp(glm::ivec2(window.columns, window.rows), 2, 2048);
    TILTH_TRY(const Grid<float> values, source.read(window, size, job.part(0, 0.5)));
    Grid<float> weights(shape.columns, shape.rows, NAN);
    TILTH_CHECK(forEachSourcePlace(shape, scene, crs.definition, placement.part(window, size),
                                   job.part(0.5, 1), [&](int column, int row, glm::dvec2 place) {
                                       weights(column, row) =
                                           float(sampleBilinear(values.values(), size, place) * header.scale +
                                                 header.offset);
                                   }));
    if (HeightStatistics::of(weights.values()).span.empty())
        return fail("{}: it has no values on the terrain", file.string());
    return WeightMap{makeFloatBlob(weights.values()), shape.columns, shape.rows, shape.width, shape.depth};
}

Result<Project> importWeightMap(const Project& project, const Path& file, const Job& job,
                                Warnings& warnings) {
    TILTH_TRY(const RasterSource source, openRaster(file, {}, warnings));
    TILTH_TRY(const WeightMap map, readOntoTerrain(project, source, file, job, warnings));
    return setOnly(project, map);
}

Result<Project> importCanopy(const Project& project, const Path& file, const Job& job, Warnings& warnings) {
    TILTH_TRY(RasterSource source, openRaster(file, {}, warnings));
    if (source.canopy) {
        const Result<Crs> crs = Crs::parse(source.header.crs);
        source.header.scale = source.header.heightUnit.empty() && crs
                                  ? crs->metresPerHeightUnit.value_or(crs->metresPerUnit)
                                  : metresIn(source.header.heightUnit);
        source = RasterSource::inMemory(source.header, *source.canopy);
    }
    return withCanopy(project, source, file, job, warnings);
}

Result<Project> withCanopy(const Project& project, const RasterSource& source, const Path& file,
                           const Job& job, Warnings& warnings) {
    constexpr double tallestTree = 120;
    TILTH_TRY(const WeightMap map, readOntoTerrain(project, source, file, job, warnings));
    if (HeightStatistics::of(floatsIn(*map.data)).range().min > tallestTree)
        return fail("{}: a canopy holds heights above the ground, and these look like elevations",
                    file.string());
    return setOnly(project, Canopy{map});
}

} // namespace tilth
