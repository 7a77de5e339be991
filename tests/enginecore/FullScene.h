#pragma once

#include "project/Project.h"
#include "support/Scratch.h"

namespace tilth::test {

/// Runs a console line that must succeed, and gives the project as it leaves it.
Project afterLine(const Project& project, const std::string& line);

/// A small scene on the earth with a node of every kind, each of which shows or acts. The seed moves its
/// numbers. It writes the files that it imports into the folder: dem.tif, photo.tif, weather.csv and others.
Project fullScene(const Scratch& folder, int seed = 1);

} // namespace tilth::test
