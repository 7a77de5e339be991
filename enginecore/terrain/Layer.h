#pragma once

#include "base/Settings.h"
#include "terrain/GridShape.h"

namespace tilth {

/// Changes `heights`, which hold `window` of the grid as the layers beneath left it. It is called from many
/// threads, and what it writes to a sample must not depend on the window.
using Painter = std::function<void(const Window& window, Grid<float>& heights)>;

/// A kind of terrain layer: a struct with `kind()`, and `Painter painter(const GridShape&) const`.
struct LayerKind {
    const Kind* kind;
    Painter (*painter)(const Settings&, const GridShape&);
};

const std::vector<LayerKind>& layerKinds();

/// Null if `kind` is not a layer.
const LayerKind* findLayerKind(const Kind& kind);

} // namespace tilth
