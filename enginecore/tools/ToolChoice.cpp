#include "tools/ToolChoice.h"

#include "hazards/Flood.h"
#include "hazards/Rockfall.h"
#include "operations/Adding.h"
#include "terrain/Stamp.h"
#include "terrain/water/Lake.h"
#include "tools/OutlineTools.h"
#include "tools/PointEditTool.h"
#include "tools/SpotTool.h"
#include "tools/TerrainTools.h"

namespace tilth {

Result<std::shared_ptr<Tool>> toolToDraw(const Project& project, const Settings& settings,
                                         const std::vector<Id>& selection) {
    std::shared_ptr<Tool> tool;
    if (const auto* spline = settings.as<SplineLayer>()) {
        tool = std::make_shared<SplineDrawTool>(spline->type);
    } else if (settings.as<Lake>()) {
        tool = std::make_shared<LakeTool>();
    } else if (const auto* mask = settings.as<Mask>(); mask && mask->type == Mask::Type::Outline) {
        TILTH_TRY(const Id holder, holderFor(project, Mask::kind(), selection));
        tool = std::make_shared<OutlineDrawTool>(OutlineDrawTool::Purpose::Mask, holder);
    }
    return tool;
}

std::shared_ptr<Tool> toolToEdit(const Node* node, const std::function<SharedGround()>& ground) {
    if (node && (node->as<SplineLayer>() || node->as<StampLayer>() || node->as<Lake>()))
        return std::make_shared<PointEditTool>(*node, ground);
    if (node && (node->as<Rockfall>() || (node->as<FloodStudy>() && node->as<FloodStudy>()->inflow > 0)))
        return std::make_shared<SpotTool>(node->id);
    return outlineOf(node) ? std::make_shared<OutlineEditTool>(node->id) : nullptr;
}

} // namespace tilth
