#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tilth {

/// An sRGB colour, laid out as image files and OpenGL expect.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    static constexpr Colour fromHex(std::uint32_t rgb, std::uint8_t opacity = 255) {
        return {std::uint8_t(rgb >> 16), std::uint8_t(rgb >> 8), std::uint8_t(rgb), opacity};
    }
    bool operator==(const Colour&) const = default;
};

/// "#rrggbb" or "#rgb"; the # is optional.
std::optional<Colour> parseColour(std::string_view text);
std::string formatColour(Colour colour);

/// Linear light, in which colours are mixed and lit.
glm::vec3 toLinear(Colour colour);
Colour fromLinear(glm::vec3 light);

} // namespace tilth
