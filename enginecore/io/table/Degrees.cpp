#include "io/table/Degrees.h"

#include "base/Text.h"

namespace tilth {

std::optional<Angle> parseDegrees(std::string_view text) {
    std::string plain(trim(text));
    Angle angle;
    if (plain.empty() || plain.size() > 60)
        return std::nullopt;
    for (char* end : {&plain.back(), &plain.front()})
        if (const auto letter = char(std::toupper(static_cast<unsigned char>(*end)));
            !angle.hemisphere && std::string_view("NSEW").find(letter) != std::string_view::npos) {
            angle.hemisphere = letter;
            *end = ' ';
        }
    for (const std::string_view sign : {"°", "º", "˚", "′", "″", "’", "”", "´", "deg"})
        for (size_t at = 0; (at = plain.find(sign)) != std::string::npos;)
            std::fill_n(plain.begin() + std::ptrdiff_t(at), sign.size(), ' ');
    std::ranges::replace(plain, ',', '.');
    const auto parts = words(plain, " '\":");
    if (parts.empty() || parts.size() > 3)
        return std::nullopt;
    for (size_t index = 0; index < parts.size(); ++index) {
        const auto number = parseNumber(parts[index]);
        const bool isLast = index + 1 == parts.size();
        if (!number || (!isLast && parts[index].find('.') != std::string_view::npos) ||
            (index > 0 && (*number < 0 || *number >= 60)))
            return std::nullopt;
        angle.degrees += std::abs(*number) / std::pow(60, index);
    }
    const bool isNegative = parts[0].starts_with('-');
    if (angle.degrees > 360 || (isNegative && (angle.hemisphere == 'N' || angle.hemisphere == 'E')))
        return std::nullopt;
    angle.degrees *= isNegative || angle.hemisphere == 'S' || angle.hemisphere == 'W' ? -1 : 1;
    return angle;
}

std::optional<Point> parseLonLat(std::string_view text) {
    const bool isWkt = lowerCase(text.substr(0, 5)) == "point";
    const auto inner = words(text.substr(isWkt ? 5 : 0), "()[]");
    if (text.size() > 120 || inner.empty())
        return std::nullopt;
    text = trim(inner.back());
    // It must fall into two angles in just one way.
    std::optional<Point> found;
    const std::string_view separators =
        text.find(';') != std::string_view::npos                                          ? ";"
        : text.find(", ") != std::string_view::npos || std::ranges::count(text, ',') == 1 ? ","
                                                                                          : " /";
    for (size_t at = 0; (at = text.find_first_of(separators, at + 1)) != std::string_view::npos;) {
        const auto first = parseDegrees(text.substr(0, at));
        const auto second = parseDegrees(text.substr(at + 1));
        if (!first || !second || bool(first->hemisphere) != bool(second->hemisphere) ||
            (!first->hemisphere && text.find_first_of(".'") == std::string_view::npos))
            continue;
        const auto isLongitude = [](const Angle& angle) {
            return angle.hemisphere == 'E' || angle.hemisphere == 'W';
        };
        const Point place = isWkt || isLongitude(*first) ? Point(first->degrees, second->degrees)
                                                         : Point(second->degrees, first->degrees);
        if ((first->hemisphere && isLongitude(*first) == isLongitude(*second)) || (found && *found != place))
            return std::nullopt;
        found = place;
    }
    return found;
}

} // namespace tilth
