#pragma once

#include "base/Grid.h"
#include "base/Job.h"
#include "io/Files.h"

// These write straight to the file, so call them through an OutputSet. Messages give the cause only.
namespace tilth {

Result<> writePng(const Path& file, const Grid<std::uint16_t>& grey, const Job& job);
Result<> writePng(const Path& file, const Grid<std::uint8_t>& grey, const Job& job);
/// Leaves the alpha channel out.
Result<> writePng(const Path& file, const Image& image, const Job& job);

/// Headerless and little-endian.
Result<> writeRaw(const Path& file, const Grid<std::uint16_t>& grey);

} // namespace tilth
