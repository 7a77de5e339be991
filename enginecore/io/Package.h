#pragma once

#include "io/Files.h"

#include <functional>

namespace tilth {

/// A plain file, a folder or a zip archive, seen alike: as members that can be read.
class Package {
public:
    static Result<Package> open(const Path& path);

    /// The members that are `wanted`, in order of name. A plain file is its own only member, whatever its
    /// name.
    std::vector<Path> find(const std::function<bool(const Path&)>& wanted) const;
    /// Ignores the case of letters, as the terminals that write task data do.
    Result<std::string> read(const Path& member) const;

    std::string gdalPath(const Path& member) const { return root_ + '/' + member.string(); }
    /// For messages.
    std::string placeOf(const Path& member) const;

private:
    Path given_;
    std::string root_;
    bool isPlainFile_ = false;
    std::vector<Path> members_; // Of a plain file, its neighbours.
};

} // namespace tilth
