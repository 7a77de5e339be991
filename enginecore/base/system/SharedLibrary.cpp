#include "base/system/SharedLibrary.h"

#include <dlfcn.h>
#include <elf.h>

#include <fstream>

namespace tilth {

namespace {

/// The loader maps what the header promises, and dies on touching a part that is not there.
bool isCutShort(const std::filesystem::path& file) {
    Elf64_Ehdr header{};
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
    std::error_code unreadable;
    return std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_ident[EI_CLASS] == ELFCLASS64 &&
           header.e_shoff + size_t(header.e_shnum) * header.e_shentsize > file_size(file, unreadable);
}

} // namespace

Result<void*> loadSymbol(const std::filesystem::path& file, const char* name) {
    if (isCutShort(file))
        return fail("the file is cut short");
    // A program's own Bullet may be of single precision, under the same names as the rigid law's of double.
    const bool hasBullet = dlsym(RTLD_DEFAULT, "btBulletMathProbe") != nullptr;
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL | (hasBullet ? RTLD_DEEPBIND : 0));
    if (!library)
        return fail("{}", dlerror());
    if (void* symbol = dlsym(library, name))
        return symbol;
    dlclose(library);
    return fail("it has no function {}", name);
}

} // namespace tilth
