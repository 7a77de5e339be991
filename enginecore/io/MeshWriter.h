#pragma once

#include "base/Mesh.h"
#include "base/Result.h"

// Each gives the bytes of a file.
namespace tilth {

/// Y up. It names `materialFile`, whose text is objMaterial's.
std::string encodeObj(const Mesh& mesh, std::string_view name, std::string_view materialFile);
std::string objMaterial(std::string_view name, std::string_view textureFile);

/// How Tilth's own STL files begin, by which it knows their axes again.
constexpr std::string_view stlHeader = "Tilth terrain; metres; Z up";
/// Binary, and turned so that Z is up and Y is north, as slicers expect.
std::string encodeStl(const Mesh& mesh);

} // namespace tilth
