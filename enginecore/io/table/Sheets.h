#pragma once

#include "io/Files.h"

namespace tilth {

struct Sheet {
    std::string name;
    std::string text;
};

/// A text file as one sheet, a workbook's sheets with tabs between their cells, or an archive's text files
/// with the largest first.
Result<std::vector<Sheet>> readSheets(const Path& file);

/// By its extension, under any .gz.
bool isTableFile(const Path& file);

} // namespace tilth
