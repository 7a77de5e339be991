#pragma once

#include "sensors/WeightMap.h"

namespace tilth {

/// A map of the farm, such as yield, conductivity or soil units.
struct MapLayer {
    WeightMap values;
    std::string unit;
    std::string classes; ///< Their names, with semicolons between; a value is then the place of one, from 0.
    std::string origin;

    static const Kind& kind();
    Result<> check() const { return values.check(); }

    std::vector<std::string> classNames() const;
    /// NaN where nothing is known.
    double valueAt(Point point) const;
    /// Such as "8.31 t/ha", or a class's name. Empty where nothing is known.
    std::string textAt(Point point) const;
    /// That holds all but 1% at each end.
    Range usualRange() const;
    /// The share of its known samples in each of so many equal steps of that range, or in each class.
    std::vector<double> histogram(int steps) const;
};

/// Anything that can be asked for its value at a place, and gives NaN where it has none.
struct Covariate {
    std::string name;
    std::function<double(Point)> valueAt;
    std::vector<std::string> classes;
};

} // namespace tilth
