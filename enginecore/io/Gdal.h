#pragma once

#include "base/Job.h"
#include "io/Files.h"

#include <gdal_priv.h>
#include <ogr_spatialref.h>

// For this module's sources only.
namespace tilth {

/// Starts GDAL on first use, and collects its messages on this thread instead of letting it print them.
/// Closing a dataset can fail too, so it must outlive those that are opened under it.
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

private:
    std::string firstFailure_;
};

/// A GDALProgressFunc whose argument points to a Job.
int reportGdalProgress(double fraction, const char* message, void* job);

/// One of those that GdalScope registers.
GDALDriver& gdalDriver(const char* name);

/// An absolute path, which GDAL cannot take for an address or a driver's prefix.
std::string gdalName(const Path& file);

/// Empty if the dialect cannot express the system.
std::string wktIn(const char* dialect, const OGRSpatialReference& system);
/// Empty for none, and for a system that is not tied to the earth.
std::string wktOf(const OGRSpatialReference* system);
/// With "VRT" or "netCDF". They follow names that may be addresses, so GDAL cannot reach them by itself. Null
/// if it fails.
GDALDataset* openWithUnlisted(std::string_view driver, const std::string& name);

/// From the .prj file of the same name; empty if there is none, or if it belongs to another file.
std::string crsFromPrjBeside(const Path& file);

/// A file that only GDAL sees, for as long as this lives.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes = {}, std::string_view extension = {});
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile();

    const std::string& name() const { return name_; }
    std::string bytes() const;

private:
    std::string name_;
};

} // namespace tilth
