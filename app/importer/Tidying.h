#pragma once

#include "io/AssetPipe.h"
#include "io/Files.h"

namespace tilth {

// What every reader's model needs before it can be drawn and exported.

/// What to take from a model's coordinates, if they are a map's: floats could not tell its vertices apart. It
/// is whole metres, and 0 for a model near its origin.
glm::dvec3 mapOffsetOf(glm::dvec3 least, glm::dvec3 most);
std::string mapOffsetWarning(const Path& file, glm::dvec3 offset);

/// Moves the vertices of an OBJ or a text STL by their map offset, and gives it.
glm::dvec3 removeMapOffset(std::string& text);

/// Makes each vertex's weights add up to 1, over bones that are named once. Warns of coordinates that floats
/// have spoilt.
void tidy(const Path& file, ImportedFile& imported);

} // namespace tilth
