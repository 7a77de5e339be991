#include "io/RasterReader.h"

#include "base/Limits.h"
#include "base/Text.h"

namespace tilth {

RasterSource RasterSource::inMemory(RasterHeader header, Grid<float> values) {
    header.columns = values.columns();
    header.rows = values.rows();
    return {std::move(header), [all = std::make_shared<const Grid<float>>(std::move(values))](
                                   const Window& window, glm::ivec2 size, const Job&) {
                Grid<float> part(size.x, size.y);
                for (int y = 0; y < size.y; ++y)
                    for (int x = 0; x < size.x; ++x)
                        part(x, y) = (*all)(window.column + int((x + 0.5) * window.columns / size.x),
                                            window.row + int((y + 0.5) * window.rows / size.y));
                return Result<Grid<float>>(std::move(part));
            }};
}

Result<> checkRasterSize(double columns, double rows) {
    if (columns < 2 || rows < 2)
        return fail("the grid has {:.0f} x {:.0f} samples, and a terrain needs at least 2 x 2", columns,
                    rows);
    if (std::max(columns, rows) > limits::samplesInMemory)
        return fail("the grid has {:.0f} x {:.0f} samples, over the limit of {} a side", columns, rows,
                    withThousands(limits::samplesInMemory));
    return {};
}

Result<RasterSource> openRaster(const Path& file, const RawLayout& layout, Warnings& warnings) {
    TILTH_TRY(const std::string start, readFile(file, 256));
    if (start.empty())
        return fail("{}: the file is empty", file.string());
    const std::string extension = extensionOf(file);
    if (extension == ".raw" || extension == ".r16" || extension == ".r32")
        return openRawRaster(file, layout, warnings);
    if (start.starts_with("v/1\x01"))
        return openExrRaster(file);
    const std::string text = lowerCase(toUtf8(start));
    const auto firstWords = words(text, " \t\r\n,;");
    // Surveyors also call their lists of points .asc.
    const bool listsPoints = extension == ".asc" && !firstWords.empty() && parseNumber(firstWords.front());
    if ((extension == ".asc" && !listsPoints) ||
        (text.find("ncols") != std::string::npos && text.find("nrows") != std::string::npos))
        return openAscRaster(file);
    if (listsPoints || extension == ".xyz" || extension == ".csv" || extension == ".txt")
        return openXyzRaster(file);
    return openGdalRaster(file);
}

} // namespace tilth
