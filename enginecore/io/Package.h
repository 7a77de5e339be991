#pragma once

#include "io/Files.h"

#include <functional>

namespace tilth {

/// A temporary folder, which goes with this.
struct UnpackedFolder {
    Path path;
    Path archive;

    UnpackedFolder(Path folder, Path from) : path(std::move(folder)), archive(std::move(from)) {}
    UnpackedFolder(const UnpackedFolder&) = delete;
    UnpackedFolder& operator=(const UnpackedFolder&) = delete;
    ~UnpackedFolder();
};

/// A plain or gzipped file, a folder or a zip archive, seen alike: as members that can be read.
class Package {
public:
    static Result<Package> open(const Path& path);
    /// Whether it is a zip archive, or gzipped.
    static bool isPacked(const Path& path);

    /// The members that are `wanted`, in order of name. A plain file is its own only member, whatever its
    /// name.
    std::vector<Path> find(const std::function<bool(const Path&)>& wanted) const;
    /// Ignores the case of letters, as the terminals that write task data do.
    Result<std::string> read(const Path& member) const;

    std::string gdalPath(const Path& member) const {
        return isGzipped_ ? root_ : root_ + '/' + member.string();
    }
    /// For readers that need real files: these members, and those beside them that share a stem.
    Result<std::shared_ptr<const UnpackedFolder>> unpack(const std::vector<Path>& wanted) const;
    /// For messages.
    std::string placeOf(const Path& member) const;

private:
    Path given_;
    std::string root_;
    bool isPlainFile_ = false;
    bool isGzipped_ = false;
    std::vector<Path> members_; // Of a plain file, its neighbours.
};

} // namespace tilth
