#include "io/table/Table.h"

#include "base/Date.h"
#include "base/Text.h"
#include "io/table/Degrees.h"
#include "io/table/Headings.h"
#include "io/table/Sheets.h"

#include <algorithm>
#include <climits>

namespace tilth {
namespace {

using Cells = std::vector<std::string>;

/// Reads rows with RFC 4180 quoting. A space as the separator stands for any run of blanks.
class RowReader {
public:
    RowReader(std::string_view text, char separator, int firstLine = 1)
        : text_(text), separator_(separator), nextLine_(firstLine) {}

    /// Skips empty rows, and comments unless they are wanted; false at the end.
    bool next(Cells& cells, bool withComments = false) {
        while (at_ < text_.size()) {
            line_ = nextLine_;
            // Only with the space: #1 may be a name and #REF! a fault. NumPy writes its headings as a
            // comment.
            isComment_ = text_.substr(at_).starts_with("# ") || text_.substr(at_).starts_with("#\n") ||
                         text_.substr(at_).starts_with("#\r");
            at_ += isComment_ ? 1 : 0;
            readRow(cells);
            while (!cells.empty() && cells.back().empty())
                cells.pop_back();
            if (!cells.empty() && (!isComment_ || line_ == 1 || withComments))
                return true;
        }
        return false;
    }
    int line() const { return line_; }
    bool isComment() const { return isComment_; }

private:
    void readRow(Cells& cells) {
        cells.assign(1, {});
        for (bool quoted = false; at_ < text_.size();) {
            const char c = text_[at_++];
            const char following = at_ < text_.size() ? text_[at_] : '\0';
            const bool endsLine = c == '\n' || (c == '\r' && following != '\n');
            nextLine_ += endsLine ? 1 : 0;
            if (c == '"' && quoted && following == '"')
                cells.back() += text_[at_++];
            else if (c == '"' && (quoted || trim(cells.back()).empty()))
                quoted = !quoted;
            else if (!quoted && endsLine)
                break;
            else if (quoted || (c != separator_ && (separator_ != ' ' || c != '\t')))
                cells.back() += c == '\n' || c == '\r' || c == '\t' ? ' ' : c;
            else if (separator_ != ' ' || !cells.back().empty())
                cells.emplace_back();
        }
        for (std::string& cell : cells)
            if (const std::string_view bare = trim(cell); bare.size() < cell.size())
                cell = bare;
    }

    std::string_view text_;
    char separator_;
    size_t at_ = 0;
    int line_ = 1;
    int nextLine_;
    bool isComment_ = false;
};

/// With `mark` as the decimal mark. The other mark, spaces and apostrophes may only group thousands.
std::optional<double> parseMarked(std::string_view text, char mark) {
    if (mark == '.')
        if (const auto plain = parseNumber(text))
            return plain;
    const size_t fraction = std::min(text.find(mark), text.size());
    std::string digits;
    const auto groups = words(text.substr(0, fraction), mark == '.' ? ", '" : ". '");
    for (size_t index = 0; index < groups.size(); ++index) {
        const std::string_view bare = groups[index].substr(groups[index].starts_with('-') ? 1 : 0);
        if (groups.size() > 1 &&
            (index == 0 ? bare.size() > 3 || bare.starts_with('0') : groups[index].size() != 3))
            return std::nullopt;
        digits += groups[index];
    }
    if (groups.size() == 1 && digits.size() != fraction)
        return std::nullopt;
    return parseNumber(fraction == text.size() ? digits
                                               : digits + '.' + std::string(text.substr(fraction + 1)));
}

int numbersIn(const Cells& cells) {
    return int(std::ranges::count_if(
        cells, [](const std::string& cell) { return parseMarked(cell, '.') || parseMarked(cell, ','); }));
}

/// The separator under which most of the first rows are data. Commas come last, as they may be decimal marks.
char findSeparator(std::string_view text, int leastNumbers) {
    char best = ',';
    int bestScore = 0;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        RowReader reader(text.substr(0, 20'000), separator);
        int score = 0;
        for (Cells cells; reader.next(cells);)
            score += numbersIn(cells) >= leastNumbers && (separator != ',' || leastNumbers < 3 ||
                                                          numbersIn(cells) + 1 >= std::ssize(cells))
                         ? 1
                         : 0;
        if (score > bestScore) {
            bestScore = score;
            best = separator;
        }
    }
    return best;
}

/// Any number, date or angle. A row with none is a title, or holds headings or units.
bool holdsData(const Cells& cells) {
    return numbersIn(cells) > 0 || std::ranges::any_of(cells, [](const std::string& cell) {
               return parseDate(cell, DateOrder::DayFirst) || parseDate(cell, DateOrder::MonthFirst) ||
                      parseDegrees(cell) || parseLonLat(cell);
           });
}

bool isSumRow(const Cells& cells) {
    constexpr std::array<std::string_view, 5> labels{"total", "totals", "sum", "mean", "average"};
    return std::ranges::count(labels, headingKey(cells.front())) > 0;
}

/// The rows that stand under one row of headings. A file may begin with a small table about its station, or
/// hold several.
struct Block {
    Cells headings;
    int line = 0;
    int endLine = INT_MAX;
    size_t rows = 0;
};

std::vector<Block> blocksIn(std::string_view text, char separator, const Table::HeadingTest& isKey) {
    std::vector<Block> blocks;
    RowReader reader(text, separator);
    for (Cells cells; reader.next(cells, blocks.empty() || blocks.back().rows == 0);) {
        if (holdsData(cells)) {
            if (!blocks.empty() && !reader.isComment())
                ++blocks.back().rows;
        } else if (cells.size() > 1 && std::ranges::any_of(cells, isKey)) {
            // Joined files repeat their headings, and a row of units may look like more.
            if (!blocks.empty() &&
                (cells == blocks.back().headings ||
                 (blocks.back().rows == 0 && cells.size() == blocks.back().headings.size())))
                continue;
            if (!blocks.empty())
                blocks.back().endLine = reader.line();
            blocks.push_back({cells, reader.line()});
        }
    }
    return blocks;
}

char separatorOfHeadings(std::string_view text, const Table::HeadingTest& isKey) {
    std::pair<size_t, char> best(0, ' ');
    for (const char separator : {'\t', ';', '|', ','})
        for (const Block& block : blocksIn(text.substr(0, 40'000), separator, isKey))
            if (const size_t score = std::min<size_t>(block.headings.size(), 3) * (block.rows + 1);
                score > best.first)
                best = {score, separator};
    return best.second;
}

} // namespace

Result<Table> Table::read(const Path& file, const std::function<Result<>(Table&, std::string&)>& load) {
    TILTH_TRY(std::vector<Sheet> sheets, readSheets(file));
    std::optional<Error> first;
    for (Sheet& sheet : sheets) {
        Table table;
        table.name_ = sheet.name.empty() ? file.string() : fmt::format("{}, {}", file.string(), sheet.name);
        if (const Result<> loaded = load(table, sheet.text); !loaded) {
            first = first.value_or(loaded.error());
            continue;
        }
        if (sheets.size() > 1)
            table.remarks_.push_back(fmt::format("{}: of its {} sheets or files, only {} is read",
                                                 file.string(), sheets.size(), sheet.name));
        return table;
    }
    return first.value_or(fail("{}: there is no table in it", file.string()));
}

Result<Table> Table::ofNumbers(const Path& file) {
    return read(file, [](Table& table, std::string_view text) { return table.loadNumbers(text); });
}

Result<Table> Table::underHeadings(const Path& file, const HeadingTest& isKey, std::string_view wanted,
                                   bool hasSums, bool inPieces) {
    return read(file, [&](Table& table, std::string& text) {
        return table.loadUnderHeadings(inPieces ? table.cutIntoPieces(text) : text, isKey, wanted, hasSums);
    });
}

std::string_view Table::cutIntoPieces(std::string& text) {
    constexpr size_t pieceBytes = 2 << 20;
    whole_ = std::make_shared<const std::string>(std::move(text));
    const std::string_view all = *whole_;
    for (Cut cut{0, 1};;) {
        size_t end = all.find('\n', cut.offset + pieceBytes);
        // Not within a quoted cell. A lone mark, as for inches, never closes.
        for (int tries = 0; tries < 20 && end < all.size() &&
                            std::ranges::count(all.substr(cut.offset, end - cut.offset), '"') % 2 != 0;
             ++tries)
            end = all.find('\n', end + 1);
        if (end >= all.size() - 1)
            return all.substr(0, cuts_.empty() ? all.size() : cuts_[0].offset);
        cut = cuts_.emplace_back(Cut{
            end + 1, cut.line + int(std::ranges::count(all.substr(cut.offset, end + 1 - cut.offset), '\n'))});
    }
}

Result<Table> Table::piece(int index) const {
    Table part = *this;
    if (index == 0)
        return part;
    part.characters_.clear();
    part.cellEnds_.clear();
    part.lines_.clear();
    const Cut& cut = cuts_[index - 1];
    RowReader reader(std::string_view(*whole_).substr(
                         cut.offset, index < std::ssize(cuts_) ? cuts_[index].offset - cut.offset : SIZE_MAX),
                     separator_, cut.line);
    for (Cells cells; reader.next(cells);)
        if (isData(cells))
            TILTH_CHECK(part.addRow(cells, reader.line(), separator_));
    part.findDecimalMark(separator_);
    return part;
}

bool Table::isData(const Cells& cells) const {
    return std::ranges::count(repeatable_, cells) + std::ranges::count(preamble_, cells) == 0 &&
           (!hasSums_ || std::isdigit(static_cast<unsigned char>(cells[0][0])) || !isSumRow(cells));
}

Result<> Table::addRow(Cells& cells, int line, char separator) {
    if (cells.size() > (headings_.empty() || separator != ',' ? width_ : headings_.size()))
        return fail("{}, line {}: there are {} values here, more than the table has columns{}", name_, line,
                    cells.size(),
                    separator == ',' ? "; with decimal commas, separate values by semicolons" : "");
    cells.resize(width_);
    for (const std::string& cell : cells)
        cellEnds_.push_back(characters_.append(cell).size());
    lines_.push_back(line);
    return {};
}

Result<> Table::loadNumbers(std::string_view text) {
    constexpr int leastNumbers = 3;
    const char separator = findSeparator(text, leastNumbers);
    RowReader reader(text, separator);
    for (Cells cells; reader.next(cells);) {
        if (cells == headings_ || isSumRow(cells)) // Files that were joined repeat their headings.
            continue;
        if (width_ == 0) {
            // Under the headings a row with any number is data, as is one that starts with a place, so that a
            // fault in it is reported.
            const int numbers = numbersIn(cells);
            const bool underHeadings = std::ranges::any_of(headings_, namesPlace);
            const bool startsWithPlace = cells.size() > 2 && numbersIn({cells[0], cells[1]}) == 2;
            if (numbers < (underHeadings ? 1 : leastNumbers) && !startsWithPlace) {
                if (!underHeadings && numbers == 0 && std::ssize(cells) >= leastNumbers)
                    headings_ = cells;
                continue;
            }
            width_ = std::max(headings_.size(), cells.size());
        }
        TILTH_CHECK(addRow(cells, reader.line(), separator));
    }
    findDecimalMark(separator);
    return rows() > 0 ? Result<>()
                      : fail("{}: no line holds {} numbers, so this is not a table of coordinates", name_,
                             leastNumbers);
}

Result<> Table::loadUnderHeadings(std::string_view text, const HeadingTest& isKey, std::string_view wanted,
                                  bool hasSums) {
    const char separator = separatorOfHeadings(text, isKey);
    const std::vector<Block> blocks = blocksIn(text, separator, isKey);
    const auto block = std::ranges::max_element(blocks, {}, &Block::rows);
    if (block == blocks.end() || block->rows == 0)
        return fail("{}: it has no rows under a line of headings with {}", name_, wanted);
    for (const Block& other : blocks)
        if (&other != &*block && other.rows > 1)
            remarks_.push_back(fmt::format("{}: the {} under other headings at line {} are not read", name_,
                                           counted(std::int64_t(other.rows), "row"), other.line));
    headings_ = block->headings;
    width_ = headings_.size();
    underlines_.resize(width_);
    separator_ = separator;
    hasSums_ = hasSums;
    if (!cuts_.empty() && &*block != &blocks.back())
        return fail("{}, line {}: other headings begin here; save each table as a file of its own", name_,
                    blocks.back().line);
    RowReader reader(text, separator);
    for (Cells cells; reader.next(cells, reader.line() < block->line) && reader.line() < block->endLine;) {
        if (reader.line() < block->line) {
            preamble_.push_back(cells);
        } else if (rows() == 0 && !holdsData(cells)) {
            for (size_t index = 0; reader.line() > block->line && index < std::min(cells.size(), width_);
                 ++index)
                underlines_[index].push_back(cells[index]);
            repeatable_.push_back(cells);
        } else if (isData(cells)) {
            TILTH_CHECK(addRow(cells, reader.line(), separator));
        }
    }
    findDecimalMark(separator);
    return rows() > 0 ? Result<>() : fail("{}: it has no rows under its headings", name_);
}

void Table::findDecimalMark(char separator) {
    bool anyComma = false;
    for (size_t cell = 0; cell < cellEnds_.size() && decimalMark_ == 0; ++cell) {
        const std::string_view value = text(cell / width_, int(cell % width_));
        const bool byPoint = parseMarked(value, '.').has_value();
        if (byPoint != parseMarked(value, ',').has_value())
            decimalMark_ = byPoint ? '.' : ',';
        anyComma = anyComma || (byPoint && value.find(',') != std::string_view::npos);
    }
    // Semicolons come from countries that write decimal commas, and so may points that group thousands.
    if (decimalMark_ == 0 && separator == ';' && anyComma)
        decimalMark_ = ',';
    else if (decimalMark_ == 0 && separator != ';' && (separator == ',' || !anyComma))
        decimalMark_ = '.';
}

std::string_view Table::text(size_t row, int column) const {
    const size_t cell = row * width_ + column;
    const size_t start = cell == 0 ? 0 : cellEnds_[cell - 1];
    return std::string_view(characters_).substr(start, cellEnds_[cell] - start);
}

bool Table::isMissing(size_t row, int column) const {
    if (const std::string_view cell = text(row, column);
        !cell.empty() && std::isdigit(static_cast<unsigned char>(cell.back())))
        return false;
    const std::string word = lowerCase(text(row, column));
    static const auto marks = words("na n/a #n/a nan null - -- ---");
    return word.empty() || std::ranges::count(marks, word) > 0;
}

Result<double> Table::number(size_t row, int column) const {
    const std::string_view value = text(row, column);
    const auto parsed = parseMarked(value, decimalMark_ == 0 ? '.' : decimalMark_);
    if (parsed && (decimalMark_ != 0 || parsed == parseMarked(value, ',')))
        return *parsed;
    const std::string what =
        size_t(column) < headings_.size() ? headings_[column] : fmt::format("column {}", column + 1);
    if (parsed)
        return fail("{}: {} '{}' may have a decimal mark or a thousands separator; save the file without "
                    "thousands separators, or with more decimals",
                    placeOf(row), what, value);
    return value.empty() ? fail("{}: {} is missing", placeOf(row), what)
                         : fail("{}: {} '{:.30}' is not a number", placeOf(row), what, value);
}

std::string Table::placeOf(size_t row) const {
    return fmt::format("{}, line {}", name_, lines_[row]);
}

} // namespace tilth
