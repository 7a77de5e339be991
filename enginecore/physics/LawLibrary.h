#pragma once

#include "base/Parameter.h"

#include <tilth/law.h>

#include <filesystem>
#include <map>

namespace tilth {

/// A law that is loaded. Its code stays for as long as the program runs.
struct LoadedLaw {
    const TilthLaw* calls;
    std::vector<Parameter>
        parameters; ///< Each is a double, or an int with choices. They belong to no struct.

    /// Checks all that can be checked of a description.
    static Result<LoadedLaw> of(const TilthLaw& law);
    std::string_view name() const { return calls->name; }
    std::vector<double> defaults() const;
    /// Changes one of `values`, which are in the order of the table.
    Result<> assign(std::vector<double>& values, std::string_view key, std::string_view text) const;
    Value valueOf(const std::vector<double>& values, size_t index) const;
};

/// The laws that were found, by name.
class LawLibrary {
public:
    /// Those of the installation and of the user's own folder. They are loaded on first use.
    static const LawLibrary& installed();

    /// Loads every .so file in it. A law takes the place of an earlier one of its name.
    void addFolder(const std::filesystem::path& folder);
    /// Null if there is none.
    const LoadedLaw* find(std::string_view name) const;
    /// The same, with a message that lists the laws.
    Result<const LoadedLaw*> require(std::string_view name) const;
    const std::map<std::string, LoadedLaw, std::less<>>& all() const { return laws_; }
    /// Why files were refused.
    const Warnings& refusals() const { return refusals_; }

private:
    Result<> addFile(const std::filesystem::path& file);

    std::map<std::string, LoadedLaw, std::less<>> laws_;
    Warnings refusals_;
};

} // namespace tilth
