#include "sensors/Season.h"
#include "base/Date.h"
#include "base/WeatherRecord.h"
#include "enginecore/GeoFixtures.h"
#include "importers/WeatherImport.h"
#include "io/table/Table.h"
#include "io/table/WeatherReader.h"
#include "sensors/Interpolation.h"

#include <gtest/gtest.h>

#include <numbers>

namespace tilth::test {

namespace {

class Seasons : public ImportTest {
protected:
    Result<StationWeather> read(const std::string& table, DateOrder order = DateOrder::Unknown) {
        return readWeather(scratch.write("weather.csv", table), {.order = order}, skyAt(20), warnings);
    }
    Warnings warnings;
};
class SeasonSample : public SampleDataTest {};

} // namespace

TEST(Fao56, Example18) {
    EXPECT_NEAR(referenceEt({.high = 21.5,
                             .low = 12.3,
                             .radiation = 22.07,
                             .highHumidity = 84,
                             .lowHumidity = 63,
                             .wind = 2.078},
                            187, {.latitude = 50.8, .elevation = 100}),
                3.88, 0.005);
}

TEST(Fao56, Example37) {
    // Each day's swing of temperature is chosen to make the reference 5 mm.
    std::vector<DayWeather> days(10);
    for (int day = 0; day < 10; ++day) {
        const auto swing = float(std::pow(5 / (0.0023 * 42.8 * 0.408 * solarRadiation(0, day + 1)), 2));
        days[day] = {25 + swing / 2, 25 - swing / 2};
    }
    const Weather weather{
        .data = makeBlob({reinterpret_cast<const char*>(days.data()), std::span(days).size_bytes()}, ".f32"),
        .latitude = 0};
    const Soil soil{.texture = Soil::Texture::Custom,
                    .crop = Soil::Crop::Custom,
                    .startDepletion = 55,
                    .capacity = 0.32,
                    .wilting = 0.12,
                    .roots = 0.8,
                    .easyShare = 0.4,
                    .peakFactor = 1.2,
                    .seasonDays = 366};
    const Season season = must(Season::simulate(*groundFrom(Grid<float>(5, 5)), soil, weather, {}));
    const std::array expected{61.0, 67.0, 72.8, 78.3, 83.4, 88.2, 92.6, 96.9, 100.8, 104.5};
    for (size_t day = 0; day < expected.size(); ++day)
        EXPECT_NEAR(season.days[day].depletion, expected[day], 0.06);
}

TEST(Season, TheBalanceClosesAndSlopesDiffer) {
    const SharedGround valley =
        groundFrom(gridOf(21, 41, [](int x, int y) { return 2.0 * std::abs(y - 20) + 0.1 * x; }), 10);
    const Season season = must(Season::simulate(*valley, {.irrigation = 10}, {.yearlyRain = 400}, {}));
    double stored = 0;
    for (const Season::Day& day : season.days)
        stored += day.rain + day.irrigation - day.used - day.drained;
    EXPECT_NEAR(stored, -season.days.back().depletion, 1e-6);
    const Season::Reading sunny = season.truthAt(170, {0, 100});
    const Season::Reading shaded = season.truthAt(170, {0, -100});
    EXPECT_LT(sunny.moisture, shaded.moisture);
    EXPECT_GT(sunny.temperature, shaded.temperature);
    EXPECT_GT(season.truthAt(170, {0, 0}).moisture, shaded.moisture);
}

TEST(Season, HeatFadesWithDepthAsTheFormulaSays) {
    std::vector<DayWeather> days(365);
    for (int day = 0; day < 365; ++day)
        days[day].high = days[day].low = float(10 * std::sin(2 * std::numbers::pi * day / 365));
    const Season season = must(Season::simulate(
        *groundFrom(Grid<float>(3, 3)), {.depth = 1.5},
        {makeBlob({reinterpret_cast<const char*>(days.data()), std::span(days).size_bytes()}, ".f32")}, {}));
    for (const int day : {50, 140, 300})
        EXPECT_NEAR(season.truthAt(day, {}).temperature,
                    10 * std::exp(-1.5 / 1.9) * std::sin(2 * std::numbers::pi * day / 365 - 1.5 / 1.9), 0.06);
}

TEST(Interpolation, KrigingIsExactOnSitesAndUnbiasedBetween) {
    const Sites sites{{0, 0}, {10, 0}, {0, 10}, {10, 10}, {40, 5}};
    const Interpolator kriging{Interpolator::Method::Kriging, 20, 0};
    EXPECT_NEAR(kriging.at({10, 0}, sites).of(std::vector{1.0, 7.0, 2.0, 3.0, 4.0}), 7, 1e-9);
    EXPECT_NEAR(kriging.at({3, 8}, sites).of(std::vector(5, 2.5)), 2.5, 1e-9);
    EXPECT_NEAR(Interpolator{}.at({2, 0}, {{0, 0}, {6, 0}}).of(std::vector{0.0, 10.0}), 2, 1e-9);
}

TEST_F(Seasons, WeatherIsReadAsPeopleWriteIt) {
    for (const char* table :
         {"Date,Tmax,Tmin,Rain\n2020-12-30,10,0,25.4\n2020-12-31,20,5,0\n",
          "Station 12; 46,7; 800\nDatum;Max Temp;Min "
          "Temp;Precip\n;°C;°C;mm\n31.12.2020;20;5;0\n30.12.2020;10;0;25,4\n",
          "year\tdoy\tTMAX (°F)\ttmin_f\tPRCP [in]\n2020\t365\t50\t32\t1\n2020\t366\t68\t41\tT\n",
          "date,tmax,tmin,rain\n\"Dec 30, 2020\",10,0,25.4\n12/31/20 00:00,20,5,0\n"}) {
        const WeatherRecord record = must(read(table));
        EXPECT_EQ(formatDate(record.start), "2020-12-30") << table;
        ASSERT_EQ(record.days.size(), 2) << table;
        EXPECT_THAT(std::vector({record.days[0].high, record.days[1].low, record.days[0].rain}),
                    testing::Pointwise(testing::FloatNear(1e-4f), std::vector{10.0f, 5.0f, 25.4f}))
            << table;
    }
    EXPECT_THAT(warnings, testing::IsEmpty());

    EXPECT_EQ(must(read("Date,Tmax,Tmin,Rain\n2021-04-01,10,0,1\n2021-04-02,,0,1\n2021-04-04,16,0,-9999\n"))
                  .days[1]
                  .high,
              12);
    EXPECT_THAT(warnings,
                testing::Contains(HasSubstr("highest temperature is missing on 2021-04-02 to 2021-04-03")));
    const std::string unclear = "Date,Tmax,Tmin\n03/04/2021,9,1\n04/04/2021,9,1\n";
    EXPECT_THAT(messageOf(read(unclear)), HasSubstr("--date-order"));
    EXPECT_EQ(must(read(unclear, DateOrder::DayFirst)).days.size(), 2);
    EXPECT_THAT(messageOf(read("Year,DOY,Tmax,Tmin\n2021,366,9,1\n")),
                HasSubstr("line 2: 2021 has no day 366"));
    EXPECT_THAT(messageOf(read("Date,Tmax,Tmin\n2021-07-01,91,60\n")), HasSubstr("--column 'tmax=Tmax:F'"));
    EXPECT_THAT(messageOf(read("Date,Tmax,Tmin\n1800-01-01,9,1\n2021-01-01,9,1\n")), HasSubstr("200 years"));
}

TEST_F(Seasons, ReadingsCarryTheirNoiseAndAreJudged) {
    const std::string farm = TILTH_SOURCE_DIR "/projects/farm.xml";
    EXPECT_EQ(succeed({"season", farm, "--out", scratch / "readings.csv"})["simulated"], true);
    const Json fit = succeed({"season", farm, "--measured", scratch / "readings.csv"})["measured"];
    EXPECT_NEAR(fit["moisture"]["rmse"], Soil{}.noise, 0.0003);
    EXPECT_NEAR(fit["temperature"]["rmse"], Soil{}.temperatureNoise, 0.006);
}

TEST_F(SeasonSample, MaricopaIsMatchedOnEveryDay) {
    succeed({"new", scene, "--size", "9"});
    const std::string file = sample("weather/maricopa_2003_2005.csv");
    const Json days = succeed({"season", scene, "--weather", file, "--latitude", "33.069", "--elevation",
                               "361", "--wind-height", "3"})["days"];
    const Table table = must(Table::ofNumbers(file));
    ASSERT_EQ(days.size(), table.rows());
    double worst = 0;
    for (size_t row = 0; row < table.rows(); ++row)
        worst = std::max(worst, std::abs(double(days[row]["et0_mm"]) - must(table.number(row, 10))));
    fmt::print("largest difference {:.4f} mm\n", worst);
    EXPECT_LT(worst, 0.02);
}

} // namespace tilth::test
