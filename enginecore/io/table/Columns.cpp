#include "io/table/Columns.h"

#include "base/Text.h"
#include "io/table/Degrees.h"
#include "io/table/SavedColumns.h"

#include <ranges>

namespace tilth {

namespace {

/// Exactly, or else without regard to case, signs and brackets.
std::optional<int> columnNamed(const std::vector<Column>& columns, std::string_view heading) {
    auto found = std::ranges::find(columns, trim(heading), &Column::heading);
    if (found == columns.end() && heading.find(':') == std::string_view::npos && !headingKey(heading).empty())
        found = std::ranges::find(columns, headingKey(heading),
                                  [](const Column& column) { return headingKey(column.heading); });
    return found == columns.end() ? std::nullopt : std::optional(int(found - columns.begin()));
}

std::string_view withoutUnit(std::string_view choice) {
    return choice.substr(0, choice.rfind(':'));
}

std::vector<std::string> bracketsIn(std::string_view text) {
    std::vector<std::string> insides;
    for (size_t at = 0; (at = text.find_first_of("([", at)) != std::string_view::npos; ++at)
        insides.emplace_back(trim(text.substr(at + 1, text.find_first_of(")]", at) - at - 1)));
    return insides;
}

/// Where a file may state a column's unit: in brackets, under the heading, or in a list of the columns above
/// it.
std::vector<std::string> unitStatements(const Table& table, int column) {
    const std::string& heading = table.headings()[column];
    std::vector<std::string> texts = bracketsIn(heading);
    std::ranges::copy(table.underlines(column), std::back_inserter(texts));
    for (const Table::Cells& cells : table.preamble())
        if (const std::string line = fmt::format("{}", fmt::join(cells, " "));
            line.starts_with(heading + ' '))
            std::ranges::copy(bracketsIn(line), std::back_inserter(texts));
    return texts;
}

/// Such as tmax_f, "Temp, °F", Rain_mm_Tot or "°C Soil Temperature". A single letter counts only at the end.
std::optional<Unit> unitAmongWords(std::string_view heading, Dimension dimension) {
    const auto all = words(heading.substr(0, heading.find_first_of("([")), " _,");
    for (size_t index = all.size(); all.size() > 1 && index-- > 0;) {
        const bool isNumber = index > 0 && parseNumber(all[index - 1]); // As in "at 2 m".
        if (const auto unit = parseUnit(all[index], dimension);
            unit && !isNumber &&
            (index + 1 == all.size() ||
             ((all[index].size() > 1 || all[index] == "%") && all[index] != "in" && all[index] != "of")))
            return unit;
    }
    return std::nullopt;
}

std::vector<Column> describeColumns(const Table& table) {
    constexpr size_t mostPreviewed = 500;
    std::vector<Column> columns;
    for (int index = 0; index < table.columns(); ++index) {
        const std::string own =
            index < std::ssize(table.headings()) ? asPlainText(table.headings()[index]) : "";
        Column column{own.empty() ? fmt::format("column {}", index + 1) : own};
        for (int number = 2; std::ranges::count(columns, column.heading, &Column::heading) > 0; ++number)
            column.heading = fmt::format("{} #{}", own, number);
        column.example = table.text(0, index);
        for (size_t row = 0; row < table.rows(); row += table.rows() / mostPreviewed + 1)
            if (const Result<double> number = table.number(row, index);
                number && std::abs(*number + 999) > 1 && *number != -9999)
                column.preview.push_back(float(*number));
        columns.push_back(std::move(column));
    }
    return columns;
}

std::vector<std::string> headingsOf(const std::vector<Column>& columns) {
    std::vector<std::string> headings(columns.size());
    std::ranges::transform(columns, headings.begin(), &Column::heading);
    return headings;
}

bool takesSeveral(const TableOptions& options, const ColumnRole& role) {
    return options.keepsDepths && role.isIn(TableKind::Readings) && role.dimension != Dimension::None &&
           role.name != "depth";
}

bool fits(const ColumnChoice& choice, const TableReading& reading) {
    return choice.column.empty() || std::ranges::any_of(reading.columns, [&](const Column& column) {
               return column.isChosen && column.role == choice.role;
           });
}

} // namespace

Result<ColumnChoice> ColumnChoice::parse(std::string_view text) {
    const size_t equals = text.find('=');
    const std::string name = lowerCase(trim(text.substr(0, equals)));
    const ColumnRole* role = findRole(name);
    for (const TableKind kind : {TableKind::Points, TableKind::Weather, TableKind::Readings})
        role = role ? role : meaningOf(name, kind).role;
    if (equals == std::string_view::npos || !role)
        return fail("'{:.60}' is not ROLE=HEADING or ROLE=HEADING:UNIT; the roles are {}", text,
                    fmt::join(roles() | std::views::transform(&ColumnRole::name), ", "));
    return ColumnChoice{role, std::string(trim(text.substr(equals + 1)))};
}

Result<> TableOptions::save() const {
    TILTH_TRY(SavedColumns saved, readSavedColumns());
    for (const TableReading& reading : *readings) {
        saved.erase(headingsOf(reading.columns));
        for (const ColumnChoice& choice : choices)
            if (fits(choice, reading))
                saved[headingsOf(reading.columns)].push_back(choice.text());
    }
    return writeSavedColumns(saved);
}

Result<> TableOptions::checkAllUsed() const {
    for (const ColumnChoice& choice : choices)
        if (std::ranges::none_of(*readings,
                                 [&](const TableReading& reading) { return fits(choice, reading); }))
            return fail("--column {}: no table that was read has a use for it", choice.text());
    return {};
}

Result<TableColumns> TableColumns::read(const Path& file, TableKind kind, const TableOptions& options,
                                        Warnings& warnings) {
    TILTH_TRY(const SavedColumns saved, readSavedColumns());
    std::vector<std::string> named;
    named.reserve(options.choices.size());
    for (const ColumnChoice& choice : options.choices)
        named.push_back(headingKey(withoutUnit(choice.column)));
    for (const auto& [headings, choices] : saved)
        for (const std::string_view choice : choices)
            named.push_back(headingKey(withoutUnit(choice.substr(choice.find('=') + 1))));
    std::erase(named, "");
    const bool isDated = kind != TableKind::Points;
    const auto isKey = [&](std::string_view heading) {
        return (isDated ? namesDate(heading) : namesPlace(heading)) ||
               std::ranges::count(named, headingKey(heading)) > 0;
    };
    TILTH_TRY(Table table,
              Table::underHeadings(
                  file, isKey,
                  isDated
                      ? "one such as date; name it with --column date=HEADING"
                      : "lon and lat, or easting and northing; name them with --column lon=HEADING and so on",
                  isDated, options.keepsDepths));
    return of(std::move(table), kind, options, warnings);
}

Result<TableColumns> TableColumns::of(Table table, TableKind kind, const TableOptions& options,
                                      Warnings& warnings) {
    TableColumns columns;
    columns.table_ = std::move(table);
    columns.dialect_ = &Dialect::of(columns.table_);
    columns.options_ = options;
    columns.number_ = options.readings->size();
    options.readings->push_back(
        {columns.table_.name(), columns.dialect_->name, describeColumns(columns.table_)});
    warnings += columns.table_.remarks();

    std::vector<ColumnChoice> choices;
    TILTH_TRY(SavedColumns saved, readSavedColumns());
    for (const std::string& text : saved[headingsOf(columns.all())])
        if (const Result<ColumnChoice> choice = ColumnChoice::parse(text);
            choice && std::ranges::count(options.choices, choice->role, &ColumnChoice::role) == 0) {
            choices.push_back(*choice);
            warnings.push_back(fmt::format("{}: as you saved for such files, it is read with --column '{}'",
                                           columns.table_.name(), text));
        }
    choices.insert(choices.end(), options.choices.begin(), options.choices.end());
    std::erase_if(choices, [&](const ColumnChoice& choice) {
        return !choice.role->isIn(kind) || (choice.role->needsDepths && !options.keepsDepths);
    });
    TILTH_CHECK(columns.assign(kind, choices).at(columns.table_.name()));
    return columns;
}

Result<> TableColumns::choose(const ColumnChoice& choice) {
    const std::optional<int> whole = columnNamed(all(), choice.column);
    const std::optional<int> index = whole ? whole : columnNamed(all(), withoutUnit(choice.column));
    if (!index && choice.role->name == "id" &&
        std::ranges::count(choice.role->kinds, TableKind::Readings) > 0 &&
        std::ranges::any_of(table_.headings(), namesDate)) {
        all().push_back(
            {.heading = choice.column, .role = choice.role, .isChosen = true}); // The name of the one sensor.
        return {};
    }
    if (!index)
        return options_.isForSeveral ? Result<>()
                                     : fail("--column {}: there is no such heading; it has {}", choice.text(),
                                            listOfHeadings());
    if (!takesSeveral(options_, *choice.role))
        drop(choice.role->name);
    Column& column = all()[*index];
    column.role = choice.role;
    column.isChosen = true;
    if (whole)
        return {};
    const std::optional<Unit> unit =
        parseUnit(choice.column.substr(choice.column.rfind(':') + 1), choice.role->dimension);
    if (const std::vector<Unit> known = unitsOf(choice.role->dimension); !unit)
        return fail("--column {}: {}", choice.text(),
                    known.empty() ? "this role has no unit"
                                  : fmt::format("the unit is not one of {}",
                                                fmt::join(known | std::views::transform(&Unit::name), ", ")));
    column.unit = *unit;
    column.basis = Column::Basis::Chosen;
    return {};
}

Result<> TableColumns::assign(TableKind kind, const std::vector<ColumnChoice>& choices) {
    std::vector<const ColumnRole*> refused;
    for (const ColumnChoice& choice : choices)
        if (choice.column.empty())
            refused.push_back(choice.role);
        else
            TILTH_CHECK(choose(choice));

    std::vector<std::pair<Meaning, int>> candidates;
    std::vector<std::string_view> dialectUnits(table_.columns());
    for (int index = 0; index < std::min<int>(table_.columns(), int(table_.headings().size())); ++index) {
        const Table::Cells under = table_.underlines(index);
        Meaning meaning = meaningOf(table_.headings()[index], kind, under.size() > 1 ? under[1] : "");
        for (const std::string_view entry : words(dialect_->columns))
            if (const auto parts = words(entry, "=:"); parts[0] == headingKey(table_.headings()[index])) {
                meaning = {parts.size() > 1 ? findRole(parts[1]) : nullptr, -1, parts.size() == 1};
                dialectUnits[index] = parts.size() > 2 ? parts[2] : "";
            }
        all()[index].isAside = meaning.isAside || meaning.role;
        // One with numbers, and a unit that suits the role, comes first.
        if (meaning.role && meaning.role->dimension != Dimension::None && all()[index].preview.empty())
            meaning.rank += 100;
        if (meaning.role && meaning.role->isIn(kind) &&
            (options_.keepsDepths || !meaning.role->needsDepths) &&
            std::ranges::count(refused, meaning.role) == 0)
            candidates.emplace_back(meaning, index);
    }
    std::ranges::stable_sort(candidates, {}, [](const auto& candidate) { return candidate.first.rank; });
    std::map<const ColumnRole*, int> bestRanks;
    for (const auto& [meaning, index] : candidates) {
        Column& column = all()[index];
        const auto other = find(meaning.role->name);
        // A blank one keeps its place among the depths.
        const bool isSibling =
            takesSeveral(options_, *meaning.role) &&
            bestRanks.try_emplace(meaning.role, meaning.rank % 100).first->second == meaning.rank % 100 &&
            other && !all()[*other].isChosen && (!column.preview.empty() || table_.isMissing(0, index));
        if (!column.role && (!other || isSibling))
            column.role = meaning.role;
    }
    Result<> first;
    for (int index = 0; index < table_.columns(); ++index)
        if (const Result<> found = findUnit(index, dialectUnits[index]); first)
            first = found;
    return first;
}

Result<> TableColumns::findUnit(int index, std::string_view ofDialect) const {
    Column& column = all()[index];
    const Dimension dimension = column.role ? column.role->dimension : Dimension::None;
    if (dimension == Dimension::None || column.basis == Column::Basis::Chosen)
        return {};
    column.unit = parseUnit(ofDialect, dimension).value_or(unitsOf(dimension).front());
    if (index >= std::ssize(table_.headings()))
        return {};
    const std::vector<std::string> statements = unitStatements(table_, index);
    std::optional<Unit> stated;
    for (const std::string& text : statements)
        stated = stated ? stated : parseUnit(text, dimension);
    if (stated = stated ? stated : unitAmongWords(table_.headings()[index], dimension); stated) {
        column.unit = *stated;
        column.basis = Column::Basis::Stated;
        return {};
    }
    // Brackets may also hold a height, a depth, a serial number or a statistic.
    const auto unknown = std::ranges::find_if(statements, [](const std::string& text) {
        return !text.empty() && !std::isdigit(static_cast<unsigned char>(text[0])) && text.size() < 16 &&
               text != "-" &&
               std::ranges::count(words("avg max min tot smp sum mean total"), lowerCase(text)) == 0;
    });
    if (unknown == statements.end() || !ofDialect.empty())
        return {};
    const std::vector<Unit> known = unitsOf(dimension);
    return fail("the unit of '{}', {}, is not one that Tilth knows; give {} with one of {}", column.heading,
                *unknown, flagFor(index, "UNIT"),
                fmt::join(known | std::views::transform(&Unit::name), ", "));
}

Result<TableColumns> TableColumns::piece(int index, DateOrder order) const {
    TableColumns part;
    TILTH_TRY(part.table_, table_.piece(index));
    part.dialect_ = dialect_;
    part.options_ = options_;
    part.options_.order = order;
    part.number_ = number_;
    return part;
}

Result<> TableColumns::give(int column, std::string_view role) const {
    all()[column].role = findRole(role);
    return findUnit(column, {});
}

std::optional<int> TableColumns::find(std::string_view role) const {
    const auto found = std::ranges::find(all(), findRole(role), &Column::role);
    return found == all().end() ? std::nullopt : std::optional(int(found - all().begin()));
}

void TableColumns::drop(std::string_view roles) const {
    for (const std::string_view role : words(roles))
        if (const auto column = find(role))
            all()[*column].role = nullptr;
}

Result<double> TableColumns::number(size_t row, int column) const {
    const std::string word = lowerCase(table_.text(row, column));
    if (table_.isMissing(row, column) || word == "m" || word == "inf" || word == "-inf")
        return double(NAN);
    TILTH_TRY(const double given, word == "t" || word == "trace" ? 0.0 : table_.number(row, column));
    // Each could be a real value in some unit: -99 in tenths of a degree, and 999.9 in W/m².
    const Unit& unit = all()[column].unit;
    const bool isTenths = unit.name.starts_with("0.1");
    const bool isFine = unit.scale < 0.1 && unit.offset == 0;
    const bool isCode = given == -999 || given == -999.9 || given == -9999 || given == -7999 ||
                        given == -6999 || given == 9999.9 ||
                        (!isTenths && (given == -99 || given == -99.9)) ||
                        (!isFine && (given == 9999 || given == 999.9));
    return isCode                                                                                ? double(NAN)
           : given == dialect_->trace && all()[column].role->dimension != Dimension::Temperature ? 0
                                                                                                 : given;
}

Result<double> TableColumns::degrees(size_t row, int column) const {
    Result<double> plain = table_.number(row, column);
    const std::optional<Angle> angle = plain ? std::nullopt : parseDegrees(table_.text(row, column));
    if (!angle)
        return plain;
    const Column& about = all()[column];
    if (angle->hemisphere &&
        (about.role->name == "lat") != (angle->hemisphere == 'N' || angle->hemisphere == 'S'))
        return fail("{}: {} '{}' names the wrong hemisphere, so the columns may be swapped",
                    table_.placeOf(row), about.heading, table_.text(row, column));
    return angle->degrees;
}

std::string TableColumns::flagFor(int column, std::string_view unit) const {
    return fmt::format("--column '{}={}:{}'", all()[column].role->name, all()[column].heading, unit);
}

std::string TableColumns::listOfHeadings() const {
    return someOf(headingsOf(all()), 40);
}

} // namespace tilth
