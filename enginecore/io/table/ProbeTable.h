#pragma once

#include "base/Job.h"
#include "base/Series.h"
#include "io/table/Columns.h"

#include <map>

namespace tilth {

struct KnownProbe {
    std::string name;
    std::vector<double> depths; ///< As planned, for a table that tells none.
};

/// For each of the known probes, in the file's order.
using ProbeSamples = std::vector<std::map<Gauge, std::vector<Sample>>>;

/// A long table, with columns for the sensor and the depth; or a wide one, with a column for each depth or
/// each sensor. Values are kept however unlikely they are. What is left out is said.
Result<ProbeSamples> readProbeTable(const Path& file, const std::vector<KnownProbe>& known,
                                    TableOptions options, const Job& job, Warnings& warnings);

} // namespace tilth
