#include "exporters/bundle/BundleFolder.h"

#include "base/Hash.h"
#include "base/Text.h"

namespace tilth {

namespace {

constexpr auto manifestName = "manifest.json";

std::string digestOfBytes(std::string_view bytes) {
    return fmt::format("{:016x}", Hash().add(bytes).value());
}

/// Empty if it cannot be read.
std::string digestOnDisk(const Path& file) {
    const Result<std::string> bytes = readFile(file);
    return bytes ? digestOfBytes(*bytes) : "";
}

bool isThere(const Path& file) {
    std::error_code unreadable;
    return exists(symlink_status(file, unreadable));
}

} // namespace

Result<> BundleFolder::open() {
    // The user's own links lead to the folder, but none within it is followed.
    std::error_code error;
    if (isThere(folder_) && !is_directory(folder_, error))
        return fail("{}: it is a file, and a bundle is a folder", folder_.string());
    const Path file = folder_ / manifestName;
    if (!isThere(file))
        return {};
    TILTH_TRY(const std::string text, readFile(file));
    const Manifest manifest = Manifest::parse(text, nullptr, false);
    if (!manifest.contains("generator") || manifest["generator"] != "Tilth" || !manifest.contains("files"))
        return fail("{}: it is damaged, or Tilth did not write it; remove it, or choose another folder",
                    file.string());
    for (const Manifest& entry : manifest["files"])
        if (entry.contains("path") && entry["path"].is_string() && entry.contains("digest") &&
            entry["digest"].is_string())
            earlier_[entry["path"]] = entry["digest"];
    earlier_[manifestName] = digestOfBytes(text);
    return {};
}

Result<> BundleFolder::makeFoldersFor(const Path& file) {
    const Path holder = file.parent_path();
    if (holder.empty() || (isThere(holder) && holder.native().size() <= folder_.native().size()))
        return {};
    TILTH_CHECK(makeFoldersFor(holder));
    return output_.addFolder(holder);
}

Result<bool> BundleFolder::note(const std::string& name, const std::string& digest) {
    const Path file = folder_ / name;
    report_.files.push_back(file);
    digests_[name] = digest;
    if (!isThere(file))
        return true;
    const std::string found = digestOnDisk(file);
    if (found == digest)
        return false;
    if (std::error_code error; !earlier_.contains(name) || is_symlink(file, error))
        return fail(
            "{}: Tilth did not write this file, so it will not replace it; move it, or choose another folder",
            file.string());
    if (found != earlier_[name])
        report_.warnings.push_back(
            fmt::format("{} had been changed since it was sent, and was replaced", file.string()));
    return true;
}

Result<std::string> BundleFolder::add(const std::string& name, std::string_view bytes) {
    TILTH_CHECK(makeFoldersFor(folder_ / name));
    TILTH_TRY(const bool differs, note(name, digestOfBytes(bytes)));
    TILTH_CHECK(differs ? output_.add(folder_ / name, bytes) : Result<>());
    return name;
}

Result<std::string> BundleFolder::addWith(const std::string& name,
                                          const std::function<Result<>(const Path&)>& write) {
    TILTH_CHECK(makeFoldersFor(folder_ / name));
    std::string digest;
    const auto writeAndDigest = [&](const Path& temporary) {
        Result<> written = write(temporary);
        digest = digestOnDisk(temporary);
        return written;
    };
    TILTH_CHECK(output_.addWith(folder_ / name, writeAndDigest));
    TILTH_TRY(const bool differs, note(name, digest));
    if (!differs)
        output_.dropLast();
    return name;
}

Result<> BundleFolder::seed(const std::string& name, std::string_view bytes) {
    if (!isThere(folder_ / name)) {
        TILTH_CHECK(add(name, bytes));
    } else if (earlier_.contains(name)) {
        report_.files.push_back(folder_ / name);
        digests_[name] = earlier_[name];
    } else {
        report_.warnings.push_back(
            fmt::format("{} was there already, and is left as it is", (folder_ / name).string()));
    }
    return {};
}

std::string BundleFolder::freeName(std::string_view folder, std::string_view wanted) {
    std::string stem(wanted.substr(0, 60));
    std::ranges::replace_if(
        stem, [](unsigned char letter) { return letter > 127 || !std::isalnum(letter); }, '_');
    std::string name = stem = fmt::format("{}/{}", folder, stem.empty() ? "_" : stem);
    for (int number = 2; !names_.insert(lowerCase(name)).second; ++number)
        name = fmt::format("{}_{}", stem, number);
    return name;
}

void BundleFolder::removeOutdated() {
    for (const auto& [name, digest] : earlier_) {
        const Path file = folder_ / name;
        std::error_code error;
        // A manifest may come from anyone, so it can name nothing outside its folder.
        if (digests_.contains(name) ||
            canonical(file, error).lexically_relative(canonical(folder_, error)) != name ||
            name.starts_with(".."))
            continue;
        if (digestOnDisk(file) != digest)
            report_.warnings.push_back(
                fmt::format("{} is no longer needed, but stays since it was changed", file.string()));
        else if (remove(file, error))
            report_.removed.push_back(file);
    }
}

Result<BundleReport> BundleFolder::commit(Manifest manifest) {
    manifest["files"] = Manifest::array();
    for (const auto& [name, digest] : digests_)
        manifest["files"].push_back({{"path", name}, {"digest", digest}});
    TILTH_CHECK(add(manifestName, manifest.dump(1, '\t', false, Manifest::error_handler_t::replace) + '\n'));
    TILTH_TRY(report_.written, output_.commit());
    removeOutdated();
    return report_;
}

} // namespace tilth
