#include "evaluation/SampleCaps.h"

#include "base/Text.h"
#include "evaluation/MaskWeights.h"
#include "nature/GroundMaterial.h"
#include "nature/Scatter.h"
#include "project/TerrainQueries.h"
#include "scene/Motions.h"
#include "terrain/AddedDetail.h"
#include "terrain/ClassicErosion.h"
#include "terrain/Drainage.h"
#include "terrain/ElevationLayer.h"
#include "terrain/Erosion.h"
#include "terrain/Mask.h"
#include "terrain/Sculpt.h"

namespace tilth {

Warnings capOf(std::string_view what, const GridShape& grid, const GridShape& wanted) {
    if (grid.columns >= wanted.columns && grid.rows >= wanted.rows)
        return {};
    return {fmt::format("{} is worked out on {} x {} samples, and interpolated to {} x {}", what,
                        grid.columns, grid.rows, wanted.columns, wanted.rows)};
}

Warnings capsOn(const Query& query, CapsOf shown) {
    Warnings caps;
    if (!query.terrain)
        return caps;
    const Project& project = query.project;
    const GridShape own = query.terrain->terrain.shape();
    for (const Node* layer : visibleLayers(project)) {
        const auto* erosion = layer->as<ErosionLayer>();
        const bool isClassic = erosion && erosion->isClassic();
        if (isClassic)
            for (const std::string& cap : capOf(layer->name, own.thinnedTo(mostClassicCells), query.shape))
                caps.push_back(cap + "; set its method to rivers for detail at any size");
        if (const auto* data = layer->as<ElevationLayer>();
            data && data->detail > 0 && !AddedDetail::shows(data->shape(), query.shape))
            caps.push_back(fmt::format("{}.detail has no effect until samples are at most {:g} m apart",
                                       layer->name, data->cell / 4));
        for (const Node* part :
             layer->as<SculptLayer>() ? std::vector<const Node*>{} : project.children(layer->id)) {
            const auto* mask = part->as<Mask>();
            if (isClassic && !mask && !part->as<Track>() && !isHidden(*part))
                caps.push_back(
                    fmt::format("{} has no effect while {}.method is classic", part->name, layer->name));
            if (mask && !mask->hidden && mask->type == Mask::Type::ToWater)
                caps.push_back(fmt::format(
                    "the mask {} has no effect in a layer, since the water follows from the layers",
                    part->name));
            if (mask && !mask->hidden &&
                (mask->type == Mask::Type::Flow || mask->type == Mask::Type::Wetness))
                caps += capOf("the mask " + part->name, maskGridOf(query), query.shape);
        }
    }
    const auto shows = [&](const Kind& kind) { return !visibleInScene(project, kind).empty(); };
    if (shown == CapsOf::CoveredGround && (shows(Tint::kind()) || shows(GroundMaterial::kind()) ||
                                           shows(Scatter::kind()) || !splinesOf(project).empty()))
        caps += capOf("where tints, materials, roads' colours and scatter lie",
                      own.thinnedTo(Drainage::mostCellsToShow), query.shape);
    return caps;
}

} // namespace tilth
