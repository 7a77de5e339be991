#pragma once

#include "session/Session.h"

#include <QMenu>

namespace tilth {

class ToolHost;

/// Adds the entries for layers, masks, tints, splines and scatter.
void fillTerrainMenu(QMenu& menu, Session& session, ToolHost& tools);

} // namespace tilth
