#pragma once

#include "io/Files.h"

#include <functional>
#include <span>
#include <string_view>

namespace tilth {

/// A table as people, loggers and spreadsheets save it: text in any common encoding, line end, separator and
/// decimal mark, with titles, comments and empty rows; or a workbook; or either in an archive. Messages name
/// the file and the line.
class Table {
public:
    using Cells = std::vector<std::string>;
    using HeadingTest = std::function<bool(std::string_view)>;

    /// The data starts at the first line with three numbers in it, and need have no headings.
    static Result<Table> ofNumbers(const Path& file);
    /// The data stands under a line with a heading that passes, and under any lines of units. `wanted`
    /// describes that heading. With `hasSums`, rows such as Total are left out.
    static Result<Table> underHeadings(const Path& file, const HeadingTest& isKey, std::string_view wanted,
                                       bool hasSums, bool inPieces = false);

    /// A table that was opened in pieces holds only the rows of its first few megabytes, which are piece 0.
    int pieces() const { return int(cuts_.size()) + 1; }
    /// Any thread may ask.
    Result<Table> piece(int index) const;

    /// For messages: the file, and which of its sheets if it has several.
    const std::string& name() const { return name_; }
    size_t rows() const { return lines_.size(); }
    int columns() const { return int(width_); }
    /// Empty if the data has no row of headings above it.
    const Cells& headings() const { return headings_; }
    /// What stands between a heading and its data, such as its unit.
    Cells underlines(int column) const {
        return size_t(column) < underlines_.size() ? underlines_[column] : Cells();
    }
    /// The lines above the headings.
    const std::vector<Cells>& preamble() const { return preamble_; }
    /// What of the file was not read.
    const Warnings& remarks() const { return remarks_; }

    std::string_view text(size_t row, int column) const;
    /// Blank, or a word for that, such as NA.
    bool isMissing(size_t row, int column) const;
    /// Refuses a number that could be read two ways, such as 1,234 with nothing else in the file to tell.
    Result<double> number(size_t row, int column) const;
    std::string placeOf(size_t row) const;

private:
    /// From the first of its sheets that loads.
    static Result<Table> read(const Path& file, const std::function<Result<>(Table&, std::string&)>& load);
    /// Gives the first piece.
    std::string_view cutIntoPieces(std::string& text);
    bool isData(const Cells& cells) const;
    Result<> loadNumbers(std::string_view text);
    Result<> loadUnderHeadings(std::string_view text, const HeadingTest& isKey, std::string_view wanted,
                               bool hasSums);
    Result<> addRow(Cells& cells, int line, char separator);
    void findDecimalMark(char separator);

    std::string name_;
    Cells headings_;
    std::vector<Cells> underlines_; // By column.
    std::vector<Cells> preamble_;
    Warnings remarks_;
    std::string characters_;       // All cells, end to end.
    std::vector<size_t> cellEnds_; // Row by row, width_ to a row.
    std::vector<int> lines_;
    size_t width_ = 0;
    char decimalMark_ = 0; // 0 if the file does not show it.
    char separator_ = ',';
    bool hasSums_ = false;
    std::vector<Cells> repeatable_; // Lines of headings and units, which joined files repeat.
    struct Cut {
        size_t offset;
        int line;
    };
    std::vector<Cut> cuts_;
    std::shared_ptr<const std::string> whole_;
};

} // namespace tilth
