#pragma once

#include "exporters/Export.h"

namespace tilth {

Result<> exportSensors(const Query& query, const ExportRequest& request, OutputSet& output,
                       ExportReport& report);
Result<> exportFields(const Query& query, const ExportRequest& request, OutputSet& output,
                      ExportReport& report);
Result<> exportZones(const Query& query, const ExportRequest& request, OutputSet& output,
                     ExportReport& report);
Result<> exportIsoxml(const Query& query, const ExportRequest& request, OutputSet& output,
                      ExportReport& report);

/// Fails unless the scene lies on the earth.
Result<std::string> describeOnEarth(const Project& project, std::string_view extension, std::string what);
Result<std::string> describeSensors(const Project& project, std::string_view extension);

} // namespace tilth
