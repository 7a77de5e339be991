#pragma once

#include "evaluation/ReadingProducts.h"
#include "exporters/Export.h"

namespace tilth {

/// Every raw reading with its flag, as a long table that can be imported again.
Result<> exportReadings(const Query& query, const ExportRequest& request, OutputSet& output,
                        ExportReport& report);

/// A row for each day and each of the mean, the fields' means and the probes.
std::string estimatesAsCsv(const DepthHistory& history, const std::vector<EstimatedDay>& days);

} // namespace tilth
