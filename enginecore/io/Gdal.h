#pragma once

#include "base/Job.h"

#include <gdal_priv.h>

// For this module's sources only.
namespace tilth {

/// Starts GDAL on first use, and collects its messages on this thread instead of letting it print them.
class GdalScope {
public:
    GdalScope();
    GdalScope(const GdalScope&) = delete;
    GdalScope& operator=(const GdalScope&) = delete;
    ~GdalScope();

    bool failed() const { return !firstFailure_.empty(); }
    /// The first failure that GDAL reported, which is the nearest to the cause.
    Error failure(std::string_view otherwise = "GDAL gave no reason") const {
        return {failed() ? firstFailure_ : std::string(otherwise)};
    }
    void forget() { firstFailure_.clear(); }

private:
    std::string firstFailure_;
};

/// A GDALProgressFunc whose argument points to a Job.
int reportGdalProgress(double fraction, const char* message, void* job);

GDALDriver& gdalDriver(const char* name);

} // namespace tilth
