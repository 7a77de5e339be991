#include "scene/SurfaceShader.h"

#include "base/Text.h"
#include <algorithm>

namespace tilth {

std::vector<ShaderUniform> ShaderUniform::allIn(const std::string& source) {
    std::vector<ShaderUniform> uniforms;
    for (const std::string_view line : words(source, "\r\n")) {
        const size_t comment = std::min(line.find("//"), line.size());
        std::vector<std::string_view> parts = words(line.substr(0, comment), " \t=(),;");
        if (parts.size() < 4 || parts[0] != "uniform" || (parts[1] != "float" && parts[1] != "vec3"))
            continue;
        ShaderUniform uniform{std::string(parts[2]), parts[1] == "vec3"};
        const size_t first = std::min<size_t>(uniform.isColour ? 4 : 3, parts.size() - 1);
        for (int axis = 0; axis < 3; ++axis)
            uniform.value[axis] = parseNumber(parts[std::min(first + axis, parts.size() - 1)]).value_or(NAN);
        parts = words(line.substr(comment), " \t/");
        uniform.slider = {std::min(2 * uniform.value.x, 0.0), std::max(2 * uniform.value.x, 1.0)};
        if (parts.size() >= 2 && parseNumber(parts[0]).value_or(NAN) < parseNumber(parts[1]).value_or(NAN))
            uniform.slider = {*parseNumber(parts[0]), *parseNumber(parts[1])};
        if (!glm::any(glm::isnan(uniform.value)))
            uniforms.push_back(std::move(uniform));
    }
    return uniforms;
}

Result<> ShaderUniform::assign(std::vector<ShaderUniform>& uniforms, std::string_view values) {
    Result<> outcome;
    for (const std::string_view word : words(values)) {
        const auto uniform =
            std::ranges::find(uniforms, word.substr(0, word.find('=')), &ShaderUniform::name);
        const std::string_view text = word.substr(word.find('=') + 1);
        if (uniform == uniforms.end())
            outcome = fail("'{:.40}' names no uniform of the shader's that has a first value", word);
        else if (uniform->isColour ? !parseColour(text) : !parseNumber(text))
            outcome =
                fail("'{:.40}' is not {}", word, uniform->isColour ? "a colour such as #4a7c3a" : "a number");
        else
            uniform->value =
                uniform->isColour ? glm::dvec3(toLinear(*parseColour(text))) : glm::dvec3(*parseNumber(text));
    }
    return outcome;
}

} // namespace tilth
