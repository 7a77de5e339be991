#pragma once

#include "base/Date.h"
#include "io/table/Table.h"
#include <cmath>

namespace tilth {

/// The units of a source that lets its user choose, and does not write down what was chosen.
struct UnitSystem {
    std::string_view temperature;
    std::string_view rain;
    std::string_view wind;
    int temperatureDecimals = 9; ///< That it writes.
    int rainDecimals = 9;
};

/// What one source's files mean beyond what their headings say.
struct Dialect {
    std::string_view name;
    std::string_view headings; ///< That it always has, as headingKey() gives them.
    std::string_view opening;  ///< How its first line begins.
    /// Each as KEY=ROLE or KEY=ROLE:UNIT, and with no role for one that must not be used.
    std::string_view columns;
    std::vector<UnitSystem> systems;
    double windHeight = 0; ///< Metres; 0 if it varies.
    DateOrder order = DateOrder::Unknown;
    bool stampsClose = false;           ///< A row's time is the end of what it sums up.
    bool radiationIsOfDaylight = false; ///< It is the mean over the hours of light.
    double trace = NAN;                 ///< Stands for too little rain or sunshine to measure.
    int nameCell = -1;                  ///< The cell of its first line that names the logger.

    /// An empty one for a table that is of no known source.
    static const Dialect& of(const Table& table);
};

} // namespace tilth
