#include "Models.h"
#include "Textures.h"

#include <sys/resource.h>
#include <unistd.h>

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
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) // They reserve terabytes.
    const rlimit memory{rlim_t(4) << 30, rlim_t(4) << 30};
    ::setrlimit(RLIMIT_AS, &memory);
#endif
    const rlimit noCore{0, 0};
    ::setrlimit(RLIMIT_CORE, &noCore);
    // Some of Assimp's readers print, which must not land among the bytes.
    FILE* pipe = ::fdopen(::dup(STDOUT_FILENO), "wb");
    if (!pipe || ::dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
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
