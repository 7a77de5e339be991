#pragma once

#include <malloc.h>

#include <fstream>
#include <string>

namespace tilth::bench {

/// Linux keeps one high-water mark of resident memory per process, and lets it be reset.
class PeakMemory {
public:
    PeakMemory() {
        malloc_trim(0); // What earlier benchmarks freed would count too.
        std::ofstream("/proc/self/clear_refs") << 5;
    }

    double megabytes() const {
        std::ifstream status("/proc/self/status");
        std::string word;
        while (status >> word && word != "VmHWM:") {
        }
        double kibibytes = 0;
        status >> kibibytes;
        return kibibytes * 1024 / 1e6;
    }
};

} // namespace tilth::bench
