#pragma once

#include "base/Asset.h"

namespace tilth {

/// The models that Tilth generates. A `model` with one of these names means no file.
std::vector<std::string_view> builtInModelNames();
bool isBuiltInModel(std::string_view name);
/// For any other name, the placeholder that stands for a missing model.
Asset makeBuiltInModel(std::string_view name);

/// A farmer of 1.8 m who faces -Z, with a skeleton and the clips stand, walk and wave.
Asset makeFigure();

} // namespace tilth
