#pragma once

#include "io/Files.h"
#include "terrain/Stamp.h"

namespace tilth {

/// Gives a stamp the shape of a picture or an elevation model, from its lowest value to its highest.
Result<StampLayer> withImage(StampLayer stamp, const Path& file, const Job& job, Warnings& warnings);

} // namespace tilth
