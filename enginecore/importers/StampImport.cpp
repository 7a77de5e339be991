#include "importers/StampImport.h"

#include "io/RasterReader.h"
#include "terrain/HeightStatistics.h"

namespace tilth {

Result<StampLayer> withImage(StampLayer stamp, const Path& file, const Job& job, Warnings& warnings) {
    constexpr int longestSide = 2048;
    TILTH_TRY(const RasterSource source, openRaster(file, {}, warnings));
    const glm::ivec2 whole(source.header.columns, source.header.rows);
    const glm::ivec2 size = glm::max(whole / ((std::max(whole.x, whole.y) - 1) / longestSide + 1), 2);
    TILTH_TRY(Grid<float> values, source.read(source.header.whole(), size, job));
    for (float& value : source.header.coding == Coding::Rgb ? values.values() : std::span<float>())
        value =
            std::floor(value / 65536) + std::fmod(std::floor(value / 256), 256.0f) + std::fmod(value, 256.0f);
    const Range range = HeightStatistics::of(values.values()).range();
    if (range.span() == 0)
        return fail("{}: it is the same everywhere", file.string());
    for (float& value : values.values())
        value = float((value - range.min) / range.span());
    stamp.form = StampLayer::Form::Picture;
    stamp.data = makeFloatBlob(values.values());
    stamp.columns = size.x;
    stamp.rows = size.y;
    return stamp;
}

} // namespace tilth
