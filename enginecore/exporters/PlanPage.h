#pragma once

#include "exporters/Export.h"

namespace tilth {

/// The printed plan: one HTML file that needs no other.
Result<> exportPlan(const Query& query, const ExportRequest& request, OutputSet& output,
                    ExportReport& report);

} // namespace tilth
