#pragma once

#include "sensors/RadioLinks.h"

namespace tilth {

struct MastChoice {
    std::vector<double> masts; ///< By site, with 0 for one that is not used.
    bool isProven = true;      ///< The search ran to its end.
};

/// The fewest sites that serve every sensor, and of those the least mast in all. `needs` has a row for each
/// site, with the lowest mast that each sensor needs there, or infinity. One that no site serves is passed
/// over.
MastChoice chooseMasts(const Grid<double>& needs);

/// Those masts, in half metres from 3 m up to each candidate's own.
Result<Grid<double>> mastsNeeded(const RadioGround& land, const std::vector<Gateway>& candidates,
                                 const Sites& sensors, double margin, bool rough, const Job& job);

} // namespace tilth
