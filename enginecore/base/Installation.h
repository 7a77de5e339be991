#pragma once

#include <filesystem>

namespace tilth {

/// The folder of the running program. tilth-importer and the built-in laws are found from there.
std::filesystem::path programFolder();
/// Where this user's own laws and presets lie. It need not exist.
std::filesystem::path userFolder();

} // namespace tilth
