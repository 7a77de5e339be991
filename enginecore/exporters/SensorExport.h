#pragma once

#include "exporters/Export.h"
#include "io/Features.h"

namespace tilth {

// As they are exported. In a scene that lies nowhere on the earth, they are in metres east and north.
Result<std::vector<Feature>> fieldFeatures(const Query& query);
Result<std::vector<Feature>> zoneFeatures(const Query& query);
/// The sensors, and then the gateways.
Result<std::vector<Feature>> stationFeatures(const Query& query);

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
