#pragma once

#include "io/table/Units.h"

#include <algorithm>
#include <span>

namespace tilth {

// What headings mean, wherever they come from.

enum class TableKind { Weather, Readings, Points };

/// What a column can be to Tilth.
struct ColumnRole {
    std::string_view name;
    std::string_view label;
    std::vector<TableKind> kinds;
    Dimension dimension = Dimension::None;

    bool needsDepths = false; ///< Only a reader that keeps depths apart has a use for it.

    bool isIn(TableKind kind) const { return std::ranges::count(kinds, kind) > 0; }
};
std::span<const ColumnRole> roles();
/// Null if there is none of that name.
const ColumnRole* findRole(std::string_view name);

struct Meaning {
    const ColumnRole* role = nullptr;
    int rank = 0;         ///< Of two columns for one role, the lower is taken.
    bool isAside = false; ///< It has no role, and is known to be of no use: a flag, a gust, a battery.
};
/// `statistic` is what a logger writes under the heading, such as Max.
Meaning meaningOf(std::string_view heading, TableKind kind, std::string_view statistic = {});

bool namesDate(std::string_view heading);
bool namesPlace(std::string_view heading);

/// Its lower-case letters and digits, up to any bracket.
std::string headingKey(std::string_view heading);
/// The metres in a heading such as wind_speed_10m.
std::optional<double> heightIn(std::string_view heading);

/// The metres in a heading such as VWC_30cm, or the middle of 0-10 cm.
std::optional<double> depthIn(std::string_view heading);

} // namespace tilth
