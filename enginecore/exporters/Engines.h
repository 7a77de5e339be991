#pragma once

#include "exporters/Export.h"

namespace tilth {

/// What one program's heightmap importer expects.
struct Engine {
    std::string_view name;
    std::string_view label;
    std::vector<std::string_view> extensions; ///< For heights; the first is the best.
    std::vector<int> sides;                   ///< Of a square, in order; empty if any size will do.
    std::vector<int> otherSides;              ///< Legal too, but never chosen.
    bool southFirst = false;
    bool greenIsSouth = false; ///< In normal maps, as DirectX has it.
    /// From one tile's shape, and the heights that 0 and 65535 stand for.
    std::vector<EngineNumber> (*numbers)(const GridShape& tile, Range range) = nullptr;

    /// Samples over the whole terrain: the size asked for if its tiles are legal, or else the smallest legal
    /// one that keeps about all of the terrain's detail.
    Result<glm::ivec2> legalSize(const GridShape& terrain, std::optional<glm::ivec2> asked,
                                 glm::ivec2 tiles) const;
};

const std::vector<Engine>& engines();
Result<const Engine*> findEngine(std::string_view name);

/// A static model whose visual and collision are the heightmap in the file of this name beside it.
std::string gazeboModel(const Path& heightmap, const GridShape& shape, Range range);

} // namespace tilth
