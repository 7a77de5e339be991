#pragma once

#include "base/Result.h"

#include <filesystem>

namespace tilth {

/// Loads a shared library for good, and gives the address of a function in it. The message gives the cause
/// only.
Result<void*> loadSymbol(const std::filesystem::path& file, const char* name);

} // namespace tilth
