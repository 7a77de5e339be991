#pragma once

#include "terrain/Ground.h"

namespace tilth {

/// One page of the terrain, ready to be uploaded. Making it takes no OpenGL.
struct PageTexels {
    static constexpr int cellsShift = 7;
    static constexpr int side = (1 << cellsShift) + 1;
    static constexpr int apron = 2; ///< Texels beyond the page that the wider of the two normals reads.

    Grid<glm::vec2> heights{side, side}; ///< Height, and 1 where there is ground or 0 in a void.
    /// The normal at this level and at the next. Each is its x and z in 16 bits, packed into one word, which
    /// vectorises far better than halves.
    Grid<glm::uvec2> normals{side, side};

    /// Its texels are 2^level samples apart.
    void sample(const Ground& ground, glm::ivec2 firstSample, int level);
};

} // namespace tilth
