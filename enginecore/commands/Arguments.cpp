#include "commands/Arguments.h"

#include "base/Text.h"

#include <algorithm>

namespace tilth {

std::vector<std::string> Arguments::list(std::string_view option) const {
    const auto found = values_.find(option);
    return found == values_.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Arguments::text(std::string_view option) const {
    const std::vector<std::string> values = list(option);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

Result<std::optional<double>> Arguments::number(std::string_view option) const {
    if (!has(option))
        return std::optional<double>();
    if (const auto parsed = parseNumber(*text(option)))
        return parsed;
    return fail("{}: '{}' is not a number", option, *text(option));
}

Result<std::optional<glm::ivec2>> Arguments::pair(std::string_view option, char separator) const {
    if (!has(option))
        return std::optional<glm::ivec2>();
    const std::string given = lowerCase(*text(option));
    const auto pieces = split(given, separator);
    const auto isWhole = [](std::string_view piece) {
        const auto number = parseNumber(piece);
        return number && *number == std::floor(*number);
    };
    if (pieces.size() > 2 || (pieces.size() == 1 && separator == ',') ||
        !std::ranges::all_of(pieces, isWhole))
        return fail("{}: '{}' is not two whole numbers, such as 4{}3", option, given, separator);
    // The clamp keeps absurd numbers representable, so that the limit they break can be named.
    return std::optional(glm::ivec2(
        glm::clamp(glm::dvec2(*parseNumber(pieces.front()), *parseNumber(pieces.back())), -2e9, 2e9)));
}

Result<std::optional<Range>> Arguments::range(std::string_view option) const {
    if (!has(option))
        return std::optional<Range>();
    const std::string given = *text(option);
    const auto pieces = split(given, ':');
    const auto low = parseNumber(pieces.front());
    const auto high = parseNumber(pieces.back());
    if (pieces.size() != 2 || !low || !high || *low >= *high)
        return fail("{}: '{}' is not MIN:MAX with MIN below MAX, such as 0:250", option, given);
    return std::optional(Range{*low, *high});
}

Result<std::optional<std::string>> Arguments::choice(std::string_view option,
                                                     const std::vector<std::string_view>& choices) const {
    if (has(option) && std::ranges::count(choices, *text(option)) == 0)
        return fail("{}: '{}' is not one of {}", option, *text(option), fmt::join(choices, ", "));
    return text(option);
}

} // namespace tilth
