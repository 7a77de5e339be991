#include "scenefile/SceneFile.h"

#include "base/Text.h"
#include "base/system/FileLock.h"
#include "scenefile/SceneReader.h"
#include "scenefile/SceneXml.h"

#include <map>

namespace tilth {
namespace {

std::map<std::string, SharedBlob> blobsOf(const Project& project) {
    std::map<std::string, SharedBlob> blobs;
    for (const Node* node : project.all())
        for (const Parameter& parameter : node->kind().parameters)
            if (parameter.holds<SharedBlob>())
                if (const auto blob = std::get<SharedBlob>(node->settings.get(parameter)))
                    blobs[blob->name] = blob;
    return blobs;
}

/// Data lies beside the real file, so that the scene opens through a link and without one.
Path realSceneFile(const Path& file) {
    std::error_code error;
    return std::filesystem::is_symlink(file, error) && std::filesystem::exists(file, error)
               ? std::filesystem::canonical(file, error)
               : file;
}

Path dataFolderOf(const Path& scene) {
    return realSceneFile(scene).replace_extension(".data");
}

/// Only files that Tilth named, and that no copy of a scene beside it mentions. Undo needs none, since the
/// history holds its data itself.
void removeUnusedData(const Project& project, const Path& scene) {
    namespace fs = std::filesystem;
    const Path folder = fs::absolute(dataFolderOf(scene));
    std::error_code error;
    if (!fs::is_directory(fs::symlink_status(folder, error)))
        return;
    const auto used = blobsOf(project);
    std::vector<std::string> unused;
    for (const auto& entry : fs::directory_iterator(folder, error))
        if (const std::string name = entry.path().filename();
            name.find_first_not_of("0123456789abcdef") == 16 && name[16] == '.' && !used.contains(name))
            unused.push_back(name);
    for (const auto& entry : fs::directory_iterator(folder.parent_path(), error)) {
        const Result<std::string> start = unused.empty() ? std::string() : readFile(entry.path(), 4096);
        if (!start || toUtf8(*start).find("<scene") == std::string::npos)
            continue;
        const Result<std::string> xml = readText(entry.path());
        std::erase_if(unused,
                      [&](const std::string& name) { return !xml || xml->find(name) != std::string::npos; });
    }
    for (const std::string& name : unused)
        fs::remove(folder / name, error);
}

} // namespace

Result<Project> loadScene(const Path& file, Warnings& warnings, const Job& job) {
    return readScene(file, realSceneFile(file), warnings, job);
}

std::optional<std::uint64_t> digestOfFile(const Path& file) {
    const Result<std::string> bytes = readFile(file);
    return bytes ? std::optional(Hash().add(*bytes).value()) : std::nullopt;
}

Result<> checkAbsent(const Path& file) {
    std::error_code unreadable;
    return std::filesystem::exists(file, unreadable)
               ? fail("{} exists already; add --force to replace it", file.string())
               : Result<>();
}

Result<std::uint64_t> saveScene(const Project& project, const Path& file, Existing existing, const Job& job) {
    // The lock on the scene ends with the renaming, and the next holder's data must not be swept away as
    // unused.
    TILTH_TRY(const FileLock folder, FileLock::take(realSceneFile(file).parent_path() / ".", job));
    if (existing == Existing::Refuse)
        TILTH_CHECK(checkAbsent(file));
    OutputSet output;
    TILTH_CHECK(addScene(output, project, file, job));
    TILTH_CHECK(job.proceed());
    TILTH_CHECK(output.commit());
    removeUnusedData(project, file);
    return digestOfFile(file).value_or(0);
}

Result<> addScene(OutputSet& output, const Project& project, const Path& file, const Job& job) {
    const Path dataFolder = dataFolderOf(file);
    for (const auto& [name, blob] : blobsOf(project)) {
        TILTH_CHECK(job.proceed());
        TILTH_CHECK(output.addFolder(dataFolder));
        if (std::error_code error; std::filesystem::is_symlink(dataFolder / name, error))
            return fail("{}: it is a symbolic link, and Tilth writes no data through one",
                        (dataFolder / name).string());
        if (const auto there = readFile(dataFolder / name); !there || *there != blob->bytes)
            TILTH_CHECK(output.add(dataFolder / name, blob->bytes));
    }
    const std::string xml = formatScene(project, realSceneFile(file), job);
    TILTH_CHECK(job.proceed());
    return output.add(file, xml);
}

} // namespace tilth
