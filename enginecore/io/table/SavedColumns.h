#pragma once

#include "base/Result.h"

#include <map>

namespace tilth {

/// Texts for --column, by the headings of the tables that they are for. They are kept in the user's folder.
using SavedColumns = std::map<std::vector<std::string>, std::vector<std::string>>;

Result<SavedColumns> readSavedColumns();
Result<> writeSavedColumns(const SavedColumns& saved);

} // namespace tilth
