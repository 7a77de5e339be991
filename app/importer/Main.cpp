#include "Models.h"
#include "Textures.h"
#include "base/system/Process.h"

#include <cstdio>

// tilth-importer model FILE TYPE [FOLDER]..., or tilth-importer image FILE. It writes an ImportedFile to
// standard output. Assimp may abort on a damaged file, which is why this is a program of its own.
// NOLINTNEXTLINE(bugprone-exception-escape): its parent reports any abrupt end.
int main(int argc, char** argv) {
    using namespace tilth;
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() < 2 || (words[0] == "model" && words.size() < 3)) {
        std::fputs("tilth-importer reads models for tilth and tilth-editor, which start it themselves.\n",
                   stderr);
        return 2;
    }
    confineProcess(std::uint64_t(4) << 30);
    // Some of Assimp's readers print, which must not land among the bytes.
    FILE* pipe = takeStandardOutput();
    if (!pipe)
        return 1;

    ImportedFile imported;
    if (words[0] == "model") {
        if (const Result<> read = importModel(words[1], words[2], {words.begin() + 3, words.end()}, imported);
            !read)
            imported = {.problem = read.error().message};
    } else if (const Result<SharedTexture> picture = importTexture(words[1])) {
        imported.picture = *picture;
    } else {
        imported.problem = picture.error().message;
    }
    const std::string bytes = packImported(std::move(imported));
    return std::fwrite(bytes.data(), 1, bytes.size(), pipe) == bytes.size() && std::fclose(pipe) == 0 ? 0 : 1;
}
