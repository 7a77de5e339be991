#pragma once

#include "base/Asset.h"

namespace tilth {

/// A plant or a stone that code makes, a little differently for each variant.
struct GrownModel {
    static constexpr int variants = 3; ///< That a scatter mixes.

    std::string_view name;
    Asset (*grow)(int variant);
    float sway; ///< How far the wind bends it at a height of 1 m, in metres for each metre a second.

    static std::span<const GrownModel> all();
    /// Null for any other name.
    static const GrownModel* named(std::string_view name);
};

} // namespace tilth
