#include "io/Csv.h"

namespace tilth {

std::string csvText(std::string_view text) {
    std::string cell = text.find_first_of("=+-@") == 0 ? "'" : "";
    for (const char c : text)
        cell.append(c == '"' ? 2 : 1, c);
    return text.find_first_of(",;\"\t\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

} // namespace tilth
