#include "project/FileReferences.h"

#include "base/Text.h"
#include "nature/GroundMaterial.h"
#include "nature/GroundTexture.h"
#include "project/NodeKinds.h"
#include "scene/BuiltInModels.h"

#include <map>
#include <ranges>

namespace tilth {

namespace {

bool fileExists(const Path& file) {
    std::error_code unreadable;
    return std::filesystem::exists(file, unreadable);
}

Settings mapFiles(Settings settings, const std::function<Path(const Path&)>& change, bool withOutputs) {
    for (const Parameter& parameter : settings.kind().parameters)
        if (parameter.file != FileUse::None && (withOutputs || parameter.file != FileUse::Output) &&
            namesFile(parameter, settings.get(parameter)))
            if (const auto changed = settings.with({{&parameter, change(settings.text(parameter)).string()}}))
                settings = *changed;
    return settings;
}

} // namespace

bool namesFile(const Parameter& parameter, const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (parameter.file == FileUse::Pictures && std::ranges::count(groundTextureNames(), *text) > 0)
        return false;
    return parameter.file != FileUse::None && !text->empty() &&
           (parameter.file != FileUse::Model || !isBuiltInModel(*text));
}

Path findFile(const Path& name, const std::vector<Path>& folders) {
    std::string spelling = name.string();
    if (name.is_relative())
        std::ranges::replace(spelling, '\\', '/'); // As written on Windows.
    const auto holder =
        std::ranges::find_if(folders, [&](const Path& folder) { return fileExists(folder / spelling); });
    std::error_code noWorkingFolder;
    return std::filesystem::absolute((holder == folders.end() ? folders.front() : *holder) / spelling,
                                     noWorkingFolder)
        .lexically_normal();
}

Settings withFilesFound(const Project& project, Settings settings) {
    return mapFiles(
        std::move(settings),
        [&](const Path& name) {
            if (name.is_absolute())
                return name;
            std::vector<Path> folders = project.root().as<SceneRoot>()->folders;
            folders.emplace_back(".");
            return findFile(name, folders);
        },
        true);
}

Project withFilesChanged(const Project& project, const std::function<Path(const Path&)>& change) {
    Project changed = project;
    for (const Node* node : project.all())
        if (Settings settings = mapFiles(node->settings, change, false); settings != node->settings) {
            Node copy = *node;
            copy.settings = std::move(settings);
            changed.replace(std::move(copy));
        }
    return changed;
}

Result<Relinked> relink(const Project& project, const Path& folder) {
    namespace fs = std::filesystem;
    std::error_code error;
    fs::recursive_directory_iterator entry(fs::absolute(folder, error),
                                           fs::directory_options::skip_permission_denied, error);
    if (error)
        return fail("{}: {}", folder.string(), lowerCase(error.message()));
    std::map<std::string, std::set<Path>> byName;
    for (; !error && entry != fs::end(entry); entry.increment(error))
        byName[lowerCase(entry->path().filename().string())].insert(entry->path().lexically_normal());

    Relinked result;
    result.project = withFilesChanged(project, [&](const Path& file) {
        if (fileExists(file))
            return file;
        const std::set<Path>& candidates = byName[lowerCase(file.filename().string())];
        if (candidates.empty()) {
            result.missing.insert(file);
            return file;
        }
        ++result.found;
        // Of several, the one whose folders agree for longest.
        return *std::ranges::max_element(candidates, {}, [&](const Path& candidate) {
            return std::ranges::mismatch(file.native() | std::views::reverse,
                                         candidate.native() | std::views::reverse)
                       .in1 -
                   file.native().rbegin();
        });
    });
    return result;
}

} // namespace tilth
