#pragma once

#include "base/Job.h"
#include "io/OutputSet.h"
#include "project/Project.h"

namespace tilth {

Result<Project> loadScene(const Path& file, Warnings& warnings, const Job& job = {});

/// A digest of the file's bytes, by which a later save can tell that another program changed it.
std::optional<std::uint64_t> digestOfFile(const Path& file);

enum class Existing { Replace, Refuse };

/// All or nothing. Binary data goes to NAME.data/ under names made from its content, and the XML is renamed
/// into place last, so the old scene stays whole until the new one is. Data that nothing needs any more is
/// then removed. Whoever changes a scene that others may change holds a FileLock on it, from before reading
/// it. It gives the new file's digest.
Result<std::uint64_t> saveScene(const Project& project, const Path& file,
                                Existing existing = Existing::Replace, const Job& job = {});

/// For Existing::Refuse.
Result<> checkAbsent(const Path& file);

/// The same, as the last part of a larger set of files.
Result<> addScene(OutputSet& output, const Project& project, const Path& file, const Job& job);

} // namespace tilth
