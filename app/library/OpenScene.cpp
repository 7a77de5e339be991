#include "OpenScene.h"

#include "scenefile/SceneFile.h"

namespace tilth {

OpenScene OpenScene::copy() const {
    OpenScene other;
    other.project = project;
    other.evaluator_ = evaluator_;
    return other;
}

Result<> OpenScene::open(const Path& file, bool keepsLock, Warnings& warnings, const Job& job) {
    lock_ = {};
    TILTH_TRY(FileLock turn, FileLock::take(file, job));
    TILTH_TRY(project, loadScene(file, warnings, job));
    file_ = std::filesystem::absolute(file);
    onDisk_ = digestOfFile(file);
    if (keepsLock)
        lock_ = std::move(turn);
    return {};
}

Result<> OpenScene::save(const Path& file, const Job& job) {
    std::error_code missing;
    const bool isOwn = std::filesystem::equivalent(file_, file, missing);
    TILTH_TRY(const FileLock turn,
              isOwn&& lock_.isHeld() ? Result(std::move(lock_)) : FileLock::take(file, job));
    if (isOwn && digestOfFile(file) != onDisk_)
        return fail("{} was changed by another program since it was opened; open it again, or save under "
                    "another name",
                    file.string());
    TILTH_TRY(const std::uint64_t saved, saveScene(project, file, Existing::Replace, job));
    if (!lock_.isHeld()) {
        file_ = std::filesystem::absolute(file);
        onDisk_ = saved;
    }
    return {};
}

} // namespace tilth
