#include "io/Package.h"

#include "base/Text.h"
#include "io/Gdal.h"
#include <algorithm>

namespace tilth {

Result<Package> Package::open(const Path& path) {
    const GdalScope gdal;
    Package package;
    package.given_ = path;
    package.root_ = gdalName(path);
    if (std::error_code error; !std::filesystem::is_directory(path, error)) {
        TILTH_TRY(const std::string start, readFile(path, 4));
        if (start.empty())
            return fail("{}: the file is empty", path.string());
        package.isPlainFile_ = !start.starts_with("PK");
        package.root_ = package.isPlainFile_ ? Path(package.root_).parent_path().string()
                                             : "/vsizip/{" + package.root_ + "}";
    }
    CPLStringList names(package.isPlainFile_ ? VSIReadDir(package.root_.c_str())
                                             : VSIReadDirRecursive(package.root_.c_str()));
    if (package.isPlainFile_ && names.empty()) // Its folder may not be open to listing.
        names.AddString(path.filename().c_str());
    if (names.empty() && package.root_.starts_with("/vsizip/"))
        return fail("{}: the archive is damaged or cut short", path.string());
    for (int index = 0; index < names.size(); ++index)
        if (const Path name = names[index]; !name.filename().string().starts_with("._")) // Left by macOS.
            package.members_.push_back(name);
    std::ranges::sort(package.members_);
    return package;
}

std::vector<Path> Package::find(const std::function<bool(const Path&)>& wanted) const {
    if (isPlainFile_)
        return {given_.filename()};
    std::vector<Path> found;
    std::ranges::copy_if(members_, std::back_inserter(found), wanted);
    return found;
}

Result<std::string> Package::read(const Path& member) const {
    auto found = std::ranges::find(members_, member);
    if (found == members_.end())
        found = std::ranges::find(members_, lowerCase(member.string()),
                                  [](const Path& name) { return lowerCase(name.string()); });
    if (found == members_.end())
        return fail("{} is missing", member.filename().string());
    constexpr GIntBig mostBytes = 1 << 30;
    const GdalScope gdal;
    GByte* data = nullptr;
    vsi_l_offset size = 0;
    if (!VSIIngestFile(nullptr, gdalPath(*found).c_str(), &data, &size, mostBytes))
        return gdal.failure("it cannot be read");
    std::string bytes(reinterpret_cast<const char*>(data), size);
    VSIFree(data);
    return bytes;
}

std::string Package::placeOf(const Path& member) const {
    return isPlainFile_ ? given_.string() : fmt::format("{}, {}", given_.string(), member.string());
}

} // namespace tilth
