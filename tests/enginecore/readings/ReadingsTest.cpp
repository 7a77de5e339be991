#include "enginecore/GeoFixtures.h"
#include "io/table/Table.h"
#include "readings/DayMap.h"
#include "readings/Forecast.h"
#include "readings/Thinning.h"

#include <numbers>

namespace tilth::test {
namespace {

using std::chrono::days;
constexpr Date newYear = std::chrono::year(2021) / 1 / 1;

double noiseFrom(Random& random, double deviation) {
    return deviation * std::sqrt(-2 * std::log(1 - random.unit())) *
           std::cos(2 * std::numbers::pi * random.unit());
}

/// Twelve sensors, P0 to P11, on a field of grass.
class Logs : public ImportTest {
protected:
    void SetUp() override {
        succeed({"new", scene, "--size", "65", "--cell", "5"});
        std::string places = "id,east_m,north_m\n";
        for (int probe = 0; probe < 12; ++probe)
            places += fmt::format("P{},{},{}\n", probe, probe % 4 * 50 - 75, probe / 4 * 50 - 50);
        succeed({"import", scene, "--sensors", scratch.write("places.csv", places)});
        succeed({"add", scene, "field", "--name", "<i>Lea", "--set",
                 "outline=POLYGON((-99 -99,99 -99,99 99,-99 99,-99 -99))", "--set", "crop=grass"});
    }

    /// NaN leaves a gap.
    std::string table(int first, int end, const std::function<double(int probe, int day)>& valueOf) {
        std::string text = "id,date,depth_m,moisture\n";
        for (int day = first; day < end; ++day)
            for (int probe = 0; probe < 12; ++probe)
                if (const double value = valueOf(probe, day); !std::isnan(value))
                    text += fmt::format("P{},{},0.3,{:.4f}\n", probe, formatDate(newYear + days(day)), value);
        return scratch.write("log.csv", text);
    }
    Json bring(const std::string& file, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"import", scene, "--readings", file});
        return succeed(flags);
    }
    std::string written() {
        succeed({"readings", scene, "--out", scratch / "out.csv"});
        return scratch.read("out.csv");
    }

    /// Probes under 4 follow one rhythm, and the others another.
    static double twoKinds(int probe, int day) {
        Random random(1000 * day + probe);
        return 0.2 + 0.01 * probe + 0.04 * std::sin(day / 40.0) +
               0.04 * std::sin(day / (probe < 4 ? 5.0 : 8.0)) + noiseFrom(random, 0.002);
    }
};

/// The Cook farm's moisture in 2011.
class CookReadings : public SampleDataTest {
protected:
    static std::vector<ProbeLog>
    logs(const std::function<void(int gauge, std::vector<Sample>&)>& alter = {}) {
        const Table table = must(Table::ofNumbers(sample("cookfarm/soil_moisture_2011.csv")));
        std::map<std::string, std::array<std::vector<Sample>, 5>> read;
        for (size_t row = 0; row < table.rows(); ++row)
            for (int port = 0; port < 5; ++port)
                if (!table.isMissing(row, 2 + port))
                    read[std::string(table.text(row, 0))][port].push_back(
                        {std::uint32_t(must(parseDate(table.text(row, 1), DateOrder::Unknown))
                                           .time_since_epoch()
                                           .count()) *
                             Sample::perDay,
                         float(must(table.number(row, 2 + port)))});
        std::vector<ProbeLog> all;
        for (auto& [name, ports] : read) {
            Gauges gauges;
            for (int port = 0; port < 5; ++port)
                if (!ports[port].empty()) {
                    if (alter)
                        alter(port, ports[port]);
                    gauges[{Quantity::Moisture, 300 * (port + 1)}] = ports[port];
                }
            all.push_back({name, 0, 0, ProbeLog::dataOf(gauges)});
        }
        return all;
    }
    static FarmRecord recordFrom(const std::vector<ProbeLog>& logs) {
        std::vector<std::string> names;
        std::ranges::transform(logs, std::back_inserter(names), &ProbeLog::sensor);
        return FarmRecord::of(logs, names);
    }
};

} // namespace

TEST_F(Logs, LongAndWideTablesGiveTheSameReadings) {
    const std::string expected =
        "id,date,depth_m,moisture (m3/m3),temperature (C),conductivity "
        "(dS/m),flag\nP1,2021-04-13,0.3,0.25,,,\nP1,2021-04-13,0.6,0.31,,,\nP2,2021-04-13,0.6,0.125,,,\n";
    const std::string empty = scratch.read("scene.xml");
    for (const auto& [text, flags] : std::vector<std::pair<std::string, std::vector<std::string>>>{
             {expected, {}},
             {"Sensor;Datum;Depth (cm);VWC "
              "(%)\r\np1;13.04.2021;30;25\r\nP1;13.04.2021;60;31,0\r\nP2;13.04.2021;-60;12,5\r\n",
              {}},
             {"id,date,VWC_20-40cm,VWC_60cm,battery\nP1,2021-04-13,0.25,0.31,12\nP2,2021-04-13,-999,0.125,"
              "12\n",
              {}},
             {"id,date,Port1VW,Port2VW\nP1,2021-04-13,25,31\nP2,2021-04-13,NA,12.5\n",
              {"--depths", "0.3,0.6"}},
             {"date,P1 30cm,P1 60cm,P2 60cm\n2021-04-13,0.25,0.31,0.125\n", {}},
             {"date,depth_m,P1,P2\n2021-04-13,0.3,0.25,\n2021-04-13,0.6,0.31,0.125\n", {}},
             {"id,date,depth,variable,value\nP1,2021-04-13,30 cm,vwc,0.25\nP1,2021-04-13,60 "
              "cm,vwc,0.31\nP2,2021-04-13,60 cm,vwc,0.125\nP2,2021-04-13,60 cm,battery,3\n",
              {}}}) {
        scratch.write("scene.xml", empty);
        bring(scratch.write("log.csv", text), flags);
        EXPECT_EQ(written(), expected) << text;
    }
    bring(scratch.write("log.csv",
                        "id,time,depth_in,soil temp (F),EC (uS/cm)\nP2,2021-04-13 14:30,24,50,250\n"));
    EXPECT_THAT(written(),
                HasSubstr("P2,2021-04-13 14:30:00,0.61,,10,,\nP2,2021-04-13 14:30:00,0.61,,,0.25,\n"));
    for (const auto& [text, cause] :
         {std::pair{"id,date,Port1VW,Port2VW\nP1,2021-04-13,0.2,0.3\n", "--depths"},
          {"id,date,depth,moisture\nP1,2021-04-13,30,0.2\n", "line 2: a depth of 30"},
          {"id,date,depth_m,moisture\nP1,2021-04-13,0.3,wet\n", "line 2: moisture 'wet'"},
          {"id,date,depth_m,moisture\nQ,2021-04-13,0.3,0.2\n", "no sensor called Q"},
          {"id,date,ec\nP1,2021-04-13,400\n", "give its unit"}})
        EXPECT_THAT(refusal({"import", scene, "--readings", scratch.write("log.csv", text)}),
                    HasSubstr(cause));
}

TEST_F(Logs, AnOverlapAddsOnlyWhatIsNewAndTheLogFollowsItsSensor) {
    bring(table(10, 20, twoKinds));
    EXPECT_EQ(bring(table(0, 30, twoKinds))["readings"],
              (Json{{"added", 240}, {"known", 120}, {"conflicting", 0}}));
    const std::string before = written();
    EXPECT_THAT(warningsOf(bring(scratch.write(
                    "log.csv", "id,date,depth_m,moisture\nP1,2021-01-05,0.3,0.5\nX7,2021-01-05,0.3,0.2\n"))),
                AllOf(HasSubstr("no sensor called X7"), HasSubstr("0.5 of P1 on 2021-01-05")));
    EXPECT_EQ(written(), before);
    succeed({"set", scene, "P1.name==Well"});
    succeed({"remove", scene, "P2"});
    EXPECT_THAT(written(), AllOf(HasSubstr("\n'=Well,2021-01-05"), HasSubstr("\nP2,2021-01-05")));
    EXPECT_EQ(bring(scratch / "out.csv")["readings"]["known"], 360);
}

TEST_F(Logs, ALongFileIsReadInPiecesAsOne) {
    // Only its last piece shows that the day comes first.
    std::string text = "id,timestamp,depth_m,moisture\n";
    constexpr int minutes = 13 * 1440;
    for (int minute = 0; minute < minutes; ++minute)
        for (int probe = 0; probe < 12; ++probe)
            text += fmt::format("P{},{:02}/03/2021 {:02}:{:02},0.3,0.{}\n", probe, minute / 1440 + 1,
                                minute / 60 % 24, minute % 60, 200 + minute % 7);
    EXPECT_THAT(
        refusal({"import", scene, "--readings", scratch.write("log.csv", text + "P1,13/03/2021,0.3,?\n")}),
        HasSubstr(fmt::format("line {}:", 12 * minutes + 2)));
    bring(scratch.write("log.csv", text));
    const Json report = succeed({"readings", scene});
    EXPECT_EQ(report["count"], 12 * minutes);
    EXPECT_EQ(report["from"], "2021-03-01");
    EXPECT_EQ(report["to"], "2021-03-13");
}

TEST_F(Logs, EachFaultIsFlaggedAndCanBeOverruled) {
    bring(table(0, 60, [](int probe, int day) {
        return probe == 0 && day >= 40   ? 0.3
               : probe == 1 && day == 9  ? 0.55
               : probe == 2 && day == 19 ? 0.9
               : probe == 3 && day >= 55 ? NAN
                                         : twoKinds(probe, day);
    }));
    bring(scratch.write("cold.csv",
                        "id,date,depth_m,temperature\nP4,2021-02-28,0.3,-1\nP4,2021-03-01,0.3,1\n"));
    const auto flags = [&](std::vector<std::string> words) {
        words.insert(words.begin(), {"readings", scene});
        const Json report = succeed(words);
        std::string text;
        for (const Json& flag : report["flags"])
            text += fmt::format("{} {} {} {};", std::string(flag["id"]), std::string(flag["reason"]),
                                std::string(flag["from"]).substr(5), std::string(flag["to"]).substr(5));
        return text;
    };
    EXPECT_EQ(flags({}), "P0 stuck 02-10 03-01;P1 spiking 01-10 01-10;P2 impossible 01-20 01-20;P3 silent "
                         "02-25 03-01;P4 frozen 02-28 02-28;");
    EXPECT_EQ(succeed({"readings", scene})["visits"].size(), 2);
    EXPECT_THAT(written(), HasSubstr("P2,2021-01-20,0.3,0.9,,,impossible\n"));
    flags({"--accept", "P0", "--accept", "P1,0.3,2021-01-10", "--reject", "P5,0.3,2021-01-02,2021-01-03"});
    EXPECT_EQ(
        flags({}),
        "P2 impossible 01-20 01-20;P3 silent 02-25 03-01;P4 frozen 02-28 02-28;P5 rejected 01-02 01-03;");
    EXPECT_THAT(refusal({"readings", scene, "--accept", "P1,0.9"}), HasSubstr("no readings at that depth"));

    const auto withProbeOne = [&](double value) {
        return succeed({"estimate", scene, "--from", table(70, 71, [=](int probe, int day) {
                            return probe == 7 ? twoKinds(probe, day) : probe == 1 ? value : NAN;
                        })})["days"];
    };
    EXPECT_EQ(withProbeOne(0.95), withProbeOne(NAN));
}

TEST_F(Logs, TwoProbesOfTwoKindsTellTheNextYear) {
    bring(table(0, 365, twoKinds));
    const Json kept = succeed({"thin", scene, "--count", "2", "--depth", "0.3"})["keep"];
    const std::array numbers{std::stoi(std::string(kept[0]).substr(1)),
                             std::stoi(std::string(kept[1]).substr(1))};
    EXPECT_NE(numbers[0] < 4, numbers[1] < 4);
    EXPECT_EQ(succeed({"info", scene})["sensors"], 12);
    succeed({"thin", scene, "--count", "2", "--apply"});
    EXPECT_EQ(succeed({"info", scene})["sensors"], 2);

    const Json told =
        succeed({"estimate", scene, "--depth", "0.3", "--from", table(365, 730, [&](int probe, int day) {
                     return std::ranges::count(numbers, probe) > 0 ? twoKinds(probe, day) : NAN;
                 })});
    glm::dvec2 sums(0);
    for (int day = 365; const Json& guess : told["days"]) {
        double truth = 0;
        for (int probe = 0; probe < 12; ++probe)
            truth += twoKinds(probe, day) / 12;
        sums += glm::dvec2(std::pow(double(guess["mean"]) - truth, 2),
                           guess["low"] <= truth && truth <= guess["high"]) /
                365.0;
        ++day;
    }
    EXPECT_LT(std::sqrt(sums.x), 0.0025); // The noise alone gives 0.0014.
    EXPECT_GT(sums.y, 0.85);
    ASSERT_EQ(told["sensors"].size(), 10);
    EXPECT_NEAR(told["sensors"][0]["days"][0]["moisture"],
                twoKinds(std::stoi(std::string(told["sensors"][0]["id"]).substr(1)), 365), 0.01);
}

TEST_F(Logs, WhatIsLackingIsSaid) {
    EXPECT_THAT(refusal({"thin", scene, "--count", "2"}), HasSubstr("--readings"));
    bring(table(0, 5, [](int probe, int day) { return probe == day ? 0.2 : NAN; }));
    EXPECT_THAT(refusal({"thin", scene, "--count", "2"}), HasSubstr("no days in common"));
    EXPECT_THAT(refusal({"forecast", scene}), HasSubstr("too little history"));
    bring(table(5, 20, twoKinds));
    EXPECT_THAT(refusal({"thin", scene, "--count", "2"}), HasSubstr("together on 15 days, and at least 30"));
    EXPECT_THAT(refusal({"thin", scene, "--count", "2", "--depth", "0.9"}),
                HasSubstr("there are readings at 0.3 m"));
    EXPECT_THAT(refusal({"forecast", scene}), HasSubstr("weather is needed from 2021-01-21 to 2021-02-03"));
    EXPECT_THAT(warningsOf(succeed({"export", scene, scratch / "week.html", "--what", "week"})),
                HasSubstr("no forecast"));
}

TEST_F(Logs, TheAdviceFollowsFao56AndLoggedIrrigation) {
    // One bucket as in FAO-56: grass on silt loam, refilled every 30 days. It holds 105 mm, of which half
    // comes easily.
    std::string weather = "date,tmax,tmin,rain,irrigation\n";
    std::vector<double> depletion;
    constexpr int today = 547;
    int due = 0;
    for (int day = 0; day < today + 22; ++day) {
        const double given = day % 30 == 0 && day > 0 ? std::ceil(depletion.back()) : 0;
        weather += fmt::format("{},{},12,0,{}\n", formatDate(newYear + days(day)), 26 + day % 3, given);
        const double before = day == 0 ? 0 : depletion.back();
        const double used = 0.95 *
                            referenceEt({float(26 + day % 3), 12}, dayOfYear(newYear + days(day)), {}) *
                            std::min((105 - before) / 52.5, 1.0);
        depletion.push_back(std::max(before + used - given, 0.0));
        due = due == 0 && day > today && depletion.back() >= 52.5 ? day : due;
    }
    bring(table(0, today + 1,
                [&](int probe, int day) { return probe < 2 ? 0.29 - depletion[day] / 750 : NAN; }));
    const std::string file = scratch.write("weather.csv", weather);
    const auto dayOf = [](const Json& date) {
        return double((must(parseDate(std::string(date), DateOrder::Unknown)) - newYear).count());
    };
    const Json forecast = succeed({"forecast", scene, "--weather", file});
    const Json& advice = forecast["fields"][0];
    EXPECT_NEAR(dayOf(advice["irrigate_by"]), due, 2);
    EXPECT_LE(dayOf(advice["earliest"]), due);
    EXPECT_GE(dayOf(advice["latest"]), due);
    EXPECT_NEAR(advice["amount_mm"], 52.5 * 0.45 / 0.75, 6); // The probes reach 0.45 m of the roots' 0.75.
    EXPECT_NEAR(forecast["sensors"][0]["capacity"], 0.29, 0.02);
    EXPECT_NEAR(forecast["sensors"][0]["days"][13]["moisture"], 0.29 - depletion[today + 14] / 750, 0.012);

    succeed(
        {"import", scene, "--weather",
         scratch.write("past.csv", weather.substr(0, weather.find(formatDate(newYear + days(today + 1)))))});
    const Json usual = succeed({"forecast", scene});
    EXPECT_THAT(warningsOf(usual), HasSubstr("past years"));
    EXPECT_NEAR(dayOf(usual["fields"][0]["irrigate_by"]), dayOf(advice["irrigate_by"]), 1);
    succeed({"export", scene, scratch / "week.html", "--what", "week", "--weather", file});
    EXPECT_THAT(scratch.read("week.html"), AllOf(HasSubstr(std::string(advice["irrigate_by"])),
                                                 HasSubstr("not validated"), testing::Not(HasSubstr("<i>"))));
    succeed({"set", scene, fmt::format("<i>Lea.irrigated={} 20", formatDate(newYear + days(today + 1)))});
    // The grass takes some 4.7 mm a day.
    EXPECT_NEAR(dayOf(succeed({"forecast", scene, "--weather", file})["fields"][0]["irrigate_by"]) -
                    dayOf(advice["irrigate_by"]),
                20 / 4.7, 1.5);
}

TEST(MapOfADay, ItFollowsATrendAndClaimsNothingOfNoise) {
    Random random(1);
    std::vector<CheckedProbe> probes(60);
    DayTable table{{}, {newYear, newYear + days(1)}, {{}, {}}};
    for (CheckedProbe& probe : probes) {
        probe.place = {random.between(0, 500), random.between(0, 500)};
        table.probes.push_back(&probe);
        table.rows[0].push_back(float(0.2 + probe.place.x / 5000));
        table.rows[1].push_back(float(0.3 + noiseFrom(random, 0.04)));
    }
    const DayMap smooth = *DayMap::of(table, newYear);
    EXPECT_NEAR(smooth.at({400, 250}).value, 0.28, 0.004);
    EXPECT_GT(smooth.at({900, 250}).reach, 1.5 * smooth.at({400, 250}).reach);
    EXPECT_NEAR(DayMap::of(table, newYear + days(1))->at({250, 250}).reach, 1.645 * 0.04, 0.015);
}

TEST_F(CookReadings, InjectedFaultsAreFoundAndSoundReadingsPass) {
    glm::dvec2 alarms(0);
    for (const CheckedProbe& probe : recordFrom(logs()).probes)
        for (const CheckedSeries& series : probe.series) {
            alarms.y += double(series.count);
            for (const Flag& flag : series.flags)
                alarms.x +=
                    flag.fault == Fault::Stuck || flag.fault == Fault::Spiking ? double(flag.count) : 0;
        }
    fmt::print("{:.2f}% of the untouched are flagged\n", 100 * alarms.x / alarms.y);
    EXPECT_LT(alarms.x / alarms.y, 0.02);

    Random random(1);
    for (const Fault fault : {Fault::Stuck, Fault::Spiking, Fault::Impossible}) {
        std::array<glm::dvec2, 2> found{}; // At 30 cm, and deeper.
        for (int round = 0; round < 5; ++round) {
            std::vector<Date> places;
            const FarmRecord record = recordFrom(logs([&](int, std::vector<Sample>& samples) {
                const int at = 1 + random.below(int(samples.size()) - 23);
                places.push_back(samples[at].date());
                for (int later = 1; fault == Fault::Stuck && later < 21; ++later)
                    samples[at + later].value = samples[at].value;
                samples[at].value += fault == Fault::Spiking      ? (at % 2 ? 0.08f : -0.08f)
                                     : fault == Fault::Impossible ? 0.7f
                                                                  : 0;
            }));
            for (auto place = places.begin(); const CheckedProbe& probe : record.probes)
                for (const CheckedSeries& series : probe.series)
                    found[series.gauge.millimetres > 300] += glm::dvec2(std::isnan(series.on(*place++)), 1);
        }
        fmt::print("{}: {} of {} at 30 cm, and {} of {} deeper\n", nameOf(fault), found[0].x, found[0].y,
                   found[1].x, found[1].y);
        EXPECT_GE(found[0].x / found[0].y, 0.95);
        // Deep down, a probe may be stuck while the soil stands still too.
        EXPECT_GE(found[1].x / found[1].y, fault == Fault::Stuck ? 0.7 : 0.95);
    }
}

TEST_F(CookReadings, ChosenProbesBeatRandomOnesInMonthsHeldBack) {
    const FarmRecord record = recordFrom(logs());
    glm::dvec2 means(0);
    for (const Gauge gauge : record.gauges(Quantity::Moisture))
        for (const Thinning thinning = must(thin(record.table(gauge), 12, {}, {}));
             const int count : {4, 6, 8, 12})
            means +=
                glm::dvec2(std::log(thinning.curve[count - 1].error / thinning.curve[count - 1].randomError),
                           thinning.curve[count - 1].held) /
                20.0;
    fmt::print("{:.3f} of the random error; the interval held on {:.1f}%\n", std::exp(means.x),
               100 * means.y);
    EXPECT_LT(std::exp(means.x), 0.8);
    EXPECT_TRUE((Range{0.85, 0.97}.contains(means.y)));
}

TEST_F(CookReadings, TheForecastBeatsNoChange) {
    const FarmRecord record = recordFrom(logs());
    const Table table = must(Table::ofNumbers(sample("cookfarm/weather_daily.csv")));
    WaterDays weather{record.first};
    for (size_t row = 0; row < table.rows(); ++row)
        weather.days.push_back(
            {referenceEt({float(must(table.number(row, 2))), float(must(table.number(row, 3)))},
                         dayOfYear(weather.dateOf(row)), {.latitude = 46.78}),
             must(table.number(row, 1))});
    glm::dvec3 sums(0);
    for (Date today = std::chrono::year(2011) / 5 / 1; today <= Date(std::chrono::year(2011) / 8 / 31);
         today += days(7))
        for (const CheckedProbe& probe : record.probes) {
            CheckedSeries known = probe.series[0];
            const double truth = known.on(today + days(14));
            if (std::isnan(truth + known.on(today)))
                continue;
            known.daily.resize((today - known.first).count() + 1);
            SoilColumn soil = SoilColumn::fitTo({&known}, Soil{}.resolved(),
                                                ProbedField{}.water(weather, record.first, today));
            for (int ahead = 1; ahead <= 14; ++ahead)
                soil.advance(today + days(ahead), weather.on(today + days(ahead)));
            sums += glm::dvec3(std::pow(soil.layers[1].moisture - truth, 2),
                               std::pow(known.on(today) - truth, 2), 1);
        }
    fmt::print("{:.4f} against {:.4f}, over {} forecasts\n", std::sqrt(sums.x / sums.z),
               std::sqrt(sums.y / sums.z), sums.z);
    EXPECT_LT(std::sqrt(sums.x / sums.y), 0.75);
}

} // namespace tilth::test
