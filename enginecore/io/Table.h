#pragma once

#include "io/Files.h"

#include <array>
#include <span>
#include <string_view>

namespace tilth {

// The usual headings, in lower case and without spaces, marks or units.
constexpr std::array<std::string_view, 7> longitudeNames{"lon",    "longitude",    "long", "lng",
                                                         "londeg", "longitudedeg", "londd"};
constexpr std::array<std::string_view, 5> latitudeNames{"lat", "latitude", "latdeg", "latitudedeg", "latdd"};
constexpr std::array<std::string_view, 11> eastingNames{
    "easting", "eastings", "eastingm", "x", "xm", "east", "e", "pointx", "xcoord", "utmx", "utme"};
constexpr std::array<std::string_view, 11> northingNames{
    "northing", "northings", "northingm", "y", "ym", "north", "n", "pointy", "ycoord", "utmy", "utmn"};
constexpr std::array<std::string_view, 7> heightNames{"z",    "zm",     "elevation", "elevationm",
                                                      "elev", "height", "altitude"};

/// A table of text as people and spreadsheets save it: any common encoding, line end, separator and decimal
/// mark, with titles, comments and empty rows. Messages name the file and the line.
class Table {
public:
    /// The data starts at the first line with at least `leastNumbers` numbers in it.
    /// With `keyHeadings`, it starts instead under the first line that has one of those, and under any line
    /// of units.
    static Result<Table> read(const Path& file, int leastNumbers,
                              std::span<const std::string_view> keyHeadings = {});
    const Path& file() const { return file_; }

    size_t rows() const { return lines_.size(); }
    int columns() const { return int(width_); }
    /// Empty if the data has no row of headings above it.
    const std::vector<std::string>& headings() const { return headings_; }
    /// The column of the first of these names that a heading has.
    std::optional<int> column(std::span<const std::string_view> names) const;

    /// The same for headings that start with the name, and hold none of the words to avoid.
    std::optional<int> columnStarting(std::span<const std::string_view> names,
                                      std::span<const std::string_view> avoided = {}) const;
    /// In lower-case letters and digits: what a heading has in brackets, and true; or else its last word.
    std::pair<std::string, bool> unitOf(int column) const;

    std::string_view text(size_t row, int column) const;
    /// Blank, or a word for that, such as NA.
    bool isMissing(size_t row, int column) const;
    /// Refuses a number that could be read two ways, such as 1,234 with nothing else in the file to tell.
    Result<double> number(size_t row, int column) const;
    std::string placeOf(size_t row) const;

private:
    Result<> load(std::string_view text, char separator, int leastNumbers,
                  std::span<const std::string_view> keyHeadings);
    void findDecimalMark(char separator);

    Path file_;
    std::vector<std::string> headings_;
    std::string characters_;       // All cells, end to end.
    std::vector<size_t> cellEnds_; // Row by row, width_ to a row.
    std::vector<int> lines_;
    size_t width_ = 0;
    char decimalMark_ = 0; // 0 if the file does not show it.
};

} // namespace tilth
