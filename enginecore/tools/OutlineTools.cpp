#include "tools/OutlineTools.h"

#include "geo/RegionAlgebra.h"
#include "project/Edits.h"
#include "project/Farm.h"
#include "project/SceneGraph.h"
#include "project/SensorQueries.h"

namespace tilth {
namespace {

Result<Project> withOutline(const Project& project, Id node, Region region) {
    region.orient();
    return setValues(
        project, node,
        {{project.find(node)->kind().find("outline"), std::make_shared<const Region>(std::move(region))}});
}

} // namespace

std::string OutlineEditTool::hint() const {
    return "Drag a corner to move it, or an edge to add one. Double-click a corner to remove it.";
}

ToolMarks OutlineEditTool::marks(const Project& project) const {
    ToolMarks marks;
    if (const Region* outline = outlineOf(project.find(node_)))
        outline->forEachRing(
            [&](const Ring& ring) { marks.handles.insert(marks.handles.end(), ring.begin(), ring.end()); });
    return marks;
}

std::optional<OutlineEditTool::Corner> OutlineEditTool::cornerAt(const Project& project,
                                                                 const Pointer& pointer) const {
    const Region* outline = outlineOf(project.find(node_));
    for (const bool onEdge : {false, true}) {
        std::optional<Corner> nearest;
        double reach = pointer.reach();
        for (size_t part = 0; outline && part < outline->parts.size(); ++part)
            for (size_t ring = 0; ring < outline->parts[part].size(); ++ring) {
                size_t index = 0;
                forEachEdge(outline->parts[part][ring], [&](Point from, Point to) {
                    if (const double distance = glm::distance(
                            pointer.place, onEdge ? nearestOnSegment(pointer.place, from, to) : to);
                        distance < reach) {
                        reach = distance;
                        nearest = Corner{part, ring, index, onEdge};
                    }
                    ++index;
                });
            }
        if (nearest)
            return nearest;
    }
    return std::nullopt;
}

bool OutlineEditTool::grab(const Project& project, const Pointer& pointer) {
    const auto corner = cornerAt(project, pointer);
    held_ = corner.value_or(held_);
    return corner.has_value();
}

ToolStep OutlineEditTool::drag(const Project& project, const Pointer& pointer) {
    Region region = *outlineOf(project.find(node_));
    Ring& ring = region.parts[held_.part][held_.ring];
    if (held_.isNew)
        ring.emplace(ring.begin() + std::ptrdiff_t(held_.index));
    ring[held_.index] = roundedToMicrometres(pointer.place);
    return {withOutline(project, node_, std::move(region)), held_.isNew ? "Add a corner" : "Move a corner"};
}

ToolStep OutlineEditTool::doubleClick(const Project& project, const Pointer& pointer) {
    const auto corner = cornerAt(project, pointer);
    if (!corner || corner->isNew)
        return {};
    Region region = *outlineOf(project.find(node_));
    Polygon& part = region.parts[corner->part];
    if (Ring& ring = part[corner->ring]; ring.size() > 3)
        ring.erase(ring.begin() + std::ptrdiff_t(corner->index));
    else if (corner->ring > 0)
        part.erase(part.begin() + std::ptrdiff_t(corner->ring));
    else if (region.parts.size() > 1)
        region.parts.erase(region.parts.begin() + std::ptrdiff_t(corner->part));
    else
        return {fail("an outline needs at least three corners")};
    return {withOutline(project, node_, std::move(region)), "Remove a corner"};
}

std::string OutlineDrawTool::hint() const {
    if (purpose_ == Purpose::Pivot)
        return "Click the pivot's centre, and then the end of its arm.";
    return "Click each corner. Double-click or press Return to close the outline, or Escape to give up.";
}

ToolStep OutlineDrawTool::click(const Project& project, const Pointer& pointer) {
    if (purpose_ == Purpose::Pivot && !corners_.empty() &&
        glm::distance(corners_[0], pointer.place) > pointer.reach())
        return changeFields(project, pivotOutline(corners_[0], glm::distance(corners_[0], pointer.place)));
    if (corners_.size() > 2 && glm::distance(corners_.front(), pointer.place) < pointer.reach())
        return confirm(project);
    corners_.push_back(roundedToMicrometres(pointer.place));
    return {};
}

ToolStep OutlineDrawTool::confirm(const Project& project) {
    std::vector<std::string> slipsOfTheHand;
    Region region = repairRegion({{Polygon{corners_}}}, slipsOfTheHand);
    if (region.empty())
        return {fail("an outline needs at least three corners")};
    if (purpose_ < Purpose::Exclusion)
        return changeFields(project, region);
    const auto outline = std::make_shared<const Region>(std::move(region));
    Mask mask = Mask::usual(Mask::Type::Outline);
    mask.outline = outline;
    Result<Project> drawn =
        addNode(project, {.settings = purpose_ == Purpose::Mask ? Settings(mask) : Exclusion{outline},
                          .parent = holder_});
    const Id id = drawn ? drawn->newest() : Id::None;
    return {std::move(drawn), "Draw an outline", id, true};
}

ToolStep OutlineDrawTool::changeFields(const Project& project, const Region& drawn) const {
    const Farm farm(project);
    // The one that it covers most, or else the nearest.
    const auto field = std::ranges::max_element(farm.fields(), {}, [&](const Farm::Plot& each) {
        const Point middle = drawn.extent().centre();
        return std::pair(intersectionOf(each.area.region(), drawn).area(),
                         -glm::distance(middle, each.area.nearestInside(middle)));
    });
    const bool cuts = purpose_ == Purpose::FieldHole && field != farm.fields().end();
    const bool changes =
        (cuts || purpose_ == Purpose::FieldPart) && field != farm.fields().end() && field->node;
    const Region outline = cuts      ? differenceOf(field->area.region(), drawn)
                           : changes ? unionOf({field->area.region(), drawn})
                                     : drawn;
    if (outline.empty())
        return {.project = fail("that would leave nothing of the field"), .finished = true};
    Result<Project> made = changes
                               ? withOutline(project, field->node->id, outline)
                               : addField(project, purpose_ == Purpose::Pivot ? "pivot" : "field", outline);
    const Id id = !made ? Id::None : changes ? field->node->id : made->newest();
    return {std::move(made), "Draw an outline", id, true};
}

} // namespace tilth
