#pragma once

#include "exporters/Export.h"

namespace tilth {

/// The printed plan: one HTML file that needs no other.
Result<> exportPlan(const Query& query, const ExportRequest& request, OutputSet& output,
                    ExportReport& report);

/// The same as a PDF, with a page for each field and a code for each place.
Result<> exportPlanPdf(const Query& query, const ExportRequest& request, OutputSet& output,
                       ExportReport& report);

} // namespace tilth
