#pragma once

#include <filesystem>

namespace tilth {

/// The folder of the running program.
std::filesystem::path programFolder();
/// Where this user's own laws and presets lie. It need not exist.
std::filesystem::path userFolder();

/// The lib folder of the installation that this code belongs to, be it in a program or in a library.
std::filesystem::path libraryFolder();

} // namespace tilth
