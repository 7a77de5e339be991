#include "io/Package.h"

#include "base/Text.h"
#include "io/Gdal.h"
#include <algorithm>

namespace tilth {

namespace {

constexpr std::string_view gzipMark = "\x1f\x8b\x08";

} // namespace

UnpackedFolder::~UnpackedFolder() {
    std::error_code ignored;
    remove_all(path, ignored);
}

bool Package::isPacked(const Path& path) {
    const Result<std::string> start = readFile(path, 4);
    return start && (start->starts_with("PK\3\4") || start->starts_with(gzipMark));
}

Result<std::shared_ptr<const UnpackedFolder>> Package::unpack(const std::vector<Path>& wanted) const {
    const GdalScope gdal;
    std::error_code error;
    std::string pattern = std::filesystem::temp_directory_path(error) / "tilth-XXXXXX";
    if (!::mkdtemp(pattern.data()))
        return fail("there is no temporary folder to unpack it in");
    const auto folder = std::make_shared<const UnpackedFolder>(pattern, given_);
    for (const Path& member : members_) {
        if (std::ranges::none_of(wanted, [&](const Path& one) {
                return member.string().starts_with(Path(one).replace_extension().string() + '.') ||
                       member == one;
            }))
            continue;
        if (member.is_absolute() || std::ranges::count(member, Path("..")) > 0)
            return fail("its member {} names a place outside it", asPlainText(member.string()));
        create_directories((folder->path / member).parent_path(), error);
        if (CPLCopyFile((folder->path / member).c_str(), gdalPath(member).c_str()) != 0 || gdal.failed())
            return fail("{} cannot be unpacked: {}", asPlainText(member.string()),
                        gdal.failure("the disk may be full").message);
    }
    return folder;
}

Result<Package> Package::open(const Path& path) {
    const GdalScope gdal;
    Package package;
    package.given_ = path;
    package.root_ = gdalName(path);
    if (std::error_code error; !std::filesystem::is_directory(path, error)) {
        TILTH_TRY(const std::string start, readFile(path, 4));
        if (start.empty())
            return fail("{}: the file is empty", path.string());
        if (start.starts_with(gzipMark)) {
            package.isPlainFile_ = package.isGzipped_ = true;
            package.root_.insert(0, "/vsigzip/");
            package.members_ = {extensionOf(path) == ".gz" ? path.stem() : path.filename()};
            return package;
        }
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
        return isGzipped_ ? members_ : std::vector{given_.filename()};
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
    if (!VSIIngestFile(nullptr, gdalPath(*found).c_str(), &data, &size, mostBytes) || gdal.failed())
        return gdal.failure("it cannot be read");
    std::string bytes(reinterpret_cast<const char*>(data), size);
    VSIFree(data);
    return bytes;
}

std::string Package::placeOf(const Path& member) const {
    return isPlainFile_ ? given_.string() : fmt::format("{}, {}", given_.string(), member.string());
}

} // namespace tilth
