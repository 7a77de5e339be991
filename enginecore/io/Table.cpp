#include "io/Table.h"

#include "base/Date.h"
#include "base/Text.h"

#include <algorithm>

namespace tilth {
namespace {

using Cells = std::vector<std::string>;

/// Reads rows with RFC 4180 quoting. A space as the separator stands for any run of blanks.
class RowReader {
public:
    RowReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

    /// Skips empty rows and comments; false at the end.
    bool next(Cells& cells) {
        while (at_ < text_.size()) {
            line_ = nextLine_;
            // Only with the space: #1 may be a name and #REF! a fault. NumPy writes its headings as a
            // comment.
            const bool comment = text_.substr(at_).starts_with("# ");
            at_ += comment ? 2 : 0;
            readRow(cells);
            while (!cells.empty() && cells.back().empty())
                cells.pop_back();
            if (!cells.empty() && (!comment || line_ == 1))
                return true;
        }
        return false;
    }
    int line() const { return line_; }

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
            cell = trim(cell);
    }

    std::string_view text_;
    char separator_;
    size_t at_ = 0;
    int line_ = 1;
    int nextLine_ = 1;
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

std::string headingKey(std::string_view heading) {
    std::string key;
    for (const char c : lowerCase(heading.substr(0, heading.find_first_of("(["))))
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
            key += c;
    return key;
}

bool isHeadingRow(const Cells& cells, std::span<const std::string_view> keys) {
    return cells.size() > 2 && numbersIn(cells) == 0 &&
           std::ranges::any_of(cells, [&](const std::string& cell) {
               return std::ranges::count(keys, headingKey(cell)) > 0;
           });
}

bool isSumRow(const Cells& cells) {
    constexpr std::array<std::string_view, 5> labels{"total", "totals", "sum", "mean", "average"};
    return std::ranges::count(labels, headingKey(cells.front())) > 0;
}

char separatorOfHeadings(std::string_view text, std::span<const std::string_view> keys) {
    for (const char separator : {'\t', ';', '|', ','}) {
        RowReader reader(text.substr(0, 20'000), separator);
        for (Cells cells; reader.next(cells);)
            if (isHeadingRow(cells, keys))
                return separator;
    }
    return ' ';
}

} // namespace

Result<Table> Table::read(const Path& file, int leastNumbers, std::span<const std::string_view> keyHeadings) {
    TILTH_TRY(const std::string text, readText(file));
    const char separator =
        keyHeadings.empty() ? findSeparator(text, leastNumbers) : separatorOfHeadings(text, keyHeadings);
    Table table;
    table.file_ = file;
    TILTH_CHECK(table.load(text, separator, leastNumbers, keyHeadings));
    table.findDecimalMark(separator);
    return table;
}

Result<> Table::load(std::string_view text, char separator, int leastNumbers,
                     std::span<const std::string_view> keyHeadings) {
    RowReader reader(text, separator);
    Cells asWritten;
    const bool isGrid = leastNumbers > 2; // Its rows have no names, so none is called Total.
    for (Cells cells; reader.next(cells);) {
        if (cells == asWritten || ((isGrid || !keyHeadings.empty()) && isSumRow(cells)))
            continue;
        if (width_ == 0 && !keyHeadings.empty()) {
            if (headings_.empty()) {
                if (isHeadingRow(cells, keyHeadings))
                    asWritten = headings_ = cells;
                continue;
            }
            if (numbersIn(cells) == 0 && std::ranges::none_of(cells, [](const std::string& cell) {
                    return bool(parseDate(cell, DateOrder::DayFirst)) ||
                           bool(parseDate(cell, DateOrder::MonthFirst));
                })) {
                for (size_t index = 0; index < std::min(cells.size(), headings_.size()); ++index)
                    if (!cells[index].empty())
                        headings_[index] += fmt::format(" ({})", cells[index]);
                continue;
            }
            width_ = headings_.size();
        } else if (width_ == 0) {
            // Under the headings a row with any number is data, as is one that starts with a place, so that a
            // fault in it is reported.
            const int numbers = numbersIn(cells);
            const bool underHeadings =
                std::ssize(headings_) >= leastNumbers && (column(eastingNames) || column(longitudeNames) ||
                                                          column(std::array<std::string_view, 1>{"eastm"}));
            const bool startsWithPlace = isGrid && cells.size() > 2 && numbersIn({cells[0], cells[1]}) == 2;
            if (numbers < (underHeadings ? 1 : leastNumbers) && !startsWithPlace) {
                if (!underHeadings && numbers == 0 && std::ssize(cells) >= leastNumbers)
                    headings_ = cells;
                continue;
            }
            width_ = std::max(headings_.size(), cells.size());
        }
        if (cells == headings_)
            continue; // Files that were joined.
        if (cells.size() > (headings_.empty() || separator != ',' ? width_ : headings_.size()))
            return fail("{}, line {}: there are {} values here, more than the table has columns{}",
                        file_.string(), reader.line(), cells.size(),
                        separator == ',' ? "; with decimal commas, separate values by semicolons" : "");
        cells.resize(width_);
        for (const std::string& cell : cells)
            cellEnds_.push_back(characters_.append(cell).size());
        lines_.push_back(reader.line());
    }
    if (rows() == 0 && !keyHeadings.empty())
        return fail("{}: it has no rows under a line of headings with one such as {}", file_.string(),
                    keyHeadings.front());
    return rows() > 0 ? Result<>()
                      : fail("{}: no line holds {} numbers, so this is not a table of coordinates",
                             file_.string(), leastNumbers);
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

std::optional<int> Table::column(std::span<const std::string_view> names) const {
    for (const std::string_view name : names)
        if (const auto found = std::ranges::find(headings_, name, headingKey); found != headings_.end())
            return int(found - headings_.begin());
    return std::nullopt;
}

std::string_view Table::text(size_t row, int column) const {
    const size_t cell = row * width_ + column;
    const size_t start = cell == 0 ? 0 : cellEnds_[cell - 1];
    return std::string_view(characters_).substr(start, cellEnds_[cell] - start);
}

bool Table::isMissing(size_t row, int column) const {
    const std::string word = lowerCase(text(row, column));
    return word.empty() || word == "na" || word == "n/a" || word == "nan" || word == "null" || word == "-";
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
    return fmt::format("{}, line {}", file_.string(), lines_[row]);
}

std::optional<int> Table::columnStarting(std::span<const std::string_view> names,
                                         std::span<const std::string_view> avoided) const {
    for (const std::string_view name : names)
        for (int index = 0; index < std::ssize(headings_); ++index)
            if (const std::string key = headingKey(headings_[index]);
                key.starts_with(name) && std::ranges::none_of(avoided, [&](std::string_view word) {
                    return key.find(word) != std::string::npos;
                }))
                return index;
    return std::nullopt;
}

std::pair<std::string, bool> Table::unitOf(int column) const {
    std::string heading = headings_[column];
    const size_t bracket = heading.find_first_of("([");
    heading = bracket == std::string::npos
                  ? heading.substr(heading.find_last_of(" _") + 1)
                  : heading.substr(heading.find_first_not_of("([", bracket) == std::string::npos
                                       ? heading.size()
                                       : heading.find_first_not_of("([", bracket));
    return {headingKey(heading), bracket != std::string::npos};
}

} // namespace tilth
