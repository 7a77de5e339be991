#include "base/PersistentMap.h"

#include "base/Id.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <set>

namespace tilth::test {

RC_GTEST_PROP(PersistentMap, AgreesWithStdMapAndLeavesOldVersionsAlone,
              (const std::vector<std::pair<std::uint8_t, bool>>& steps)) {
    using Map = PersistentMap<Id, int>;
    using Model = std::map<Id, int>;
    std::vector<std::pair<Map, Model>> versions(1);
    for (const auto& [number, adds] : steps) {
        auto [map, model] = versions.back();
        const Id key{number % 40U};
        const int value = int(versions.size()) * 100 + int(key);
        if (adds) {
            map.set(key, value);
            model[key] = value;
        } else {
            map.erase(key);
            model.erase(key);
        }
        versions.emplace_back(map, model);
    }

    const auto valuesOf = [](const Model& model) {
        std::set<int> values;
        for (const auto& [key, value] : model)
            values.insert(value);
        return values;
    };
    for (const auto& [map, model] : versions) {
        Model walked;
        map.forRange(Id::None, Id{100}, [&](Id key, int value) { walked[key] = value; });
        RC_ASSERT(walked == model);
        RC_ASSERT(map.size() == model.size());

        const Map atOnce = Map::ofSorted(
            model.size(), [&](size_t at) { return *std::next(model.begin(), std::ptrdiff_t(at)); });
        RC_ASSERT(atOnce.size() == model.size());
        Map::difference(map, atOnce,
                        [](const int*, const int*) { RC_FAIL("it differs when built at once"); });

        std::set<int> patched = valuesOf(model);
        Map::difference(map, versions.back().first, [&](const int* before, const int* after) {
            if (before)
                RC_ASSERT(patched.erase(*before) == 1U);
            if (after)
                patched.insert(*after);
        });
        RC_ASSERT(patched == valuesOf(versions.back().second));
    }
}

TEST(PersistentMap, ADifferenceLooksAtFewEntries) {
    struct Counting {
        int value;
        int* comparisons;
        bool operator!=(const Counting& other) const { return ++*comparisons > 0 && value != other.value; }
    };
    int comparisons = 0;
    PersistentMap<Id, Counting> before;
    for (std::uint64_t key = 0; key < 20'000; ++key)
        before.set(Id{key}, {0, &comparisons});
    auto after = before;
    after.set(Id{777}, {1, &comparisons});
    after.erase(Id{12'345});
    int differences = 0;
    decltype(before)::difference(before, after, [&](auto, auto) { ++differences; });
    EXPECT_EQ(differences, 2);
    EXPECT_LT(comparisons, 120);
}

} // namespace tilth::test
