#include "commands/FarmReports.h"
#include "operations/Zones.h"

namespace tilth {

namespace {

Result<Outcome> runZones(const Invocation& call) {
    ZoneRequest request{call.arguments.text("--layers").value_or("")};
    TILTH_TRY(const auto count, call.arguments.number("--count"));
    TILTH_TRY(const auto least, call.arguments.number("--min-area"));
    if (count && (*count < 2 || *count > 9 || *count != std::floor(*count)))
        return fail("--count: it is a whole number from 2 to 9");
    if (least && *least < 0)
        return fail("--min-area: it cannot be below 0");
    request.count = int(count.value_or(request.count));
    request.leastHectares = least.value_or(request.leastHectares);
    TILTH_TRY(const Zoned zoned, withZones(call.query, request, call.warnings));
    Outcome outcome{zoned.project, {{"min_area_ha", request.leastHectares}}};
    reportZones(zoned.project, outcome);
    outcome.summary += fmt::format("No patch is under {:g} ha. The number of zones that suits the layers has "
                                   "the lowest indices:\nZones  Fuzziness  Entropy\n",
                                   request.leastHectares);
    for (const ZoneIndex& index : zoned.indices) {
        outcome.json["indices"].push_back(
            {{"count", index.count}, {"fpi", index.fuzziness}, {"nce", index.entropy}});
        outcome.summary +=
            fmt::format("{:5} {:10.3f} {:8.3f}\n", index.count, index.fuzziness, index.entropy);
    }
    return outcome;
}

} // namespace

Command zonesCommand() {
    return {"zones",
            "Divide each field into zones that are alike",
            "tilth zones farm.xml --layers yield,wetness --count 3",
            SceneUse::Changes,
            {{"--layers", "NAME,NAME",
              "Map layers, or elevation, slope and wetness; all map layers, or else those three, by default"},
             {"--count", "K", "How many in each field; 3 by default"},
             {"--min-area", "HA", "The smallest patch; 0.25 by default"}},
            runZones};
}

} // namespace tilth
