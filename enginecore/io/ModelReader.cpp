#include "io/ModelReader.h"

#include "base/system/Installation.h"
#include "base/system/Subprocess.h"

#include <chrono>

namespace tilth {

namespace {

Result<ImportedFile> askImporter(const Path& file, std::vector<std::string> arguments, const Job& job) {
    TILTH_CHECK(readableSize(file));
    TILTH_TRY(const Finished importer,
              runProgram(libraryFolder().parent_path() / "bin/tilth-importer", std::move(arguments),
                         Channel::Output, std::chrono::seconds(60), job)
                  .at(file.string()));
    if (!importer.succeeded)
        return fail("{}: it is damaged or too large, and its reader gave up", file.string());
    TILTH_TRY(ImportedFile imported, unpackImported(importer.written).at(file.string()));
    if (!imported.problem.empty())
        return fail("{}: {}", file.string(), imported.problem);
    return imported;
}

} // namespace

Result<ImportedFile> readModel(const Path& file, const std::string& type, const std::vector<Path>& folders,
                               const Job& job) {
    std::vector<std::string> arguments{"model", file, type};
    arguments.insert(arguments.end(), folders.begin(), folders.end());
    return askImporter(file, std::move(arguments), job);
}

Result<SharedTexture> readTexture(const Path& file, const Job& job) {
    TILTH_TRY(const ImportedFile imported, askImporter(file, {"image", file}, job));
    return imported.picture;
}

} // namespace tilth
