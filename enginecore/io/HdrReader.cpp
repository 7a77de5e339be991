#include "io/RasterReader.h"

#include <stb/stb_image.h>

namespace tilth {

Result<RasterSource> openHdrRaster(const Path& file) {
    TILTH_TRY(const std::string bytes, readFile(file, INT32_MAX));
    const auto* start = reinterpret_cast<const stbi_uc*>(bytes.data());
    glm::ivec3 size{};
    if (stbi_info_from_memory(start, int(bytes.size()), &size.x, &size.y, &size.z) == 0)
        return fail("{}: this Radiance picture is damaged, or its rows do not run from the top",
                    file.string());
    TILTH_CHECK(checkRasterSize(size.x, size.y).at(file.string()));
    // The decoder reads past the end as zeros, and would never finish a run of them.
    const size_t rowsAt = bytes.find('\n', bytes.find("\n-Y") + 1) + 1;
    size_t at = rowsAt;
    const bool isPacked = size.x >= 8 && bytes.substr(at, 2) == "\2\2";
    for (int row = 0; isPacked && row < size.y; ++row)
        for (int filled = (at += 4, 0); filled < 4 * size.x;) {
            const int count = at < bytes.size() ? std::uint8_t(bytes[at]) : 0;
            if (count == 0)
                return fail("{}: the file is damaged or cut short", file.string());
            at += count > 128 ? 2 : 1 + count;
            filled += count > 128 ? count - 128 : count;
        }
    const std::unique_ptr<float, void (*)(void*)> pixels(
        (isPacked ? at : rowsAt + size_t(4) * size.x * size.y) > bytes.size()
            ? nullptr
            : stbi_loadf_from_memory(start, int(bytes.size()), &size.x, &size.y, &size.z, 1),
        stbi_image_free);
    if (!pixels)
        return fail("{}: the file is damaged or cut short", file.string());
    Grid<float> values(size.x, size.y);
    std::copy_n(pixels.get(), values.values().size(), values.values().begin());
    return RasterSource::inMemory({.format = "Radiance HDR"}, std::move(values));
}

} // namespace tilth
