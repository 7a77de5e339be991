#pragma once

#include "base/system/Disk.h"
#include "io/Files.h"

#include <functional>

namespace tilth {

/// Files that appear whole or not at all. Each is written under a temporary name beside its target; commit()
/// syncs them all and then renames them in the order they were added. Without a commit, nothing is left.
/// A symbolic link is followed, and a replaced file keeps its permissions.
class OutputSet {
public:
    OutputSet() = default;
    OutputSet(const OutputSet&) = delete;
    OutputSet& operator=(const OutputSet&) = delete;
    ~OutputSet();

    Result<> add(const Path& target, std::string_view bytes);
    /// For libraries that write by name: `write` is given the temporary file, which exists and is empty.
    Result<> addWith(const Path& target, const std::function<Result<>(const Path&)>& write);

    /// Takes back the file that was added last.
    void dropLast();
    /// Makes a folder, which goes again unless the set is committed.
    Result<> addFolder(const Path& folder);

    /// The targets, as they were given.
    Result<std::vector<Path>> commit();

private:
    struct Staged {
        Path given;
        Path target;
        Path temporary;
    };
    std::vector<Staged> staged_;
    std::vector<Path> newFolders_;
};

} // namespace tilth
