#include "Pairs.h"

#include <fmt/format.h>

#include "PeakMemory.h"
#include "base/Parallel.h"
#include <cmath>
#include <map>
#include <memory>

namespace tilth::bench {
namespace {

/// Passes runs on to the usual reporter, and then prints the ratios to standard error.
class RatioReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override { return usual_->ReportContext(context); }

    /// Google Benchmark 1.8 renamed it.
    static bool hasFailed(const auto& run) {
        if constexpr (requires { run.skipped; })
            return bool(run.skipped);
        else
            return run.error_occurred;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        std::vector<Run> renamed = runs;
        for (Run& run : renamed) {
            run.run_name.time_type.clear();
            failed_ = failed_ || hasFailed(run);
            if (!hasFailed(run) && (run.run_type == Run::RT_Iteration || run.aggregate_name == "median"))
                milliseconds_[run.run_name.function_name] = run.GetAdjustedRealTime();
        }
        usual_->ReportRuns(renamed);
    }

    void Finalize() override {
        usual_->Finalize();
        for (const auto& [peer, time] : milliseconds_) {
            const std::string ours = peer.substr(0, peer.find('/')) + "/tilth";
            if (peer != ours && milliseconds_.contains(ours))
                fmt::print(stderr, "{} is {:.1f} times as fast as {}\n", ours, time / milliseconds_[ours],
                           peer);
        }
    }

    bool failed() const { return failed_; }

private:
    BenchmarkReporter* usual_ = benchmark::CreateDefaultDisplayReporter();
    std::map<std::string, double> milliseconds_;
    bool failed_ = false;
};

} // namespace

namespace {

bool addWithThreads(const std::string& name, int threads, void (*run)(benchmark::State&)) {
    benchmark::RegisterBenchmark(name.c_str(),
                                 [=](benchmark::State& state) {
                                     const PeakMemory memory;
                                     withThreads(threads, [&] { run(state); });
                                     state.counters["peak_MB"] = std::round(memory.megabytes());
                                 })
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
    return true;
}

} // namespace

bool add(const char* name, void (*run)(benchmark::State&)) {
    return addWithThreads(name, 0, run);
}

bool addOnOneThread(const std::string& group, void (*run)(benchmark::State&)) {
    return addWithThreads(group + "/tilth", 1, run) && addWithThreads(group + "-all-cores/tilth", 0, run);
}

} // namespace tilth::bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    tilth::bench::RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    return reporter.failed() ? 1 : 0;
}
