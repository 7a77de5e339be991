#pragma once

#include "base/Result.h"
#include "io/Files.h"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace tilth::test {

/// The value of a result that must have succeeded.
template <class T>
T must(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().message);
    return *std::move(result);
}

inline void must(const Result<>& result) {
    if (!result)
        throw std::runtime_error(result.error().message);
}

template <class T>
std::string messageOf(const Result<T>& result) {
    return result ? "(it succeeded)" : result.error().message;
}

/// A temporary folder that goes with its owner.
class Scratch {
public:
    Scratch() {
        std::string pattern = std::filesystem::temp_directory_path() / "tilth-test-XXXXXX";
        folder_ = ::mkdtemp(pattern.data());
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    const Path& folder() const { return folder_; }
    std::string operator/(const Path& name) const { return folder_ / name; }
    std::string write(const Path& name, std::string_view bytes) const {
        std::ofstream(folder_ / name, std::ios::binary) << bytes;
        return folder_ / name;
    }
    std::string read(const Path& name) const { return must(readFile(folder_ / name)); }
    std::ptrdiff_t fileCount() const {
        return std::distance(std::filesystem::directory_iterator(folder_), {});
    }

private:
    Path folder_;
};

} // namespace tilth::test
