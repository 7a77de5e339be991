#include "operations/Budget.h"

#include "base/Text.h"
#include "sensors/FewProbes.h"

#include <numeric>

namespace tilth {

Result<std::vector<int>> shareBudget(const Farm& farm, const SensorPlan& plan, const Sites& kept) {
    const std::vector<Farm::Plot>& fields = farm.fields();
    std::vector<int> counts(fields.size());
    int outside = 0;
    for (const Point site : kept) {
        const Farm::Plot* field = farm.fieldAt(site);
        ++(field ? counts[field - fields.data()] : outside);
    }
    std::vector<double> weights;
    for (size_t index = 0; index < fields.size(); ++index) {
        const int own = fields[index].node->as<Field>()->sensors;
        counts[index] = std::max(counts[index], own >= 0 ? own : plan.leastPerField);
        weights.push_back(own >= 0 ? 0 : fields[index].area.area());
    }
    int spare = plan.count - outside - std::reduce(counts.begin(), counts.end());
    if (spare < 0)
        return fail("a budget of {} is too small for {} fields: with at least {} in each{}, they need {}. "
                    "Raise --count, or give --least-per-field 0",
                    counted(plan.count, "sensor"), fields.size(), plan.leastPerField,
                    kept.empty() && std::ranges::min(weights) > 0 ? ""
                                                                  : ", and what is kept or set for a field",
                    plan.count - spare);
    if (spare > 0 && std::ranges::max(weights) == 0)
        return fail("every field has its own number of sensors, and those come to {}, not {}",
                    plan.count - spare, plan.count);
    // A second sensor in one zone is worth less than a first in another.
    for (; plan.layout == Layout::Zones && spare > 0; --spare) {
        std::vector<double> lacking = weights;
        for (size_t index = 0; index < fields.size(); ++index)
            lacking[index] *= double(counts[index] < std::ssize(fields[index].zones));
        shareOut(counts, std::ranges::max(lacking) > 0 ? lacking : weights, 1);
    }
    shareOut(counts, weights, spare);
    return counts;
}

} // namespace tilth
