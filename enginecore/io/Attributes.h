#pragma once

#include <nlohmann/json.hpp>

namespace tilth {

/// Texts, numbers and nulls by name, in their file's order.
using Attributes = nlohmann::ordered_json;

/// Anything but an object gives an empty one.
inline Attributes parseAttributes(std::string_view text) {
    Attributes parsed = Attributes::parse(text, nullptr, false);
    return parsed.is_object() ? parsed : Attributes::object();
}

/// On one line, and empty if there are none.
inline std::string formatAttributes(const Attributes& attributes) {
    return attributes.empty() ? "" : attributes.dump(-1, ' ', true, Attributes::error_handler_t::replace);
}

inline std::string attributeText(const Attributes& value) {
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

} // namespace tilth
