#include "ProgressBar.h"
#include "base/system/Process.h"
#include "commands/CommandLine.h"

#include <iostream>

int main(int argc, char** argv) {
    tilth::outliveFileSizeLimit();
    tilth::ProgressBar bar;
    const tilth::Job job(tilth::stopOnInterrupt(), [&](double fraction) { bar.show(fraction); });
    return tilth::runCommandLine({argv + 1, argv + argc}, {std::cout, std::cerr, [&] { bar.clear(); }}, job);
}
