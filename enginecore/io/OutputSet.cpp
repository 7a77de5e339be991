#include "io/OutputSet.h"

#include <algorithm>
#include <set>
#include <string_view>

namespace tilth {
namespace {

namespace fs = std::filesystem;

std::string cannotWrite(const Path& file) {
    return file.string() + ": cannot be written";
}

Path folderOf(const Path& file) {
    return file.has_parent_path() ? file.parent_path() : Path(".");
}

Path followLinks(Path file) {
    std::error_code error;
    for (int hops = 0; hops < 40 && fs::is_symlink(file, error); ++hops)
        file = file.parent_path() / fs::read_symlink(file, error);
    return file;
}

Result<Path> createTemporaryFor(const Path& target) {
    std::error_code error;
    const fs::file_status status = fs::status(target, error);
    if (exists(status) && !is_regular_file(status))
        return fail("it is {}", is_directory(status) ? "a folder" : "a device or pipe");
    if (exists(status))
        TILTH_CHECK(checkWritable(target));
    if (!fs::is_directory(folderOf(target), error))
        return fail("there is no folder {}", folderOf(target).string());

    return createHiddenFile(folderOf(target), target.extension().string());
}

} // namespace

OutputSet::~OutputSet() {
    std::error_code ignored;
    for (const Staged& file : staged_)
        fs::remove(file.temporary, ignored);
    for (const Path& folder : newFolders_)
        fs::remove(folder, ignored);
}

Result<> OutputSet::add(const Path& target, std::string_view bytes) {
    return addWith(target, [&](const Path& temporary) { return writeBytes(temporary, bytes); });
}

Result<> OutputSet::addWith(const Path& target, const std::function<Result<>(const Path&)>& write) {
    const Path real = followLinks(target);
    TILTH_TRY(const Path temporary, createTemporaryFor(real).at(cannotWrite(target)));
    staged_.push_back({target, real, temporary});
    return write(temporary).at(cannotWrite(target));
}

void OutputSet::dropLast() {
    std::error_code ignored;
    fs::remove(staged_.back().temporary, ignored);
    staged_.pop_back();
}

Result<> OutputSet::addFolder(const Path& folder) {
    std::error_code error;
    if (fs::is_symlink(folder, error))
        return fail("it is a symbolic link, and Tilth keeps a scene's data only in a real folder")
            .at(cannotWrite(folder));
    if (fs::create_directory(folder, error))
        newFolders_.insert(newFolders_.begin(), folder);
    return error ? Result<>(Error{error.message()}.at(cannotWrite(folder))) : Result<>();
}

Result<std::vector<Path>> OutputSet::commit() {
    std::error_code error;
    for (const Staged& file : staged_) {
        TILTH_CHECK(syncToDisk(file.temporary).at(cannotWrite(file.given)));
        if (const fs::file_status old = fs::status(file.target, error); exists(old))
            fs::permissions(file.temporary, old.permissions(), error);
    }
    // A second name for each old file lets a failed rename be taken back.
    std::vector<Path> olds;
    const auto dropOlds = [&] {
        for (const Path& old : olds)
            fs::remove(old, error);
    };
    std::vector<Path> written;
    std::set<Path> folders;
    for (const Staged& file : staged_) {
        // What the last file refers to must be on the disk before it is.
        for (const Path& folder : &file == &staged_.back() ? folders : std::set<Path>{})
            std::ignore = syncToDisk(folder);
        const bool isNew = !fs::exists(file.target, error);
        if (olds.emplace_back(isNew ? "" : file.temporary.string() + ".old"); !isNew)
            fs::create_hard_link(file.target, olds.back(), error);
        fs::rename(file.temporary, file.target, error);
        if (error) {
            const Error failure = Error{error.message()}.at(cannotWrite(file.given));
            for (size_t index = 0; index < written.size(); ++index)
                if (olds[index].empty())
                    fs::remove(staged_[index].target, error);
                else
                    fs::rename(olds[index], staged_[index].target, error);
            dropOlds();
            return failure;
        }
        written.push_back(file.given);
        folders.insert(folderOf(file.target));
    }
    dropOlds();
    staged_.clear();
    newFolders_.clear();
    // The files are in place by now, and some file systems cannot sync a folder at all.
    for (const Path& folder : folders)
        std::ignore = syncToDisk(folder);
    return written;
}

} // namespace tilth
