#include "importers/Import.h"

#include <nlohmann/json.hpp>

namespace tilth {

ElevationRequest withNumbersFile(ElevationRequest request) {
    const Result<std::string> text = readFile(numbersFileFor(request.file), 1 << 16);
    const auto numbers = nlohmann::json::parse(text ? *text : "", nullptr, false);
    const auto isNumber = [&](const char* key) { return numbers.contains(key) && numbers[key].is_number(); };
    if (!std::ranges::all_of(std::array{"columns", "rows", "width_m", "depth_m", "min_m", "max_m"},
                             isNumber) ||
        numbers.contains("tiles"))
        return request;

    const glm::ivec2 size(numbers["columns"], numbers["rows"]);
    const glm::dvec2 cell = glm::dvec2(numbers["width_m"], numbers["depth_m"]) / glm::dvec2(size - 1);
    const std::string extension = extensionOf(request.file);
    if (!request.range && extension != ".exr" && extension != ".r32")
        request.range = Range{numbers["min_m"], numbers["max_m"]};
    if (!request.cell && std::abs(cell.x / cell.y - 1) < 1e-6)
        request.cell = cell.x;
    request.raw.size = request.raw.size.value_or(size);
    request.southFirst =
        request.southFirst.value_or(numbers.contains("first_row") && numbers["first_row"] == "south");
    return request;
}

} // namespace tilth
