#include "enginecore/GeoFixtures.h"
#include "importers/WeatherImport.h"
#include "io/table/Degrees.h"

#include <numbers>

namespace tilth::test {
namespace {

/// A day of July 2019 at 45 degrees north, in Tilth's units.
struct JulyDay {
    int day;
    double high = 24 + day % 5;
    double low = 11 + day % 3;
    double rain = day % 4 == 0 ? 12.7 : 0;
    double sun = 18 + day % 7;
    double wind = 2 + day % 2;

    std::string date() const { return fmt::format("2019-07-{:02}", day); }
};

double fahrenheit(double celsius) {
    return celsius * 1.8 + 32;
}

class WeatherFiles : public ImportTest {
protected:
    using Row = std::function<std::string(JulyDay)>;

    void SetUp() override {
        setenv("XDG_DATA_HOME", (scratch / "user").c_str(), 1);
        succeed({"new", scene, "--size", "9"});
    }
    void TearDown() override { unsetenv("XDG_DATA_HOME"); }

    static std::string tableOf(std::string text, const Row& row) {
        for (int day = 1; day <= 12; ++day)
            text += '\n' + row({day});
        return text + '\n';
    }
    std::vector<std::string> seasonWith(const std::string& file, const std::vector<std::string>& flags = {}) {
        std::vector<std::string> all{"season", scene, "--latitude", "45", "--weather", file};
        all.insert(all.end(), flags.begin(), flags.end());
        return all;
    }
    /// `has` names what it must hold besides temperatures and rain.
    StationWeather expectJuly(const std::string& file, std::string_view has = "") {
        SCOPED_TRACE(file);
        const StationWeather weather = must(readWeather(file, {}, skyAt(45), warnings));
        EXPECT_EQ(formatDate(weather.start), "2019-07-01");
        EXPECT_EQ(weather.days.size(), 12);
        for (int day = 1; const DayWeather& read : weather.days) {
            const JulyDay right{day++};
            EXPECT_NEAR(read.high, right.high, 0.3);
            EXPECT_NEAR(read.low, right.low, 0.3);
            EXPECT_NEAR(read.rain, right.rain, 0.01);
            EXPECT_THAT(read.radiation, testing::NanSensitiveFloatNear(
                                            has.starts_with("sun") ? float(right.sun) : NAN, 0.05f));
            EXPECT_THAT(read.wind, testing::NanSensitiveFloatNear(
                                       has.ends_with("wind") ? float(right.wind) : NAN, 0.05f));
        }
        return weather;
    }
    std::string write(const char* name, const std::string& head, const Row& row) {
        return scratch.write(name, tableOf(head, row));
    }

    Warnings warnings;
};

} // namespace

TEST_F(WeatherFiles, NoaasThreeSystemsAreToldApart) {
    const std::string head = "STATION,DATE,AWND,PRCP,TMAX,TMIN";
    expectJuly(write("standard.csv", head,
                     [](JulyDay d) {
                         return fmt::format("US1,{},{:.2f},{:.2f},{:.0f},{:.0f}", d.date(), d.wind / 0.44704,
                                            d.rain / 25.4, fahrenheit(d.high), fahrenheit(d.low));
                     }),
               "wind");
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("taken as °F and in")));
    expectJuly(write("metric.csv", head,
                     [](JulyDay d) {
                         return fmt::format("US1,{},{:.1f},{:.1f},{:.1f},{:.1f}", d.date(), d.wind, d.rain,
                                            d.high, d.low);
                     }),
               "wind");
    expectJuly(write("tenths.csv", head,
                     [](JulyDay d) {
                         return fmt::format("US1,{},{},{},{},{}", d.date(), 10 * d.wind, 10 * d.rain,
                                            10 * d.high, 10 * d.low);
                     }),
               "wind");
}

TEST_F(WeatherFiles, EverySourceGivesTheSameDays) {
    expectJuly(write("ghcn.csv", "ID,DATE,ELEMENT,DATA_VALUE,M_FLAG,Q_FLAG,S_FLAG,OBS_TIME", [](JulyDay d) {
        return fmt::format("{0},TMAX,{1},,,7,\n{0},SNOW,0,,,7,\n{0},TMIN,{2},,,7,\n{0},PRCP,{3},,{4},7,0700",
                           fmt::format("USC00000001,201907{:02}", d.day), 10 * d.high, 10 * d.low,
                           d.day == 1 ? 900 : 10 * d.rain, d.day == 1 ? "O" : "");
    }));
    expectJuly(write("dssat.txt", "@DATE  SRAD  TMAX  TMIN  RAIN",
                     [](JulyDay d) {
                         return fmt::format("19{}  {}  {}  {}  {}", 181 + d.day, d.sun, d.high, d.low,
                                            d.rain);
                     }),
               "sun");
    expectJuly(write("power.csv",
                     "-BEGIN HEADER-\nALLSKY_SFC_SW_DWN  All Sky Irradiance (kW-hr/m^2/day)\n-END HEADER-\n"
                     "YEAR,MO,DY,T2M_MAX,T2M_MIN,PRECTOTCORR,ALLSKY_SFC_SW_DWN,WS2M",
                     [](JulyDay d) {
                         return fmt::format("2019,7,{},{},{},{},{:.3f},{}", d.day, d.high, d.low, d.rain,
                                            d.sun / 3.6, d.wind);
                     }),
               "sun wind");
    expectJuly(write("daymet.csv",
                     "Tile: 1\nyear,yday,dayl (s),prcp (mm/day),srad (W/m^2),tmax (deg c),tmin (deg c)",
                     [](JulyDay d) {
                         return fmt::format("2019,{},50000,{},{},{},{}", 181 + d.day, d.rain, 20 * d.sun,
                                            d.high, d.low);
                     }),
               "sun");
    EXPECT_EQ(
        expectJuly(write("open-meteo.csv",
                         "latitude,longitude\n45,9\n\ntime,wind_speed_10m_max (km/h),temperature_2m_max "
                         "(°C),temperature_2m_min (°C),precipitation_hours (h),precipitation_sum (inch),"
                         "wind_speed_10m_mean (km/h)",
                         [](JulyDay d) {
                             return fmt::format("{},60,{},{},3,{},{}", d.date(), d.high, d.low, d.rain / 25.4,
                                                d.wind * 3.6);
                         }),
                   "wind")
            .windHeight,
        10);
    expectJuly(
        write("cimis.csv",
              "Stn Id,CIMIS Region,Date,ETo (in),qc,Precip (in),qc,Sol Rad (Ly/day),Max Air Temp (F),Min Air "
              "Temp (F),Avg Wind Speed (mph),Avg Soil Temp (F)",
              [](JulyDay d) {
                  return fmt::format("2,Valley,7/{}/2019,0.2, ,{},R,{:.1f},{},{},{:.2f},70", d.day,
                                     d.rain / 25.4, d.sun / 0.04184, fahrenheit(d.high), fahrenheit(d.low),
                                     d.wind / 0.44704);
              }),
        "sun wind");
    expectJuly(write("knmi.txt", "SOURCE: KNMI\n\n# STN,YYYYMMDD,   FG,   TN,   TX,    Q,   RH\n",
                     [](JulyDay d) {
                         return fmt::format("  260,201907{:02},{:5},{:5},{:5},{:5},{:5}", d.day, 10 * d.wind,
                                            10 * d.low, 10 * d.high, 100 * d.sun,
                                            d.rain > 0 ? 10 * d.rain : -1);
                     }),
               "sun wind");
    expectJuly(write("crossing.csv",
                     "name,datetime,tempmax,tempmin,precip,precipprob,windspeed,solarradiation,solarenergy",
                     [](JulyDay d) {
                         return fmt::format("Farm,{},{},{},{},100,30,250,{}", d.date(), fahrenheit(d.high),
                                            fahrenheit(d.low), d.rain / 25.4, d.sun);
                     }),
               "sun");
    expectJuly(
        write(
            "campbell.dat",
            "TOA5,North,CR300\nTIMESTAMP,RECORD,AirT_Max,AirT_Min,Rain_Tot,SlrW_Avg\nTS,RN,Deg C,Deg C,inch,"
            "W/m^2\n,,Max,Min,Tot,Avg",
            [](JulyDay d) {
                return fmt::format("{} 00:00:00,1,{},{},{},{:.2f}", JulyDay{d.day + 1}.date(), d.high, d.low,
                                   d.rain / 25.4, d.sun / 0.0864);
            }),
        "sun");
    writeZip(scratch / "dwd.zip",
             {{"Metadaten_Geographie.txt", "Stations_id;Stationshoehe\n1;478\n"},
              {"produkt_klima_tag.txt",
               tableOf("STATIONS_ID;MESS_DATUM;  FX;  FM; RSK;RSKF; TXK; TNK;eor", [](JulyDay d) {
                   return fmt::format("1;201907{:02};15;{};{};6;{};{};eor", d.day, d.wind, d.rain, d.high,
                                      d.low);
               })}});
    expectJuly(scratch / "dwd.zip", "wind");
}

TEST_F(WeatherFiles, HoursAreGatheredIntoDays) {
    const std::string file =
        write("hours.csv", "Time,Air temperature (°C),Rain (mm),Solar radiation (W/m²),Wind speed (m/s)",
              [](JulyDay d) {
                  std::string rows;
                  for (int hour = 0; hour < 24; ++hour)
                      rows += fmt::format(
                          "{} {:02}:00,{:.2f},{},{:.2f},{}\n", d.date(), hour,
                          std::lerp(d.low, d.high, std::pow(std::sin(hour * std::numbers::pi / 24), 2)),
                          hour < 2 ? d.rain / 2 : 0, hour >= 6 && hour < 18 ? d.sun / 0.0432 : 0,
                          d.wind + hour % 2 - 0.5);
                  return rows + (d.day == 12 ? "2019-07-13 00:00,10,0,0,1" : "");
              });
    expectJuly(file, "sun wind");
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("2019-07-13 is left out")));
}

TEST_F(WeatherFiles, AWorkbookIsReadLikeText) {
    const std::string text = write("plain.csv", "Date,Tmax,Tmin,Rain", [](JulyDay d) {
        return fmt::format("{},{},{},{}", d.date(), d.high, d.low, d.rain);
    });
    scratch.write("plain.csvt", "Date,Real,Real,Real");
    for (const char* format : {"xlsx", "ods"}) {
        const std::string book = scratch / fmt::format("book.{}", format);
        translateVector(text, book, {"-f", format});
        expectJuly(book);
    }
}

TEST_F(WeatherFiles, WhatIsImplausibleIsRefusedWithTheFlagThatSettlesIt) {
    const std::string file = write("odd.csv", "Date,Tmax,Tmin,Rain,Solar,RH,Beetles", [](JulyDay d) {
        return fmt::format("{},{},{},{},{:.3f},0.6,4", d.date(), d.high, d.low, d.day == 5 ? -3 : d.rain,
                           d.sun / 3.6);
    });
    EXPECT_THAT(refusal(seasonWith(file)), HasSubstr("--column 'humidity=RH:fraction'"));
    EXPECT_THAT(refusal(seasonWith(file, {"--column", "humidity=RH:fraction"})),
                HasSubstr("--column 'radiation=Solar:kWh/m²'"));
    const Json report = succeed(seasonWith(
        file, {"--column", "humidity=RH:fraction", "--column", "radiation=Solar:kWh/m2", "--save-columns"}));
    EXPECT_THAT(warningsOf(report), HasSubstr("Rain cannot be -3 (line 6), so it has a gap on 2019-07-05"));
    EXPECT_EQ(report["unused"], Json::array({"Beetles"}));
    EXPECT_EQ(report["columns"][1]["assumed"], true);
    EXPECT_EQ(report["columns"][4]["unit"], "kWh/m²");

    const Json again = succeed(seasonWith(file));
    EXPECT_EQ(again["days"], report["days"]);
    EXPECT_THAT(warningsOf(again), HasSubstr("as you saved"));
    EXPECT_THAT(refusal(seasonWith(file, {"--column", "rain=Drizzle"})), HasSubstr("no such heading"));
    EXPECT_THAT(refusal(seasonWith(file, {"--column", "rain=Rain:mph"})), HasSubstr("not one of mm"));
}

TEST_F(WeatherFiles, LoggersNameThemselves) {
    for (const char* text :
         {"z6-1,Port 1,Port 1\n# Records: 1,TEROS 12,TEROS 12\nTimestamp, m³/m³ Water Content, °C Soil "
          "Temperature\n07/20/2019 06:00:00 PM,0.25,20\n",
          "TOA5,z6-1,CR300\nTIMESTAMP,PTemp,VWC_Avg,T_Avg\nTS,Deg C,%,Deg C\n,Smp,Avg,Avg\n2019-07-20 "
          "18:00,33,25,20\n",
          "\"Plot Title: z6-1\"\n#,\"Date Time, GMT-06:00\",\"Water Content, m³/m³ (LGR S/N: 9)\",\"Temp, °F "
          "(LGR "
          "S/N: 9)\"\n1,07/20/19 06:00:00 PM,0.25,68\n"}) {
        const auto rows = must(readMeasurements(scratch.write("logger.csv", text), {}, warnings));
        ASSERT_EQ(rows.size(), 1) << text;
        EXPECT_EQ(rows[0].sensor, "z6-1");
        EXPECT_EQ(formatDate(rows[0].date), "2019-07-20");
        EXPECT_NEAR(rows[0].moisture, 0.25, 1e-9) << text;
        EXPECT_NEAR(rows[0].temperature, 20, 1e-9) << text;
    }
}

TEST(Degrees, AreReadInEveryWayOfWritingThem) {
    for (const char* text : {"33°30'36\"S 70°15'00\"W", "S 33 30.6, W 70 15", "-33.51, -70.25",
                             "70.25W 33.51S", "33,51 S; 70,25 W", "POINT (-70.25 -33.51)"})
        EXPECT_LT(glm::distance(parseLonLat(text).value_or(Point(0)), Point(-70.25, -33.51)), 1e-9) << text;
    for (const char* text : {"33 61 N, 7 E", "33 N 34 S", "33 30 70 15", "-33 N, 7 E"})
        EXPECT_FALSE(parseLonLat(text)) << text;
}

} // namespace tilth::test
