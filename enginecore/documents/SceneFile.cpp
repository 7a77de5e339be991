#include "documents/SceneFile.h"

#include "documents/SceneXml.h"
#include "io/OutputSet.h"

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

} // namespace

Result<Project> loadScene(const Path& file, Warnings& warnings) {
    TILTH_TRY(const std::string xml, readFile(file));
    return parseScene(xml, realSceneFile(file), warnings);
}

Result<std::vector<Path>> saveScene(const Project& project, const Path& file) {
    OutputSet output;
    TILTH_CHECK(addScene(output, project, file));
    return output.commit();
}

Result<> addScene(OutputSet& output, const Project& project, const Path& file) {
    const Path dataFolder = realSceneFile(file).replace_extension(".data");
    for (const auto& [name, blob] : blobsOf(project)) {
        TILTH_CHECK(output.addFolder(dataFolder));
        if (const auto size = readableSize(dataFolder / name); !size || *size != blob->bytes.size())
            TILTH_CHECK(output.add(dataFolder / name, blob->bytes));
    }
    return output.add(file, formatScene(project, realSceneFile(file)));
}

} // namespace tilth
