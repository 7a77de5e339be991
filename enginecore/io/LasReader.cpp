#include "base/Text.h"
#include "geo/Crs.h"
#include "io/PointGrid.h"

#include <cstring>
#include <fstream>

// LAS 1.0 to 1.4, by the offsets of the ASPRS specification. Debian 12 has no library for it.
namespace tilth {

namespace {

/// 0 beyond the end.
template <class T>
T lasField(std::string_view bytes, size_t at) {
    T value{};
    if (at + sizeof value <= bytes.size())
        std::memcpy(&value, &bytes[at], sizeof value);
    return value;
}

std::string bytesAt(std::ifstream& in, std::uint64_t at, size_t count) {
    std::string bytes(count, '\0');
    in.clear();
    in.seekg(std::streamoff(at)).read(bytes.data(), std::streamsize(count));
    bytes.resize(size_t(in.gcount()));
    return bytes;
}

struct LasFile {
    Path file;
    std::uint64_t pointsAt = 0;
    std::uint64_t count = 0;
    size_t length = 0; ///< Of a point's record.
    bool hasWideClasses = false;
    glm::dvec3 scale{};
    glm::dvec3 offset{};
    std::string crs;
    std::string heightUnit;

    static Result<LasFile> open(const Path& file);
    Result<> stream(const PointSink& take, const Job& job) const;

private:
    void readGeoKeys(std::string_view keys);
    /// Those after the points have a longer head.
    void readRecords(std::ifstream& in, std::uint64_t at, std::uint32_t records, bool areExtended);
};

void LasFile::readGeoKeys(std::string_view keys) {
    std::map<int, int> values;
    for (size_t at = 8; at + 8 <= keys.size(); at += 8)
        if (lasField<std::uint16_t>(keys, at + 2) == 0)
            values[lasField<std::uint16_t>(keys, at)] = lasField<std::uint16_t>(keys, at + 6);
    constexpr int userDefined = 32'767;
    const int code = values.contains(3072) ? values[3072] : values[1024] == 2 ? values[2048] : 0;
    if (crs.empty() && code > 0 && code < userDefined)
        crs = fmt::format("EPSG:{}", code);
    heightUnit = values[4099] == 9001   ? "m"
                 : values[4099] == 9002 ? "ft"
                 : values[4099] == 9003 ? "ftUS"
                                        : "";
}

void LasFile::readRecords(std::ifstream& in, std::uint64_t at, std::uint32_t records, bool areExtended) {
    const size_t headLength = areExtended ? 60 : 54;
    for (std::string head; records-- > 0 && (head = bytesAt(in, at, headLength)).size() == headLength;) {
        const std::uint64_t size =
            areExtended ? lasField<std::uint64_t>(head, 20) : lasField<std::uint16_t>(head, 20);
        if (size >> 40 > 0)
            return;
        if (const int id = lasField<std::uint16_t>(head, 18); head.substr(2, 15) == "LASF_Projection") {
            const std::string body = bytesAt(in, at + headLength, std::min<std::uint64_t>(size, 1 << 16));
            if (id == 2112)
                crs = body.substr(0, body.find('\0'));
            else if (id == 34'735)
                readGeoKeys(body);
        }
        at += headLength + size;
    }
}

Result<LasFile> LasFile::open(const Path& file) {
    TILTH_TRY(const std::uint64_t bytes, readableSize(file));
    std::ifstream in(file, std::ios::binary);
    const std::string head = bytesAt(in, 0, 375);
    const int format = lasField<std::uint8_t>(head, 104);
    if (format >= 64)
        return fail("{0}: it is compressed as LAZ, for which Debian has no decoder. Make a LAS file of it "
                    "with 'laszip -i {1}', or with PDAL, QGIS or CloudCompare",
                    file.string(), file.filename().string());
    const bool isLate = lasField<std::uint8_t>(head, 25) >= 4;
    LasFile las{file,
                lasField<std::uint32_t>(head, 96),
                std::max<std::uint64_t>(lasField<std::uint32_t>(head, 107),
                                        isLate ? lasField<std::uint64_t>(head, 247) : 0),
                lasField<std::uint16_t>(head, 105),
                format >= 6,
                lasField<glm::dvec3>(head, 131),
                lasField<glm::dvec3>(head, 155)};
    if (format > 10 || las.length < 20 || las.pointsAt > bytes ||
        !(glm::length(las.scale) + glm::length(las.offset) < 1e12))
        return fail("{}: its LAS header is damaged", file.string());
    if (las.count > (bytes - las.pointsAt) / las.length)
        return fail("{}: the file is cut short: it has room for {} of its {} points", file.string(),
                    (bytes - las.pointsAt) / las.length, las.count);
    las.readRecords(in, lasField<std::uint16_t>(head, 94), lasField<std::uint32_t>(head, 100), false);
    las.readRecords(in, lasField<std::uint64_t>(head, 235), isLate ? lasField<std::uint32_t>(head, 243) : 0,
                    true);
    return las;
}

Result<> LasFile::stream(const PointSink& take, const Job& job) const {
    std::ifstream in(file, std::ios::binary);
    const std::uint64_t batch = (4 << 20) / length;
    std::vector<glm::dvec3> ground;
    std::vector<glm::dvec3> above;
    for (std::uint64_t first = 0; first < count; first += batch) {
        TILTH_CHECK(job.proceed());
        const std::string records =
            bytesAt(in, pointsAt + first * length, std::min(batch, count - first) * length);
        if (records.size() < std::min(batch, count - first) * length)
            return fail("{}: it could not be read to its end", file.string());
        ground.clear();
        above.clear();
        for (size_t at = 0; at < records.size(); at += length) {
            const int flags = std::uint8_t(records[at + 15]);
            const int kind = hasWideClasses ? std::uint8_t(records[at + 16]) : flags & 31;
            // Classes 7 and 18 are noise, 9 is water, and 13, 14 and 16 are wires.
            const bool isLeftOut = (flags & (hasWideClasses ? 4 : 128)) != 0 || kind == 7 || kind == 18 ||
                                   kind == 9 || kind == 13 || kind == 14 || kind == 16;
            if (!isLeftOut)
                (kind == 2 ? ground : above)
                    .push_back(glm::dvec3(lasField<glm::ivec3>(records, at)) * scale + offset);
        }
        take(ground, above);
    }
    return {};
}

} // namespace

Result<RasterSource> openLasRaster(const std::vector<Path>& files, const PointOptions& options,
                                   Warnings& warnings) {
    std::vector<LasFile> clouds;
    const auto labelOf = [](const LasFile& cloud) {
        const Result<Crs> crs = Crs::parse(cloud.crs);
        return (crs ? crs->label() : "") + cloud.heightUnit;
    };
    for (const Path& file : files) {
        TILTH_TRY(clouds.emplace_back(), LasFile::open(file));
        if (clouds.size() > 1 && labelOf(clouds.back()) != labelOf(clouds.front()))
            return fail("{}: its coordinate system or its unit is not that of {}; tiles need the same",
                        file.string(), files.front().string());
    }
    bool hasGround = false;
    const PointStream stream = [&](const PointSink& take) -> Result<> {
        const PointSink noting = [&](std::span<const glm::dvec3> ground, std::span<const glm::dvec3> above) {
            hasGround = hasGround || !ground.empty();
            take(ground, above);
        };
        for (const LasFile& cloud : clouds)
            TILTH_CHECK(cloud.stream(noting, options.job));
        return hasGround ? Result<>()
                         : fail("none of its points is classified as ground; classify them first, for "
                                "example with PDAL's smrf filter");
    };
    return gridPoints(stream,
                      {.format = "LAS", .crs = clouds.front().crs, .heightUnit = clouds.front().heightUnit},
                      options, warnings)
        .at(files.front().string());
}

} // namespace tilth
