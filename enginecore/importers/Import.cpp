#include "importers/Import.h"

#include "base/Text.h"
#include "geo/RegionAlgebra.h"
#include "importers/ElevationImport.h"
#include "importers/FieldImport.h"
#include "importers/PhotoImport.h"
#include "importers/PlanImport.h"
#include "importers/Reprojection.h"
#include "io/Attributes.h"
#include "project/Farm.h"
#include "project/Names.h"
#include "project/Relocation.h"
#include "project/SceneEdits.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"
#include "scenefile/Presets.h"
#include "sensors/Field.h"
#include "sensors/Radio.h"
#include "terrain/ElevationLayer.h"
#include "terrain/Sculpt.h"
#include "terrain/Spline.h"
#include "terrain/Stamp.h"
#include "terrain/Water.h"

namespace tilth {
namespace {

/// Generated land would be added to the real one, so it is hidden. What was shaped by hand stays.
Result<Project> withoutGeneratedLand(Project project, Warnings& warnings) {
    const Project before = project;
    const Node* terrain = before.only(Terrain::kind());
    std::vector<std::string> hidden;
    std::vector<std::string> kept;
    for (const Node* layer : terrain ? before.children(terrain->id) : std::vector<const Node*>{}) {
        if (isHidden(*layer) || layer->as<ElevationLayer>())
            continue;
        const bool stays = before.only<ElevationLayer>() || layer->as<SculptLayer>() ||
                           layer->as<SplineLayer>() || layer->as<StampLayer>();
        (stays ? kept : hidden).push_back(layer->name);
        if (!stays) {
            TILTH_TRY(project, toggleNodes(project, {layer->id}, "hidden"));
        }
    }
    if (!hidden.empty())
        warnings.push_back(
            fmt::format("kept but hidden, since they generated the old land: {}", someOf(hidden)));
    if (!kept.empty())
        warnings.push_back(fmt::format("kept, so they change the new ground too: {}", someOf(kept)));
    return project;
}

/// Gives the terrain another grid and place, for heights within `range`.
Result<Project> withNewGround(const Project& before, Terrain terrain, Range range,
                              const std::optional<Georeference>& place, Warnings& warnings) {
    if (const auto old = before.onlyOrUsual<Terrain>();
        old.minHeight <= range.min && range.max <= old.maxHeight) {
        terrain.minHeight = old.minHeight;
        terrain.maxHeight = old.maxHeight;
    } else if (old.minHeight != Terrain{}.minHeight || old.maxHeight != Terrain{}.maxHeight) {
        warnings.push_back(fmt::format(
            "the terrain's limits of {:g} to {:g} m would cut the new ground off, so they were lifted",
            old.minHeight, old.maxHeight));
    }
    if (const auto* water = before.only<Water>(); water && water->level > range.min)
        warnings.push_back(fmt::format("the water is kept at {:g} m, where it floods {} of the new ground",
                                       water->level, water->level >= range.max ? "all" : "part"));
    TILTH_TRY(Project project, withoutGeneratedLand(before, warnings));
    TILTH_TRY(project, setOnly(project, terrain));
    if (!project.only<Bands>()) {
        TILTH_TRY(const Project preset, loadPreset(defaultPreset));
        TILTH_TRY(project, setOnly(project, *preset.only<Bands>()));
        for (const Node* band : preset.all(Band::kind())) {
            TILTH_TRY(project, addNode(project, {band->name, band->settings}));
        }
    }
    if (place || project.only<Georeference>()) {
        TILTH_TRY(project, setOnly(project, place.value_or(Georeference{})));
    }
    return relocate(project, georeferenceOf(before), warnings);
}

Result<Project> withElevation(const Project& before, const ImportedElevation& elevation, bool fillVoids,
                              Warnings& warnings) {
    Terrain terrain{elevation.heights.columns(), elevation.heights.rows(), elevation.cell};
    const Range range = HeightStatistics::of(elevation.heights.values()).range();
    if (range.min < terrain.minHeight || range.max > terrain.maxHeight) {
        warnings.push_back(
            fmt::format("heights from {:g} to {:g} m are not of this earth; check --z-unit and --nodata",
                        range.min, range.max));
        terrain.minHeight = -1e6;
        terrain.maxHeight = 1e6;
    }
    TILTH_TRY(Project project, withNewGround(before, terrain, range, elevation.place, warnings));
    ElevationLayer layer = ElevationLayer::holding(elevation.heights, elevation.cell);
    layer.nodata = elevation.nodata ? fmt::format("{}", *elevation.nodata) : "";
    layer.fillsVoids = fillVoids;
    if (const std::vector<const Node*> earlier = before.all(ElevationLayer::kind()); !earlier.empty()) {
        const ElevationLayer& old = *earlier.front()->as<ElevationLayer>();
        layer.exaggeration = old.exaggeration;
        layer.offset = old.offset;
        layer.detail = old.detail;
        layer.fillsVoids = fillVoids || old.fillsVoids;
        layer.blending = {old.blending.mode, old.blending.strength};
        if (old.exaggeration != 1 || old.offset != 0 || old.blending.strength != 1 || earlier.size() > 1)
            warnings.push_back(fmt::format("{} keeps its exaggeration, offset and strength, and other "
                                           "elevation layers stay, so heights differ from the file's",
                                           earlier.front()->name));
        return setSettings(project, earlier.front()->id, layer);
    }
    const Id holder = project.only(Terrain::kind())->id;
    TILTH_TRY(project, addNode(project, {freeName(project, "elevation"), layer}));
    return reparentNodes(project, {project.newest()}, holder, project.children(holder).front()->id);
}

/// Whether the scene's ground can stay for this field.
bool hasGroundFor(const Project& project, const Boundary& field) {
    if (project.only<ElevationLayer>())
        return true;
    const Result<PointMap> toScene = mapToScene(georeferenceOf(project), field.crs);
    const auto extent =
        toScene && project.only<Georeference>() ? mapExtent(field.region.extent(), *toScene) : std::nullopt;
    const Extent ground = project.only<Terrain>() ? project.only<Terrain>()->shape().extent() : Extent{};
    return extent && ground.contains(extent->min) && ground.contains(extent->max);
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
    return withNewGround(before, {int(samples.x), int(samples.y), step}, {}, frame.place, warnings);
}

/// As Field::crop counts them, from an attribute called crop.
int cropAmong(std::string_view text) {
    const Attributes attributes = parseAttributes(lowerCase(text));
    const std::string named = attributeText(attributes.value("crop", Attributes()));
    const auto& crops = Field::kind().find("crop")->choices;
    const auto found = std::ranges::find_if(crops, [&](std::string_view crop) {
        return named.find(crop) != std::string::npos || (crop == "maize" && named == "corn");
    });
    return found == crops.end() || named.find("buckwheat") != std::string::npos ? 0
                                                                                : int(found - crops.begin());
}

/// A field that comes alone takes the place of the scene's one. In a farm, one of the same name keeps its
/// settings.
Result<Project> withField(const Project& project, const Boundary& field, bool isAlone,
                          const std::vector<Node>& earlier, Warnings& warnings) {
    const Georeference scene = georeferenceOf(project);
    const GridShape shape = project.only<Terrain>()->shape();
    TILTH_TRY(const PointMap toScene, mapToScene(scene, field.crs));
    TILTH_CHECK(checkOverlap(field.region.extent(), toScene, shape.extent(), "the field", "--field-crs"));
    if (field.crs.empty() && !scene.crs.empty() && !project.only<Field>())
        warnings.emplace_back("the field has no coordinate system, so it is taken to be in the terrain's; "
                              "give --field-crs to correct that");
    TILTH_TRY(Region region, placeField(field, scene, warnings));
    if (const double outside =
            differenceOf(region, Region::rectangle(shape.extent().grown(shape.cellWidth()))).area() /
            region.area();
        outside > 1e-3)
        warnings.push_back(fmt::format(
            "{:.1f}% of the field lies beyond the terrain, where no sensor can stand", 100 * outside));
    std::string name = isAlone ? "field" : field.name.empty() ? "field " + field.id : field.name;
    std::ranges::replace(name, '/', '-');
    const auto same =
        isAlone && earlier.size() == 1 ? earlier.begin() : std::ranges::find(earlier, name, &Node::name);
    Field settings = same == earlier.end() ? Field{} : *same->as<Field>();
    settings.outline = std::make_shared<const Region>(std::move(region));
    settings.attributes = field.attributes;
    settings.crop = settings.crop > 0 ? settings.crop : cropAmong(field.attributes);
    return addNode(project, {freeName(project, same == earlier.end() ? name : same->name), settings,
                             same == earlier.end() ? nullptr : same->foreign});
}

Result<Project> withFields(Project project, const std::vector<Boundary>& fields,
                           const std::vector<Node>& earlier, Warnings& warnings) {
    for (const Boundary& field : fields) {
        const std::string label = field.name.empty() ? "field " + field.id : field.name;
        Warnings own;
        const Result<Project> added = withField(project, field, fields.size() == 1, earlier, own);
        TILTH_TRY(project, fields.size() == 1 ? added : Result<Project>(added).at(label));
        for (const std::string& warning : own)
            warnings.push_back(fields.size() == 1 ? warning : fmt::format("{}: {}", label, warning));
    }
    TILTH_CHECK(Farm(project).checkApart());
    return project;
}

/// The scene's own field, as a boundary for a new elevation model to be read around.
std::optional<Boundary> presentField(const Project& project) {
    const Georeference scene = georeferenceOf(project);
    if (!project.only<Field>() || !project.only<Terrain>() || project.only<Field>()->outline->empty() ||
        scene.crs.empty())
        return std::nullopt;
    return Boundary{.crs = scene.crs, .region = *mapRegion(*fieldOf(project), *mapFromScene(scene, {}))};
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
    std::vector<Boundary> fields;
    std::optional<Boundary> field; // All of them together.
    std::vector<Node> earlier;
    if (request.field) {
        TILTH_TRY(fields, chooseFields(*request.field));
        field = Boundary{.crs = fields[0].crs};
        for (const Boundary& one : fields)
            field->region.parts.insert(field->region.parts.end(), one.region.parts.begin(),
                                       one.region.parts.end());
        // Now, so that the old outlines are not moved, or warned of.
        for (const Node* old : project.all(Field::kind()))
            result.project.erase(earlier.emplace_back(*old).id);
        if (earlier.size() > 1 || project.only<Zone>())
            warnings.push_back(fmt::format("these take the place of the scene's {}{}",
                                           counted(std::ssize(earlier), "field"),
                                           project.only<Zone>() ? ", whose zones go too" : ""));
    }
    if (request.elevation) {
        TILTH_TRY(const ImportedElevation elevation,
                  readElevation(project, *request.elevation, field, job.part(0, request.photo ? 0.5 : 1),
                                warnings));
        TILTH_TRY(result.project,
                  withElevation(result.project, elevation, request.elevation->fillVoids, warnings));
        result.elevation = elevation.facts;
        if (elevation.canopy) {
            if (project.only<Canopy>())
                warnings.emplace_back("the canopy is replaced by that of the point cloud");
            TILTH_TRY(result.project, withCanopy(result.project, *elevation.canopy, request.elevation->file,
                                                 job.silent(), warnings));
        }
    } else if (field && !hasGroundFor(project, *field)) {
        TILTH_TRY(result.project, withFlatGround(result.project, *field, request.flatCell, warnings));
    }
    if (field) {
        TILTH_TRY(result.project,
                  withFields(result.project, fields, earlier, warnings).at(request.field->file.string()));
    }
    if (request.photo) {
        TILTH_TRY(Photo photo, importPhoto(*request.photo, request.bands, result.project,
                                           job.part(request.elevation ? 0.5 : 0, 1), warnings));
        photo.opacity = project.onlyOrUsual<Photo>().opacity;
        TILTH_TRY(result.project, setOnly(result.project, photo));
    }
    return result;
}

} // namespace tilth
