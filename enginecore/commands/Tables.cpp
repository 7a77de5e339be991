#include "commands/Tables.h"

#include "base/Text.h"
#include "importers/ReadingsImport.h"

#include <set>

namespace tilth {

Result<TableOptions> tableOptionsFrom(const Arguments& arguments) {
    TableOptions tables;
    for (const std::string& text : arguments.list("--column")) {
        TILTH_TRY(tables.choices.emplace_back(), ColumnChoice::parse(text).at("--column"));
    }
    TILTH_TRY(const auto order, arguments.choice("--date-order", {"dmy", "mdy"}));
    tables.order = !order ? DateOrder::Unknown : order == "dmy" ? DateOrder::DayFirst : DateOrder::MonthFirst;
    TILTH_TRY(tables.depths, parseDepths(arguments.text("--depths").value_or("")).at("--depths"));
    size_t files = 0;
    for (const char* flag :
         {"--weather", "--measured", "--dem", "--field", "--layer", "--sensors", "--readings"})
        files += arguments.list(flag).size();
    tables.isForSeveral = files > 1;
    return tables;
}

std::vector<Option> withTableOptions(std::vector<Option> options) {
    options.insert(options.end(),
                   {{"--column", "ROLE=HEADING[:UNIT]",
                     "What a table's column is, such as rain=PRCP:in; may be repeated", true},
                    {"--save-columns", "", "Keep those choices for later tables with the same headings"}});
    return options;
}

std::vector<Option> withReadingOptions(std::vector<Option> options) {
    options.insert(
        options.end(),
        {{"--depths", "M,M", "Of the readings' columns, from left to right, if the file does not tell"},
         {"--date-order", "dmy|mdy", "For dates such as 03/04/2021"}});
    return options;
}

Result<> reportTables(const TableOptions& tables, const Arguments& arguments, Outcome& outcome) {
    TILTH_CHECK(tables.checkAllUsed());
    std::string summary;
    std::set<std::string> told;
    for (const TableReading& reading : *tables.readings) {
        if (!told.insert(reading.file).second)
            continue;
        summary += fmt::format("Read {}{}\n", reading.file,
                               reading.source.empty() ? "" : fmt::format(", from {}", reading.source));
        if (!outcome.json.contains("unused"))
            outcome.json.update({{"columns", Json::array()}, {"unused", Json::array()}});
        std::vector<std::string> unused;
        for (const Column& column : reading.columns) {
            if (!column.role) {
                outcome.json["unused"].push_back(unused.emplace_back(column.heading));
                continue;
            }
            const bool isAssumed = !column.unit.name.empty() && column.basis == Column::Basis::Assumed;
            outcome.json["columns"].push_back({{"role", column.role->name},
                                               {"heading", column.heading},
                                               {"unit", column.unit.name},
                                               {"assumed", isAssumed},
                                               {"file", reading.file}});
            summary += fmt::format("  {:16}{}{}{}{}\n", column.role->name, column.heading,
                                   column.unit.name.empty() ? "" : ", in " + column.unit.name,
                                   isAssumed ? " (assumed)" : "",
                                   column.depth ? fmt::format(", at {:g} m", *column.depth) : "");
            if (column.depth)
                outcome.json["columns"].back()["depth_m"] = *column.depth;
        }
        if (!unused.empty())
            summary += fmt::format("  {:16}{}\n", "not used", someOf(unused, 40));
    }
    outcome.summary.insert(0, summary);
    if (!arguments.has("--save-columns"))
        return {};
    if (tables.readings->empty())
        return fail("--save-columns: no table was read");
    outcome.summary += tables.choices.empty() ? "Forgot any saved choices for these headings\n"
                                              : "Saved the choices for tables with these headings\n";
    return tables.save();
}

} // namespace tilth
