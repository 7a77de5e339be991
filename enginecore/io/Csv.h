#pragma once

#include <string>
#include <string_view>

namespace tilth {

/// A cell for the user's own text: quoted if need be, and with an apostrophe in front if a spreadsheet would
/// take it for a formula.
std::string csvText(std::string_view text);

} // namespace tilth
