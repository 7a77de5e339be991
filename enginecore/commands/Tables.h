#pragma once

#include "commands/Command.h"
#include "io/table/Columns.h"

namespace tilth {

// What all commands that read tables share.

Result<TableOptions> tableOptionsFrom(const Arguments& arguments);
std::vector<Option> withTableOptions(std::vector<Option> options);

/// With those for readings of probes too.
std::vector<Option> withReadingOptions(std::vector<Option> options);

/// Says what was understood of each table, and saves the choices if that was asked for.
Result<> reportTables(const TableOptions& tables, const Arguments& arguments, Outcome& outcome);

} // namespace tilth
