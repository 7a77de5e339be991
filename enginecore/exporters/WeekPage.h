#pragma once

#include "evaluation/ReadingProducts.h"
#include "exporters/Export.h"
#include "exporters/PlanContent.h"

namespace tilth {

/// When to irrigate each field, and how much.
PlanTable adviceTable(const Forecast& forecast, Measures measures);
/// Such as "stuck at 30, 60 cm since 2021-07-03".
std::string describeVisit(const Visit& visit, Measures measures);

/// The seven days up to the latest reading, on one page.
Result<> exportWeek(const Query& query, const ExportRequest& request, OutputSet& output,
                    ExportReport& report);

} // namespace tilth
