#include "base/Text.h"
#include "enginecore/GeoFixtures.h"
#include "sensors/RadioLinks.h"

namespace tilth::test {

TEST(Propagation, FlatLandLosesWhatP1812AndTwoRaysSay) {
    const RadioGround land{{}, groundFrom(Grid<float>(801, 3), 10)};
    for (const auto& [metres, loss] :
         {std::pair{1000.0, 109.1}, {2000, 120.9}, {5000, 137.5}, {8000, 147.1}}) {
        const Link link = land.link(std::vector{Gateway{-4000, 0, 3}}, {metres - 4000, 0});
        EXPECT_NEAR(link.pathLoss, loss, 0.1) << metres;
        EXPECT_NEAR(link.pathLoss, 40 * std::log10(metres) - 20 * std::log10(3 * 1), 2) << metres;
    }
}

TEST(Propagation, AirtimeMatchesTheUsualTables) {
    EXPECT_NEAR(airtimeSeconds(7, 11), 0.0617, 1e-4);
    EXPECT_NEAR(airtimeSeconds(10, 11), 0.3707, 1e-4);
    EXPECT_NEAR(airtimeSeconds(12, 51), 2.7935, 1e-4);
    // The payloads that the regional parameters allow within 400 ms.
    for (const auto& [factor, most] : {std::pair{10, 11}, {9, 53}, {8, 125}})
        EXPECT_TRUE(airtimeSeconds(factor, most) <= 0.4 && airtimeSeconds(factor, most + 1) > 0.4) << factor;
}

TEST(Propagation, ThePlanOfAPlaceIsSuggested) {
    for (const auto& [place, name] : {std::pair{Point(-117, 46.8), "US915"},
                                      {{5, 52}, "EU868"},
                                      {{-46, -12}, "AU915"},
                                      {{147, -35}, "AU915"},
                                      {{78, 21}, "IN865"},
                                      {{101, 15}, "AS923"},
                                      {{141, 43}, "AS923"}})
        EXPECT_EQ(planUsualAt(place)->name, name);
    EXPECT_EQ(planUsualAt({114, 34}), nullptr);
}

// TILTH_P1812_DATA names a folder with the ITU's validation_profiles and validation_results.
TEST(Propagation, AgreesWithTheValidationProfilesOverLand) {
    const char* folder = std::getenv("TILTH_P1812_DATA");
    if (!folder)
        GTEST_SKIP() << "TILTH_P1812_DATA is not set";
    int cases = 0;
    double worst = 0;
    for (const auto& entry : std::filesystem::directory_iterator(Path(folder) / "validation_results")) {
        const std::string name = entry.path().filename();
        if (!name.ends_with("_log.csv"))
            continue;
        std::map<std::string, double> log;
        const std::string results = must(readText(entry.path()));
        for (const std::string_view line : split(results, '\n'))
            if (const auto cells = split(line, ','); cells.size() > 3 && parseNumber(cells[3]))
                log[std::string(cells[0])] = *parseNumber(cells[3]);
        if (log.at("w") > 0)
            continue;

        RadioPath path{.length = 1000 * log.at("d (km)"),
                       .fromHeight = log.at("hts (m)"),
                       .toHeight = log.at("hrs (m)"),
                       .earthRadius = 1000 * log.at("ae (km)")};
        const std::string profile =
            must(readText(Path(folder) / "validation_profiles" /
                          (name.substr(0, name.rfind('_', name.size() - 9)) + ".csv")));
        const size_t start = profile.find("{Begin of Profile}");
        for (const std::string_view line :
             split(std::string_view(profile).substr(start, profile.find("{End of Profile}") - start), '\n'))
            if (const auto cells = split(line, ','); cells.size() > 3 && parseNumber(cells[0])) {
                path.ground.push_back({1000 * *parseNumber(cells[0]), *parseNumber(cells[1])});
                path.stations.push_back({path.ground.back().distance,
                                         path.ground.back().height + parseNumber(cells[3]).value_or(0)});
            }
        path.stations = {path.stations.begin() + 1, path.stations.end() - 1};
        const double loss =
            path.diffractionLoss(0.2998 / log.at("f (GHz)"),
                                 log.at("pol") == 2 ? Polarisation::Vertical : Polarisation::Horizontal);
        EXPECT_NEAR(loss, log.at("Ld50 (dB)"), 0.01) << name;
        worst = std::max(worst, std::abs(loss - log.at("Ld50 (dB)")));
        ++cases;
    }
    fmt::print("{} cases, within {:.4f} dB\n", cases, worst);
    EXPECT_GT(cases, 0);
}

} // namespace tilth::test
