#include "io/table/Dialects.h"

#include "base/Text.h"
#include "io/table/Headings.h"

namespace tilth {

namespace {

/// The first that fits counts. Units that a file states win over these.
const std::vector<Dialect>& dialects() {
    static const std::vector<Dialect> all{
        // Climate Data Online gives standard or metric units, and the GHCN-Daily files give tenths.
        {.name = "NOAA",
         .headings = "station date tmax tmin prcp",
         .columns = "awnd=wind tobs= tavg= wsf2= wsf5= wsfg= wsf1= wsfm= wsfi= wdmv= tsun= adpt= awbt= "
                    "rhav=humidity rhmx=rhmax rhmn=rhmin",
         .systems = {{"F", "in", "mph", 0, 2}, {"C", "mm", "m/s", 1, 1}, {"0.1C", "0.1mm", "0.1m/s", 0, 0}},
         .windHeight = 10},
        {.name = "NOAA",
         .headings = "station date tmax tmin name",
         .columns = "tobs= tavg=",
         .systems = {{"F", "in", "mph", 0, 2}, {"C", "mm", "m/s", 1, 1}, {"0.1C", "0.1mm", "0.1m/s", 0, 0}},
         .windHeight = 10},
        // Its units are in the list above the headings.
        {.name = "NASA POWER",
         .opening = "-BEGIN HEADER-",
         .columns = "ts= t2mwet= t2mrange= qv2m= ws10mrange= ws50mrange= ws2mrange="},
        {.name = "Daymet", .headings = "yday dayl", .radiationIsOfDaylight = true},
        {.name = "Open-Meteo", .opening = "latitude", .columns = "showerssum= showers= windspeed100m="},
        {.name = "CIMIS", .headings = "stnid cimisregion", .windHeight = 2, .order = DateOrder::MonthFirst},
        {.name = "DWD",
         .headings = "stationsid messdatum",
         .columns = "txk=tmax:C tnk=tmin:C rsk=rain:mm fm=wind:m/s sdk=sunshine:h vpm=vapour-pressure:hPa "
                    "upm=humidity:% tttu=temperature:C "
                    "rftu=humidity:% r1=rain:mm fx= rskf= shktag= nm= pm= tmk= tgk=",
         .windHeight = 10},
        {.name = "KNMI",
         .headings = "stn yyyymmdd",
         .columns = "tx=tmax:0.1C tn=tmin:0.1C t=temperature:0.1C td=dew-point:0.1C rh=rain:0.1mm "
                    "q=radiation:J/cm2 sq=sunshine:0.1h fg=wind:0.1m/s "
                    "fh=wind:0.1m/s ug=humidity:% u=humidity:% ux=rhmax:% un=rhmin:% h=time dd= rhx= rhxh= "
                    "t10n= t10nh=",
         .windHeight = 10,
         .trace = -1},
        // Its daily windspeed is the day's highest.
        {.name = "Visual Crossing",
         .headings = "datetime tempmax tempmin",
         .columns = "windspeed= solarenergy=radiation:MJ/m2 solarradiation= humidity=humidity:%",
         .systems = {{"F", "in", "mph"}, {"C", "mm", "km/h"}},
         .windHeight = 10},
        {.name = "Visual Crossing",
         .headings = "datetime temp precipprob",
         .columns = "solarradiation=radiation:W/m2 solarenergy= humidity=humidity:%",
         .systems = {{"F", "in", "mph"}, {"C", "mm", "km/h"}},
         .windHeight = 10},
        {.name = "Meteostat",
         .headings = "tmax tmin prcp wspd wpgt",
         .columns = "wspd=wind:km/h tsun=sunshine:min wpgt= pres=",
         .windHeight = 10},
        {.name = "gridMET",
         .headings = "tmmx tmmn",
         .columns =
             "tmmx=tmax:K tmmn=tmin:K pr=rain:mm srad=radiation:W/m2 vs=wind:m/s rmax=rhmax:% rmin=rhmin:%",
         .windHeight = 10},
        {.name = "Campbell TOA5", .opening = "TOA5", .stampsClose = true, .nameCell = 1},
        {.name = "METER ZENTRA", .opening = "z6-", .stampsClose = true, .nameCell = 0},
        {.name = "HOBO", .opening = "Plot Title:", .nameCell = 0},
    };
    return all;
}

} // namespace

const Dialect& Dialect::of(const Table& table) {
    static const Dialect unknown;
    const auto found = std::ranges::find_if(dialects(), [&](const Dialect& dialect) {
        return (dialect.opening.empty() ||
                std::ranges::any_of(
                    table.preamble(),
                    [&](const Table::Cells& line) { return line[0].starts_with(dialect.opening); })) &&
               std::ranges::all_of(words(dialect.headings), [&](std::string_view key) {
                   return std::ranges::count(table.headings(), key, headingKey) > 0;
               });
    });
    return found == dialects().end() ? unknown : *found;
}

} // namespace tilth
