#pragma once

#include "io/table/Columns.h"
#include "sensors/Radio.h"
#include "sensors/WeightMap.h"
#include "session/Session.h"

class QWidget;

namespace tilth {

enum class PlanFile { Sensors, Survey, GatewaySites, Exclusions, Layer, WeightMap, Canopy };

/// Brings a file that the planner can use into the scene, as one step. If sensors miss the terrain, it asks
/// for their coordinate system.
void importPlanFile(Session& session, PlanFile kind, const QString& file, QWidget* window,
                    const TableOptions& tables = {});
void chooseAndImportPlanFile(Session& session, PlanFile kind, const QString& folder, QWidget* window);

} // namespace tilth
