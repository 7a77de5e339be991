// Debian's build of the library cannot decode Draco meshes.
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_ENABLE_DRACO
#include <tiny_gltf.h>
