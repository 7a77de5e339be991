#include "base/Colour.h"

#include "base/Text.h"

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include <charconv>

namespace tilth {

std::optional<Colour> parseColour(std::string_view text) {
    std::string digits(trim(text));
    if (digits.starts_with('#'))
        digits.erase(0, 1);
    if (digits.size() == 3)
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    std::uint32_t rgb = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end)
        return std::nullopt;
    return Colour::fromHex(rgb);
}

std::string formatColour(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

glm::vec3 toLinear(Colour colour) {
    return glm::convertSRGBToLinear(glm::vec3(colour.red, colour.green, colour.blue) / 255.0f);
}

Colour fromLinear(glm::vec3 light) {
    const glm::vec3 encoded = glm::round(glm::convertLinearToSRGB(light) * 255.0f);
    return {std::uint8_t(encoded.r), std::uint8_t(encoded.g), std::uint8_t(encoded.b)};
}

} // namespace tilth
