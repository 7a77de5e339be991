#pragma once

#include "base/Material.h"

namespace tilth {

/// The pictures on grown plants. A spray stands on the middle of its picture's lower edge.
enum class Foliage { Oak, Birch, Pine, Spruce, Frond, Grass, Wheat, Maize, Bark, BirchBark, Stone };

/// Each is drawn when it is first asked for, on any thread.
SharedTexture pictureOf(Foliage foliage);

} // namespace tilth
