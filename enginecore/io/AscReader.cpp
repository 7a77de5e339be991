// Esri ASCII grids. GDAL reads them, but takes a word that is not a number for 0, and names no line in its
// errors.

#include "base/Text.h"
#include "io/Gdal.h"
#include "io/RasterReader.h"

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

/// Empty for a word that is none, since to pass over a misspelt nodata_value would turn voids into ground.
std::string ascKeyOf(std::string_view word) {
    std::string key = lowerCase(word);
    if (key == "nodata" || key == "nodatavalue" || key == "no_data" || key == "no_data_value")
        return "nodata_value";
    if (key.ends_with("centre"))
        key.replace(key.size() - 2, 2, "er");
    constexpr std::string_view known =
        "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value";
    return std::ranges::count(words(known), key) > 0 ? key : "";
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

} // namespace

Result<RasterSource> openAscRaster(const Path& file) {
    TILTH_TRY(const std::string text, readText(file));
    WordStream stream(text);
    const auto here = [&] { return fmt::format("{}, line {}", file.string(), stream.line()); };
    std::map<std::string, double> keys;
    std::string_view word = stream.next();
    for (; !word.empty() && !parseGridValue(word); word = stream.next()) {
        const auto value = parseGridValue(stream.next());
        if (lowerCase(word) == "byteorder") // Left over from the header of a binary grid.
            continue;
        const std::string key = ascKeyOf(word);
        if (!value || key.empty())
            return fail("'{:.30}' is not a header key with a number, such as ncols 100", word).at(here());
        keys[key] = *value;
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

} // namespace tilth
