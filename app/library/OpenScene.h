#pragma once

#include "base/system/FileLock.h"
#include "evaluation/Evaluator.h"

namespace tilth {

/// A scene that another program holds. One thread at a time may use it.
class OpenScene {
public:
    Project project;

    Query query(const Job& job = {}) const { return Query(project, job, evaluator_); }
    /// Of no file. The two share what has been worked out.
    OpenScene copy() const;

    /// With `keepsLock`, others wait until the scene is saved there or is gone.
    Result<> open(const Path& file, bool keepsLock, Warnings& warnings, const Job& job = {});
    /// It fails rather than undo what another program did to the file since it was opened or saved.
    Result<> save(const Path& file, const Job& job = {});

private:
    std::shared_ptr<Evaluator> evaluator_ = std::make_shared<Evaluator>();
    // The file that was last opened or saved.
    Path file_;
    std::optional<std::uint64_t> onDisk_;
    FileLock lock_;
};

} // namespace tilth
