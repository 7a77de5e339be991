#include "base/system/FileLock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

namespace tilth {

Result<FileLock> FileLock::take(const Path& file, const Job& job) {
    while (true) {
        FileLock lock;
        // NFS locks only what is open for writing, which a folder cannot be.
        for (const int access : {O_RDWR, O_RDONLY})
            if (!lock.isHeld())
                lock.descriptor_ = ::open(file.c_str(), access | O_CLOEXEC | O_NONBLOCK);
        if (!lock.isHeld())
            return lock;
        while (::flock(lock.descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            TILTH_CHECK(job.proceed());
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        // A save puts a new file in the old one's place, and it is the new one that others will lock.
        struct stat held{};
        struct stat named{};
        if (::fstat(lock.descriptor_, &held) != 0 || ::stat(file.c_str(), &named) != 0 ||
            (held.st_dev == named.st_dev && held.st_ino == named.st_ino))
            return lock;
    }
}

FileLock::~FileLock() {
    if (!isHeld())
        return;
    ::flock(descriptor_, LOCK_UN); // A child that is being started may still share the descriptor.
    ::close(descriptor_);
}

} // namespace tilth
