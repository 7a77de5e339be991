#include "io/table/SavedColumns.h"

#include "base/system/Installation.h"
#include "io/OutputSet.h"

#include <nlohmann/json.hpp>

namespace tilth {

namespace {

Path savedColumnsFile() {
    return userFolder() / "columns.json";
}

} // namespace

Result<SavedColumns> readSavedColumns() {
    if (std::error_code unreadable; !exists(savedColumnsFile(), unreadable))
        return SavedColumns();
    TILTH_TRY(const std::string text, readFile(savedColumnsFile()));
    try {
        return nlohmann::json::parse(text).get<SavedColumns>();
    } catch (const nlohmann::json::exception&) {
        return fail("{}: the saved choices of columns are damaged; mend or remove this file",
                    savedColumnsFile().string());
    }
}

Result<> writeSavedColumns(const SavedColumns& saved) {
    std::error_code reportedByWriting;
    create_directories(userFolder(), reportedByWriting);
    OutputSet output;
    TILTH_CHECK(output.add(savedColumnsFile(), nlohmann::json(saved).dump(
                                                   1, ' ', false, nlohmann::json::error_handler_t::replace)));
    TILTH_CHECK(output.commit());
    return {};
}

} // namespace tilth
