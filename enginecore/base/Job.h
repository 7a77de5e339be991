#pragma once

#include "base/Result.h"

#include <functional>
#include <stop_token>

namespace tilth {

/// How long work learns that it should stop, and tells how far it is. Safe to use from many threads.
class Job {
public:
    /// Gets a fraction from 0 to 1, on any thread.
    using ProgressSink = std::function<void(double)>;

    Job() = default;
    explicit Job(std::stop_token stop, ProgressSink sink = {})
        : stop_(std::move(stop)), sink_(std::move(sink)) {}

    bool stopped() const { return stop_.stop_requested(); }

    /// The cancellation error, once a stop was asked for.
    Result<> proceed() const { return stopped() ? Result<>(Error{"cancelled", true}) : Result<>(); }

    void report(double fraction) const {
        if (sink_)
            sink_(start_ + fraction * span_);
    }

    /// A job whose whole progress is the given stretch of this one's.
    Job part(double from, double to) const {
        Job job = *this;
        job.start_ = start_ + from * span_;
        job.span_ = (to - from) * span_;
        return job;
    }

    /// A job that stops with this one, and reports nothing.
    Job silent() const { return Job(stop_); }

private:
    std::stop_token stop_;
    ProgressSink sink_;
    double start_ = 0;
    double span_ = 1;
};

} // namespace tilth
