#pragma once

#include "files/SceneFiles.h"

namespace tilth {

/// Asks for a file and a format, and exports in the background.
void chooseAndExport(Session& session, BackgroundTask& task, const SceneFiles& files, QWidget* window);

} // namespace tilth
