#include "base/Parameter.h"
#include "base/Text.h"
#include "io/table/TableDates.h"
#include "io/table/WeatherReader.h"

namespace tilth {

namespace {

/// An impossible value is a gap, unless there are many.
Result<> readInto(std::vector<Measurement>& all, double Measurement::* member, const TableColumns& columns,
                  int column, Range possible, Warnings& warnings) {
    const Table& table = columns.table();
    const Column& about = columns[column];
    std::vector<size_t> impossible;
    size_t good = 0;
    for (size_t row = 0; row < all.size(); ++row) {
        TILTH_TRY(const double given, columns.number(row, column));
        if (possible.contains(about.unit.of(given))) {
            all[row].*member = about.unit.of(given);
            ++good;
        } else if (!std::isnan(given)) {
            impossible.push_back(row);
        }
    }
    if (impossible.empty())
        return {};
    const std::string fault = fmt::format("{}: {} cannot be {} in {}", table.placeOf(impossible[0]),
                                          about.heading, table.text(impossible[0], column), about.unit.name);
    if (good == 0 || (impossible.size() > 1 && 4 * impossible.size() > good))
        return fail("{}, nor can {} more of its values; give its unit with {}", fault, impossible.size() - 1,
                    columns.flagFor(column, "UNIT"));
    warnings.push_back(
        fmt::format("{} on {}; {} left out for that", fault, formatDate(all[impossible[0]].date),
                    impossible.size() == 1 ? "it is" : fmt::format("{} values are", impossible.size())));
    return {};
}

} // namespace

std::string loggerName(const TableColumns& columns, const Path& file) {
    const Dialect& dialect = columns.dialect();
    const auto opening = std::ranges::find_if(columns.table().preamble(), [&](const Table::Cells& line) {
        return line[0].starts_with(dialect.opening);
    });
    if (dialect.nameCell < 0 || dialect.nameCell >= std::ssize(*opening))
        return asPlainText(file.stem().string());
    std::string_view name = (*opening)[dialect.nameCell];
    if (dialect.opening.ends_with(':'))
        name.remove_prefix(dialect.opening.size());
    return asPlainText(trim(name.substr(0, name.find('('))));
}

Result<std::vector<Measurement>> readMeasurements(const Path& file, const TableOptions& options,
                                                  Warnings& warnings) {
    TILTH_TRY(const TableColumns columns, TableColumns::read(file, TableKind::Readings, options, warnings));
    TILTH_TRY(const std::vector<TimeStamp> stamps, stampsIn(columns));
    const Table& table = columns.table();
    const auto moisture = columns.find("moisture");
    const auto temperature = columns.find("temperature");
    if (!moisture && !temperature)
        return fail("{}: it needs a column of moisture or temperature; name one with --column "
                    "moisture=HEADING. Its headings are {}",
                    table.name(), columns.listOfHeadings());
    if (!columns.find("id")) {
        columns.all().push_back({.heading = loggerName(columns, file), .role = findRole("id")});
        if (columns.dialect().nameCell < 0)
            warnings.push_back(fmt::format("{}: no column names the sensors, so all its rows are taken for "
                                           "{}; --column id=NAME gives another",
                                           table.name(), columns.all().back().heading));
    }
    for (const auto& column : {moisture, temperature})
        if (column && !columns[*column].isChosen &&
            std::ranges::count(table.headings(), columns[*column].role, [](const std::string& heading) {
                return meaningOf(heading, TableKind::Readings).role;
            }) > 1)
            warnings.push_back(fmt::format("{}: of its {} columns, {} is read as {}", table.name(),
                                           table.columns(), columns[*column].heading,
                                           columns[*column].role->name));

    const int name = *columns.find("id");
    std::vector<Measurement> all(table.rows());
    for (size_t row = 0; row < all.size(); ++row) {
        const std::string_view sensor =
            name < table.columns() ? table.text(row, name) : columns[name].heading;
        all[row] = {std::string(sensor.starts_with('\'') ? sensor.substr(1) : sensor), stamps[row].date, NAN,
                    NAN};
    }
    if (moisture) {
        // No soil is more water than not, so such values are percent.
        if (Column& about = columns[*moisture]; about.basis == Column::Basis::Assumed &&
                                                2 * std::ranges::count_if(about.preview, [](float value) {
                                                    return value > 1;
                                                }) > std::ssize(about.preview)) {
            about.unit = *parseUnit("%", Dimension::Moisture);
            warnings.push_back(fmt::format("{}: its moisture is taken as percent", table.name()));
        }
        TILTH_CHECK(readInto(all, &Measurement::moisture, columns, *moisture, {-0.1, 1}, warnings));
    }
    if (temperature)
        TILTH_CHECK(readInto(all, &Measurement::temperature, columns, *temperature,
                             {-60, columns[*temperature].basis == Column::Basis::Assumed ? 55.0 : 80.0},
                             warnings));
    return all;
}

} // namespace tilth
