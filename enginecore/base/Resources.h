#pragma once

#include <map>
#include <string_view>

namespace tilth {

/// The text of each file under resources/, by its path there, such as "shaders/sky.frag".
const std::map<std::string_view, std::string_view>& resources();

} // namespace tilth
