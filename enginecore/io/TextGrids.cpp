// Esri ASCII and XYZ grids. GDAL reads both, but takes a word that is not a number for 0, names no line in
// its errors, and wants XYZ points sorted.

#include "base/Text.h"
#include "io/Gdal.h"
#include "io/RasterReader.h"
#include "io/Table.h"

#include <map>

namespace tilth {
namespace {

/// Hands out the words of a text one by one, without splitting all of it first.
class WordStream {
public:
    explicit WordStream(std::string_view text) : text_(text) {}

    std::string_view next() {
        while (end_ < text_.size() && isBlank(text_[end_]))
            ++end_;
        start_ = end_;
        while (end_ < text_.size() && !isBlank(text_[end_]))
            ++end_;
        return text_.substr(start_, end_ - start_);
    }
    int line() const { return lineAt(text_, std::ptrdiff_t(start_)); }

private:
    static bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

    std::string_view text_;
    size_t start_ = 0;
    size_t end_ = 0;
};

/// Either decimal mark; these formats never group thousands.
std::optional<double> parseGridValue(std::string_view word) {
    if (const auto number = parseNumber(word))
        return number;
    std::string text = lowerCase(word);
    if (text == "nan" || text == "-nan" || text == "na" || text == "null")
        return NAN;
    std::ranges::replace(text, ',', '.');
    return parseNumber(text);
}

Result<RasterHeader> ascHeaderFrom(std::map<std::string, double>& keys) {
    for (const char* key : {"dx", "dy"})
        if (keys.contains("cellsize"))
            keys.try_emplace(key, keys["cellsize"]);
    for (const std::string axis : {"x", "y"})
        if (keys.contains(axis + "llcenter") && keys.contains("d" + axis))
            keys.try_emplace(axis + "llcorner", keys[axis + "llcenter"] - keys["d" + axis] / 2);
    for (const std::string key : {"ncols", "nrows", "dx", "dy", "xllcorner", "yllcorner"})
        if (!keys.contains(key) || std::isnan(keys[key]))
            return fail("the header lacks {}", key.starts_with('d') ? "cellsize" : key);
    if (keys["dx"] <= 0 || keys["dy"] <= 0)
        return fail("cellsize must be above 0");
    TILTH_CHECK(checkRasterSize(keys["ncols"], keys["nrows"]));
    RasterHeader header{"Esri ASCII", int(keys["ncols"]), int(keys["nrows"])};
    header.placement = {
        {keys["xllcorner"], keys["yllcorner"] + header.rows * keys["dy"]}, {keys["dx"], 0}, {0, -keys["dy"]}};
    if (keys.contains("nodata_value"))
        header.nodata = keys["nodata_value"];
    return header;
}

/// The even steps that some coordinates lie on.
struct GridAxis {
    double first;
    double step;
    double count;

    static std::optional<GridAxis> through(std::vector<double> values) {
        std::ranges::sort(values);
        const double span = values.back() - values.front();
        values.erase(std::unique(values.begin(), values.end(),
                                 [&](double a, double b) { return b - a <= span * 1e-7; }),
                     values.end());
        if (values.size() < 2)
            return GridAxis{values.front(), 1, 1};
        std::vector<double> gaps;
        for (size_t index = 1; index < values.size(); ++index)
            gaps.push_back(values[index] - values[index - 1]);
        // Counting steps gap by gap keeps rounded coordinates from adding up to a wrong count.
        const double smallest = std::ranges::min(gaps);
        double steps = 0;
        for (const double gap : gaps)
            steps += std::round(gap / smallest);
        const GridAxis axis{values.front(), span / steps, steps + 1};
        const bool even = std::ranges::all_of(values, [&](double value) {
            return std::abs(std::remainder(value - axis.first, axis.step)) < 0.1 * axis.step;
        });
        return even ? std::optional(axis) : std::nullopt;
    }
    int indexOf(double value) const { return int(std::lround((value - first) / step)); }
};

Result<RasterSource> gridFromPoints(const std::vector<double>& xs, const std::vector<double>& ys,
                                    const std::vector<float>& zs, RasterHeader header) {
    const auto across = GridAxis::through(xs);
    const auto along = GridAxis::through(ys);
    constexpr double sparsest = 50; // Cells per point.
    if (!across || !along || across->count * along->count > sparsest * double(zs.size()))
        return fail("the points do not lie on a regular grid; grid them first, for example with gdal_grid");
    TILTH_CHECK(checkRasterSize(across->count, along->count));
    Grid<float> values(int(across->count), int(along->count), NAN);
    for (size_t index = 0; index < zs.size(); ++index) {
        float& value = values(across->indexOf(xs[index]), values.rows() - 1 - along->indexOf(ys[index]));
        if (!std::isnan(value) && value != zs[index])
            return fail("the point {}, {} is given twice, with different heights", xs[index], ys[index]);
        value = zs[index];
    }
    header.placement = {{across->first - across->step / 2, along->first + (along->count - 0.5) * along->step},
                        {across->step, 0},
                        {0, -along->step}};
    return RasterSource::inMemory(std::move(header), std::move(values));
}

} // namespace

Result<RasterSource> openAscRaster(const Path& file) {
    TILTH_TRY(const std::string text, readText(file));
    WordStream stream(text);
    const auto here = [&] { return fmt::format("{}, line {}", file.string(), stream.line()); };
    std::map<std::string, double> keys;
    std::string_view word = stream.next();
    for (; !word.empty() && !parseGridValue(word); word = stream.next()) {
        const auto value = parseGridValue(stream.next());
        if (!value)
            return fail("'{:.30}' is not a header key with a number, such as ncols 100", word).at(here());
        keys[lowerCase(word)] = *value;
    }
    TILTH_TRY(RasterHeader header, ascHeaderFrom(keys).at(file.string()));
    header.crs = crsFromPrjBeside(file);

    const size_t expected = size_t(header.columns) * header.rows;
    if (expected > text.size())
        return fail(
            "{}: the file is cut short: it is too small for the {} x {} values that its header promises",
            file.string(), header.columns, header.rows);
    Grid<float> values(header.columns, header.rows);
    size_t count = 0;
    for (; !word.empty(); word = stream.next(), ++count) {
        const auto value = parseGridValue(word);
        if (!value)
            return fail("'{:.30}' is not a number", word).at(here());
        if (count < expected)
            values.values()[count] =
                header.nodata && float(*value) == float(*header.nodata) ? NAN : float(*value);
    }
    if (count != expected)
        return fail("{}: {}the header promises {} x {} = {} values, and there are {}", file.string(),
                    count < expected ? "the file is cut short: " : "", header.columns, header.rows, expected,
                    count);
    return RasterSource::inMemory(std::move(header), std::move(values));
}

Result<RasterSource> openXyzRaster(const Path& file) {
    TILTH_TRY(const Table table, Table::read(file, 3));
    const int x = table.column(eastingNames).value_or(table.column(longitudeNames).value_or(0));
    const int y = table.column(northingNames).value_or(table.column(latitudeNames).value_or(1));
    const int z = table.column(heightNames).value_or(2);
    std::vector<double> xs(table.rows());
    std::vector<double> ys(table.rows());
    std::vector<float> zs(table.rows());
    for (size_t row = 0; row < table.rows(); ++row) {
        TILTH_TRY(xs[row], table.number(row, x));
        TILTH_TRY(ys[row], table.number(row, y));
        TILTH_TRY(zs[row], table.isMissing(row, z) ? Result<double>(NAN) : table.number(row, z));
    }
    return gridFromPoints(xs, ys, zs, {.format = "XYZ", .crs = crsFromPrjBeside(file)}).at(file.string());
}

} // namespace tilth
