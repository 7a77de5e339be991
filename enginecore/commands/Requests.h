#pragma once

#include "commands/Arguments.h"
#include "exporters/Export.h"
#include "importers/Import.h"

// From flags to requests. The editor's dialogs fill in the same flags, so both read every value alike.
namespace tilth {

Result<ImportRequest> importRequestFrom(const Arguments& arguments, const TableOptions& tables);
Result<ExportRequest> exportRequestFrom(const Arguments& arguments);

/// With the value of each flag that is named like one of its keys.
Result<Settings> settingsWithFlags(const Settings& settings, const Arguments& arguments);

/// Names each such flag that has no effect on these settings.
void warnOfIgnoredFlags(const Project& project, const Settings& settings, const Arguments& arguments,
                        Warnings& warnings);

} // namespace tilth
