// Preloaded into tilth: its TILTH_FAULT_AT'th write, sync or rename fails, or with TILTH_FAULT_KILLS ends the
// process there. It leaves the file TILTH_FAULT_MARK when it strikes.
#include <dlfcn.h>
#include <sys/stat.h>
#include <sys/types.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace {

bool strikes() {
    static std::atomic<int> calls = 0;
    if (++calls != std::atoi(std::getenv("TILTH_FAULT_AT")))
        return false;
    ::mkdir(std::getenv("TILTH_FAULT_MARK"), 0700);
    if (std::getenv("TILTH_FAULT_KILLS"))
        std::_Exit(137);
    errno = ENOSPC;
    return true;
}

template <class Function>
Function* real(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's own are reserved.
extern "C" {

ssize_t write(int file, const void* bytes, size_t count) {
    return file > 2 && strikes() ? -1 : real<decltype(write)>("write")(file, bytes, count);
}

size_t fwrite(const void* items, size_t size, size_t count, FILE* stream) {
    return fileno(stream) > 2 && strikes()
               ? 0
               : real<size_t(const void*, size_t, size_t, FILE*)>("fwrite")(items, size, count, stream);
}

int fsync(int file) {
    return strikes() ? -1 : real<decltype(fsync)>("fsync")(file);
}

int rename(const char* from, const char* to) noexcept {
    return strikes() ? -1 : real<int(const char*, const char*)>("rename")(from, to);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
