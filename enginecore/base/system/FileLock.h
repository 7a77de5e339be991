#pragma once

#include "base/Job.h"
#include "base/Path.h"

namespace tilth {

/// Keeps other holders of the same file or folder waiting, in any process or thread. The system lets go of it
/// when its process dies, and it leaves nothing on the disk.
class FileLock {
public:
    /// Waits its turn, until the job is stopped. Where there is no such file, there is nothing to hold.
    static Result<FileLock> take(const Path& file, const Job& job = {});

    FileLock() = default;
    FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FileLock& operator=(FileLock&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~FileLock();

    bool isHeld() const { return descriptor_ >= 0; }

private:
    int descriptor_ = -1;
};

} // namespace tilth
