#pragma once

#include "exporters/Export.h"

namespace tilth {

Result<> exportSensors(const Query& query, const ExportRequest& request, OutputSet& output,
                       ExportReport& report);
Result<std::string> describeSensors(const Project& project, std::string_view extension);

} // namespace tilth
