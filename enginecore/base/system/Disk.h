#pragma once

#include "base/Path.h"
#include "base/Result.h"

// What std::filesystem cannot do, or does without saying why it failed. Messages give the cause only.
namespace tilth {

/// Replaces a file's contents in place.
Result<> writeBytes(const Path& file, std::string_view bytes);

/// Returns once a file, or a folder's list of names, would outlast a power cut.
Result<> syncToDisk(const Path& file);

Result<> checkWritable(const Path& file);

/// A new empty file, under a hidden name that no other process or thread gets.
Result<Path> createHiddenFile(const Path& folder, std::string_view extension);

} // namespace tilth
