#include "evaluation/FarmProducts.h"

#include "base/Text.h"
#include "evaluation/GroundProducts.h"
#include "project/TerrainQueries.h"
#include "terrain/Sampling.h"
#include "terrain/Slope.h"

namespace tilth {

namespace {

constexpr std::string_view terrainCovariates = "elevation slope wetness";

Result<Covariate> terrainCovariate(const Query& query, std::string_view name) {
    TILTH_TRY(const SharedGround ground, groundOf(query.silent()));
    if (ground->range().span() == 0)
        return fail("the ground is flat, so its {} tells nothing; import an elevation model or a map layer",
                    name);
    if (name == "elevation")
        return Covariate{"elevation",
                         [ground](Point place) { return ground->heightAt(place).value_or(NAN); }};
    if (name == "slope")
        return Covariate{"slope", [ground, step = ground->shape().cellWidth()](Point place) {
                             const auto rise = [&](Point along) {
                                 return ground->heightNear(place + along) - ground->heightNear(place - along);
                             };
                             return ground->heightAt(place)
                                        ? slopeDegrees(glm::dvec2(rise({step, 0}), rise({0, step})) /
                                                       (2 * step))
                                        : NAN;
                         }};
    const GridShape shape = ground->shape().thinnedTo(Drainage::mostCellsToShow);
    TILTH_TRY(const auto water, filledDrainageOf(query.silent().on(shape)));
    return Covariate{"wetness", [water, shape](Point place) {
                         return sampleBilinear(water->wetness.values(), {shape.columns, shape.rows},
                                               shape.sampleAt(place));
                     }};
}

} // namespace

std::vector<FieldFigures> figuresByField(const Project& project, const std::vector<Point>& sensors,
                                         double radius) {
    const Farm farm(project);
    const Georeference place = georeferenceOf(project);
    const std::optional<Voronoi> voronoi =
        sensors.empty() ? std::nullopt : std::optional<Voronoi>(std::in_place, sensors);
    std::vector<FieldFigures> all;
    for (const Farm::Plot& field : farm.fields())
        all.push_back(
            {field.name(),
             hectaresOf(field.area.region(), place),
             {},
             voronoi ? std::optional(measureCoverage(field.area, *voronoi, radius)) : std::nullopt});
    for (int index = 0; index < std::ssize(sensors); ++index)
        if (const Farm::Plot* field = farm.fieldAt(sensors[index]))
            all[field - farm.fields().data()].sensors.push_back(index);
    return all;
}

std::vector<std::string> covariateNames(const Project& project) {
    std::vector<std::string> names;
    for (const Node* layer : project.all(MapLayer::kind()))
        names.push_back(layer->name);
    for (const std::string_view name : words(terrainCovariates))
        if (std::ranges::count(names, name) == 0)
            names.emplace_back(name);
    return names;
}

Result<std::vector<Covariate>> covariatesOf(const Query& query, std::string_view names) {
    const std::vector<const Node*> layers = query.project.all(MapLayer::kind());
    const std::vector<std::string> known = covariateNames(query.project);
    std::vector<std::string_view> wanted = words(names, ",");
    if (trim(names).empty())
        wanted.assign(known.begin(), layers.empty() ? known.end() : known.begin() + std::ssize(layers));
    std::vector<Covariate> found;
    for (const std::string_view given : wanted) {
        const std::string_view name = trim(given);
        if (const auto node = std::ranges::find(layers, name, &Node::name); node != layers.end()) {
            const MapLayer& layer = *(*node)->as<MapLayer>();
            found.push_back(
                {(*node)->name, [layer](Point place) { return layer.valueAt(place); }, layer.classNames()});
        } else if (name == "height" || std::ranges::count(known, name) > 0) {
            TILTH_TRY(found.emplace_back(), terrainCovariate(query, name == "height" ? "elevation" : name));
        } else {
            return fail("there is no layer '{:.60}'; the scene has {}", name, fmt::join(known, ", "));
        }
    }
    return found.empty() ? Result<std::vector<Covariate>>(fail("no layer is named")) : found;
}

} // namespace tilth
