#include "base/Text.h"
#include "commands/Command.h"
#include "evaluation/GroundProducts.h"
#include "terrain/Profile.h"

namespace tilth {
namespace {

Result<Point> pointFrom(const Arguments& arguments, std::string_view option) {
    const std::string text = *arguments.text(option);
    const auto pieces = split(text, ',');
    const auto east = parseNumber(pieces.front());
    const auto north = parseNumber(pieces.back());
    if (pieces.size() != 2 || !east || !north || std::abs(*east) + std::abs(*north) > 1e9)
        return fail("{}: '{}' is not EAST,NORTH in metres from the terrain's centre", option, text);
    return Point(*east, *north);
}

Result<Outcome> runProfile(const Invocation& call) {
    TILTH_TRY(const Point from, pointFrom(call.arguments, "--from"));
    TILTH_TRY(const Point to, pointFrom(call.arguments, "--to"));
    TILTH_CHECK(call.query.needTerrain());
    TILTH_TRY(const SharedGround ground, groundOf(call.query));
    const Profile profile = Profile::between(*ground, from, to);
    Outcome outcome{.json = {{"distance_m", profile.mapLength},
                             {"surface_m", profile.surfaceLength},
                             {"climb_m", profile.climb},
                             {"descent_m", profile.descent}},
                    .summary = fmt::format(
                        "{:.2f} m on the map, {:.2f} m over the ground, {:.2f} m up and {:.2f} m down\n",
                        profile.mapLength, profile.surfaceLength, profile.climb, profile.descent)};
    for (const auto& [distance, height] : profile.stations)
        outcome.json["profile"].push_back({distance, height}); // NaN is written as null.
    if (std::ranges::any_of(profile.stations,
                            [](const Profile::Station& station) { return std::isnan(station.height); }))
        call.warnings.emplace_back("part of the line has no ground under it, and counts only on the map");
    return outcome;
}

} // namespace

Command profileCommand() {
    return {
        "profile",
        "Measure the ground along a line",
        "tilth profile island.xml --from -400,0 --to 400,100",
        SceneUse::Reads,
        {{"--from", "EAST,NORTH", "Metres from the terrain's centre"}, {"--to", "EAST,NORTH", "Likewise"}},
        runProfile,
        [](const Arguments& arguments) {
            return arguments.has("--from") && arguments.has("--to") ? Result<>()
                                                                    : fail("profile needs --from and --to");
        }};
}

} // namespace tilth
