#include "base/system/Disk.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <functional>

namespace tilth {
namespace {

Error lastSystemError() {
    return fail("{}", std::strerror(errno));
}

/// Opens a file, does `work` on its descriptor, and closes it, which can fail too.
Result<> withDescriptor(const Path& file, int flags, const std::function<bool(int)>& work) {
    const int descriptor = ::open(file.c_str(), flags | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return lastSystemError();
    const Result<> worked = work(descriptor) ? Result<>() : lastSystemError();
    return ::close(descriptor) != 0 && worked ? lastSystemError() : worked;
}

} // namespace

Result<> writeBytes(const Path& file, std::string_view bytes) {
    return withDescriptor(file, O_WRONLY | O_CREAT | O_TRUNC, [&](int descriptor) {
        while (!bytes.empty()) {
            const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
            if (written < 0 && errno != EINTR)
                return false;
            bytes.remove_prefix(std::max<ssize_t>(written, 0));
        }
        return true;
    });
}

Result<> syncToDisk(const Path& file) {
    return withDescriptor(file, O_RDONLY, [](int descriptor) { return ::fsync(descriptor) == 0; });
}

Result<> checkWritable(const Path& file) {
    return ::access(file.c_str(), W_OK) == 0 ? Result<>() : lastSystemError();
}

Result<Path> createHiddenFile(const Path& folder, std::string_view extension) {
    static std::atomic<int> serial = 0;
    while (true) {
        const Path file = folder / fmt::format(".tilth-{}-{}{}", ::getpid(), ++serial, extension);
        errno = 0;
        const Result<> made = withDescriptor(file, O_WRONLY | O_CREAT | O_EXCL, [](int) { return true; });
        if (made)
            return file;
        // Machines that share a folder may have the same process numbers.
        if (errno != EEXIST)
            return made.error();
    }
}

} // namespace tilth
