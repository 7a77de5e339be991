#include "terrain/rivers/Softening.h"

namespace tilth {

Grid<float> softened(Grid<float> values, int passes) {
    Grid<float> other = values;
    const int last = values.columns() - 1;
    for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < values.rows(); ++y) {
            const bool isRim = y == 0 || y == values.rows() - 1;
            const float* north = &values(0, isRim ? y : y - 1);
            const float* south = &values(0, isRim ? y : y + 1);
            const float* own = &values(0, y);
            float* __restrict out = &other(0, y);
            for (int x = 0; x <= last; ++x)
                out[x] = own[x] + ((north[x] - own[x]) + (south[x] - own[x])) / 4;
        }
        values = other;
        for (int y = 0; y < values.rows(); ++y) {
            const float* own = &other(0, y);
            float* __restrict out = &values(0, y);
            for (int x = 1; x < last; ++x)
                out[x] = own[x] + ((own[x - 1] - own[x]) + (own[x + 1] - own[x])) / 4;
        }
    }
    return values;
}

} // namespace tilth
