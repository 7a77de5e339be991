#pragma once

#include "base/Job.h"
#include "io/OutputSet.h"

#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace tilth {

using Manifest = nlohmann::ordered_json;

struct BundleReport {
    std::vector<Path> files;
    std::vector<Path> written; ///< Those of them that changed.
    std::vector<Path> removed; ///< What an earlier bundle had, and this one has not.
    Warnings warnings;
};

/// A folder that Tilth shares with an engine and its user. Its manifest lists what Tilth wrote, with digests,
/// and nothing else is ever replaced or removed. Nothing changes before commit().
class BundleFolder {
public:
    explicit BundleFolder(Path folder) : folder_(std::move(folder)) {}

    Result<> open();

    // Each takes a path within the folder, and gives it back for the manifest.
    Result<std::string> add(const std::string& name, std::string_view bytes);
    Result<std::string> addWith(const std::string& name, const std::function<Result<>(const Path&)>& write);
    /// For a file that is the user's once it is there.
    Result<> seed(const std::string& name, std::string_view bytes);
    /// FOLDER/NAME, with only letters, digits and underscores in it, and never the same twice, whatever its
    /// case.
    std::string freeName(std::string_view folder, std::string_view wanted);

    Result<BundleReport> commit(Manifest manifest);

private:
    Result<> makeFoldersFor(const Path& file);
    /// Whether the file has to be written.
    Result<bool> note(const std::string& name, const std::string& digest);
    void removeOutdated();

    Path folder_;
    OutputSet output_;
    std::map<std::string, std::string> earlier_; // Digests, by name.
    std::map<std::string, std::string> digests_;
    std::set<std::string> names_;
    BundleReport report_;
};

} // namespace tilth
