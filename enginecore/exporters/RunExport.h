#pragma once

#include "exporters/Export.h"
#include "simulation/Recording.h"

namespace tilth {

/// Its name, or its path if another body has that name too.
std::string nameOfBody(const Project& project, Id id);

/// A row for each body at each instant that is added.
class RunTable {
public:
    RunTable(const Project& project, std::shared_ptr<const Cast> cast);

    void add(const Instant& instant);
    Result<> write(const Path& file) const;

private:
    std::shared_ptr<const Cast> cast_;
    std::vector<std::string> names_;
    std::string text_ = "time,name,x,y,z,vx,vy,vz,qx,qy,qz,qw,wx,wy,wz\n";
};

Result<> checkRunFile(const Path& file);
/// As such a table, or as the scene in a GLB with one animation.
Result<> exportRun(const Query& query, const Recording& recording, const Path& file, Warnings& warnings);

} // namespace tilth
