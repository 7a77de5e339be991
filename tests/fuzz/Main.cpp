// TILTH_FUZZ names the target: one of the folders in corpus/.
#include "fuzz/Targets.h"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
    static const char* target = std::getenv("TILTH_FUZZ");
    tilth::test::fuzz::run(target ? target : "scene", {reinterpret_cast<const char*>(data), size});
    return 0;
}
