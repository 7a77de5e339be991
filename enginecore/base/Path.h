#pragma once

#include <filesystem>

namespace tilth {

using Path = std::filesystem::path;

} // namespace tilth
