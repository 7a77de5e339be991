#pragma once

#include "base/Path.h"
#include "base/Result.h"

#include <filesystem>

namespace tilth {

/// Such as ".tif", whatever its case.
std::string extensionOf(const Path& file);

/// The size of a regular file that can be read; otherwise a message that names it.
Result<std::uint64_t> readableSize(const Path& file);

/// Enough to tell that a file has changed, appeared or gone.
struct FileStamp {
    Path file;
    std::filesystem::file_time_type changed;
    std::uintmax_t size = 0;

    static FileStamp of(const Path& file);
    bool isCurrent() const { return of(file) == *this; }
    bool operator==(const FileStamp&) const = default;
};

/// heights.png.json for heights.png: the file that says what a heightmap's levels and samples mean.
inline Path numbersFileFor(const Path& heightmap) {
    return heightmap.string() + ".json";
}

/// At most the first `most` bytes.
Result<std::string> readFile(const Path& file, std::uint64_t most = UINT64_MAX);

/// With plain spaces and minus signs for those that only look so.
std::string withPlainSigns(std::string_view text);
/// A text file in any common encoding, as UTF-8 with plain spaces and minus signs.
Result<std::string> readText(const Path& file);

/// An XML file as UTF-8, from the encoding that it declares.
std::string xmlToUtf8(std::string_view bytes);

/// A name with _ for every space and for all that a file system might refuse.
std::string asFileName(std::string_view name);

/// Counts from 1.
int lineAt(std::string_view text, std::ptrdiff_t offset);

} // namespace tilth
