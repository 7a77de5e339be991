#include "project/Comparing.h"

#include "nature/GroundMaterial.h"
#include "nature/Scatter.h"
#include "project/SceneGraph.h"
#include "project/TerrainQueries.h"

namespace tilth {
namespace {

void overrule(Project& project, Id id, std::string_view key, const Value& value) {
    Node node = *project.find(id);
    node.settings = *node.settings.with({{node.kind().find(key), value}});
    project.replace(std::move(node));
}

} // namespace

bool allows(const Node& node, Comparison comparison) {
    const LayerKind* layer = findLayerKind(node.kind());
    if (!layer)
        return node.as<GroundMaterial>() || node.as<Scatter>();
    return comparison != Comparison::Alone || !layer->traits.filters || node.as<LayerGroup>();
}

Project compared(Project project, Id id, Comparison comparison) {
    const Project before = project;
    const Node* node = before.find(id);
    if (comparison == Comparison::WithIt || !node || !allows(*node, comparison))
        return project;
    overrule(project, id, "hidden", comparison == Comparison::Without);
    if (comparison == Comparison::Without)
        return project;

    const bool isLayer = findLayerKind(node->kind()) != nullptr;
    for (const Node* other : isLayer ? visibleLayers(before) : before.all(node->kind()))
        if (!isWithin(before, other->id, id) && !isWithin(before, id, other->id))
            overrule(project, other->id, "hidden", true);
    if (isLayer && !node->as<LayerGroup>())
        overrule(project, id, "blend", int(Blending::Mode::Add)); // There is nothing left to blend with.
    return project;
}

} // namespace tilth
