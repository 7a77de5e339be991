#include "documents/Import.h"

#include "base/Text.h"
#include "documents/ElevationImport.h"
#include "documents/FieldImport.h"
#include "documents/PhotoImport.h"
#include "documents/Presets.h"
#include "documents/Reprojection.h"
#include "geo/RegionAlgebra.h"
#include "project/Edits.h"
#include "project/Relocation.h"
#include "project/TerrainQueries.h"
#include "scene/Scatter.h"
#include "sensors/Field.h"
#include "sensors/Radio.h"
#include "sensors/WeightMap.h"
#include "terrain/ElevationLayer.h"

namespace tilth {
namespace {

/// Swaps the terrain, with its colours and water, for a bare one in another place.
Result<Project> withNewGround(const Project& before, const Terrain& terrain,
                              const std::optional<Georeference>& place, Warnings& warnings) {
    Project project = before;
    // What was scattered over generated land, such as the example's trees, does not belong on a real field.
    for (const Node* scatter :
         before.only<ElevationLayer>() ? std::vector<const Node*>{} : before.all(Scatter::kind()))
        project.erase(scatter->id);
    const bool keepsColours = !project.all(ElevationLayer::kind()).empty();
    for (const Kind* kind : {&Terrain::kind(), &Georeference::kind(), &Water::kind(), &WeightMap::kind(),
                             &Canopy::kind(), &Bands::kind()})
        if (const Node* node = project.only(*kind); node && !(keepsColours && node->as<Bands>()))
            project.erase(node->id);
    TILTH_TRY(project, setOnly(project, terrain));
    if (!keepsColours) {
        TILTH_TRY(const Project preset, loadPreset(defaultPreset));
        TILTH_TRY(project, setOnly(project, *preset.only<Bands>()));
        for (const Node* band : preset.all(Band::kind())) {
            TILTH_TRY(project, addNode(project, {band->name, band->settings}));
        }
    }
    if (place) {
        TILTH_TRY(project, setOnly(project, *place));
    }
    return relocate(project, georeferenceOf(before), warnings);
}

Result<Project> withElevation(const Project& before, const ImportedElevation& elevation, bool fillVoids,
                              Warnings& warnings) {
    Terrain terrain{elevation.heights.columns(), elevation.heights.rows(), elevation.cell};
    if (const Range range = HeightStatistics::of(elevation.heights.values()).range();
        range.min < terrain.minHeight || range.max > terrain.maxHeight) {
        warnings.push_back(
            fmt::format("heights from {:g} to {:g} m are not of this earth; check --z-unit and --nodata",
                        range.min, range.max));
        terrain.minHeight = -1e6;
        terrain.maxHeight = 1e6;
    }
    TILTH_TRY(const Project project, withNewGround(before, terrain, elevation.place, warnings));
    ElevationLayer layer = ElevationLayer::holding(elevation.heights, elevation.cell);
    layer.nodata = elevation.nodata ? fmt::format("{}", *elevation.nodata) : "";
    layer.fillsVoids = fillVoids;
    return addNode(project, {"elevation", layer});
}

Result<Project> withFlatGround(const Project& before, const Boundary& field, std::optional<double> cell,
                               Warnings& warnings) {
    std::optional<Crs> crs;
    if (field.crs.empty()) {
        warnings.emplace_back("the field has no coordinate system, so its numbers are taken as metres; give "
                              "--field-crs to place it on the earth");
    } else {
        TILTH_TRY(crs, Crs::parse(field.crs));
    }
    TILTH_TRY(const SceneFrame frame,
              chooseSceneFrame(crs, field.region.extent(), true, warnings).at("the field"));
    const double longest = std::max({frame.size.x, frame.size.y, 0.1});
    const double step = cell.value_or(*parseNumber(fmt::format("{:.1g}", longest / 250)));
    const glm::dvec2 samples = glm::ceil((frame.size + 0.2 * longest) / step) + 1.0;
    TILTH_CHECK(checkRasterSize(samples.x, samples.y).at("--cell"));
    return withNewGround(before, {int(samples.x), int(samples.y), step}, frame.place, warnings);
}

Result<Project> withField(const Project& project, const Boundary& field, Warnings& warnings) {
    const Georeference scene = georeferenceOf(project);
    const GridShape shape = project.only<Terrain>()->shape();
    TILTH_TRY(const PointMap toScene, mapToScene(scene, field.crs));
    TILTH_CHECK(checkOverlap(field.region.extent(), toScene, shape.extent(), "the field", "--field-crs"));
    if (field.crs.empty() && !scene.crs.empty())
        warnings.emplace_back("the field has no coordinate system, so it is taken to be in the terrain's; "
                              "give --field-crs to correct that");
    TILTH_TRY(Region region, placeField(field, scene, warnings));
    if (const double outside =
            differenceOf(region, Region::rectangle(shape.extent().grown(shape.cellWidth()))).area() /
            region.area();
        outside > 1e-3)
        warnings.push_back(fmt::format(
            "{:.1f}% of the field lies beyond the terrain, where no sensor can stand", 100 * outside));
    return setOnly(project, Field{std::make_shared<const Region>(std::move(region))});
}

/// The scene's own field, as a boundary for a new elevation model to be read around.
std::optional<Boundary> presentField(const Project& project) {
    const Georeference scene = georeferenceOf(project);
    const auto* field = project.only<Field>();
    if (!field || field->outline->empty() || scene.crs.empty())
        return std::nullopt;
    return Boundary{.crs = scene.crs, .region = *mapRegion(*field->outline, *mapFromScene(scene, {}))};
}

Result<ImportedElevation> readElevation(const Project& project, const ElevationRequest& request,
                                        const std::optional<Boundary>& field, const Job& job,
                                        Warnings& warnings) {
    if (const auto present = field ? std::nullopt : presentField(project)) {
        Warnings attempt;
        if (Result<ImportedElevation> around = importElevation(request, &*present, job, attempt)) {
            warnings.insert(warnings.end(), attempt.begin(), attempt.end());
            return around;
        }
    }
    return importElevation(request, field ? &*field : nullptr, job, warnings);
}

} // namespace

Result<Imported> importInto(const Project& project, const ImportRequest& request, const Job& job,
                            Warnings& warnings) {
    Imported result{project};
    std::optional<Boundary> field;
    if (request.field) {
        TILTH_TRY(field, chooseField(*request.field));
        if (const Node* old = project.only(Field::kind()))
            result.project.erase(old->id);
    }
    if (request.elevation) {
        TILTH_TRY(const ImportedElevation elevation,
                  readElevation(project, *request.elevation, field, job.part(0, request.photo ? 0.5 : 1),
                                warnings));
        TILTH_TRY(result.project,
                  withElevation(result.project, elevation, request.elevation->fillVoids, warnings));
        result.elevation = elevation.facts;
    } else if (field && project.all(ElevationLayer::kind()).empty()) {
        TILTH_TRY(result.project, withFlatGround(result.project, *field, request.flatCell, warnings));
    }
    if (field) {
        TILTH_TRY(result.project,
                  withField(result.project, *field, warnings).at(request.field->file.string()));
    }
    if (request.photo) {
        TILTH_TRY(const Photo photo, importPhoto(*request.photo, result.project,
                                                 job.part(request.elevation ? 0.5 : 0, 1), warnings));
        TILTH_TRY(result.project, setOnly(result.project, photo));
    }
    return result;
}

} // namespace tilth
