#include "base/system/Installation.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <string_view>

namespace tilth {

std::filesystem::path programFolder() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

std::filesystem::path userFolder() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data && *data == '/')
        return std::filesystem::path(data) / "tilth";
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home ? home : "/nonexistent") / ".local/share/tilth";
}

std::filesystem::path libraryFolder() {
    Dl_info self{};
    const bool inLibrary = dladdr(reinterpret_cast<void*>(&libraryFolder), &self) != 0 &&
                           std::string_view(self.dli_fname).find(".so") != std::string_view::npos;
    return inLibrary ? std::filesystem::path(self.dli_fname).parent_path()
                     : programFolder().parent_path() / "lib";
}

} // namespace tilth
