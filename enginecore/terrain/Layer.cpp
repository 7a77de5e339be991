#include "terrain/Layer.h"

#include "terrain/ElevationLayer.h"
#include "terrain/PerlinLayer.h"

namespace tilth {
namespace {

template <class Layer>
LayerKind layerKind() {
    return {&Layer::kind(), [](const Settings& settings, const GridShape& shape) {
                return settings.as<Layer>()->painter(shape);
            }};
}

} // namespace

const std::vector<LayerKind>& layerKinds() {
    static const std::vector<LayerKind> all{
        layerKind<PerlinLayer>(),
        layerKind<ElevationLayer>(),
    };
    return all;
}

const LayerKind* findLayerKind(const Kind& kind) {
    const auto found = std::ranges::find(layerKinds(), &kind, &LayerKind::kind);
    return found == layerKinds().end() ? nullptr : &*found;
}

} // namespace tilth
