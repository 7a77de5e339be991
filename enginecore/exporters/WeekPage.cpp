#include "exporters/WeekPage.h"

#include "base/Text.h"
#include "drawing/ReadingsChart.h"
#include "exporters/WebPage.h"

#include <fmt/ranges.h>

namespace tilth {
namespace {

// So much fits on a page.
constexpr size_t mostFieldRows = 12;
constexpr size_t mostCharts = 4;
constexpr size_t mostVisitsListed = 8;

PlanTable weekTable(const FittedSoils& fitted, const std::vector<const ProbedField*>& fields,
                    const Forecast* forecast, Gauge gauge, Measures measures) {
    const FarmRecord& record = *fitted.record;
    const PlanTable advice = forecast ? adviceTable(*forecast, measures) : PlanTable{};
    PlanTable table{"Fields",
                    {"Field", "Moisture", "Change", "Rain", "Irrigated", "Irrigate by", "Range", "Amount"}};
    for (const ProbedField* field : fields) {
        // The change is of the same probes, so that one that drops out does not pass for weather.
        std::vector<float> changes;
        for (const int probe : field->probes)
            if (const CheckedSeries* series = record.probes[probe].find(gauge))
                changes.push_back(series->on(record.last) - series->on(record.last - std::chrono::days(7)));
        DayWater sum{0};
        for (const DayWater& day :
             field->water(fitted.weather, record.last - std::chrono::days(6), record.last).days)
            sum = {sum.referenceEt + day.referenceEt, sum.rain + day.rain, sum.irrigation + day.irrigation};
        const double now = record.meansFrom(record.last, gauge, field->probes)[0];
        const double change = meanOfKnown(changes);
        auto& row = table.rows.emplace_back(
            std::vector<std::string>{field->name.empty() ? "Outside the fields" : field->name,
                                     std::isnan(now) ? "–" : fmt::format("{:.3f}", now),
                                     std::isnan(change) ? "–" : fmt::format("{:+.3f}", change),
                                     std::isnan(sum.referenceEt) ? "not known" : measures.waterText(sum.rain),
                                     measures.waterText(sum.irrigation), "–", "–", "–"});
        for (const std::vector<std::string>& own : advice.rows)
            if (own[0] == field->name)
                std::copy_n(own.begin() + 1, 3, row.end() - 3);
    }
    return table;
}

std::string visitsAsHtml(const FarmRecord& record, Measures measures) {
    const std::vector<Visit> visits = record.visits();
    std::string html = "<h2>Probes that need a visit</h2><p>";
    std::vector<std::string> others;
    for (size_t index = 0; index < visits.size(); ++index)
        if (index < mostVisitsListed)
            html += fmt::format("<b>{}</b>: {}<br>\n", asMarkup(visits[index].probe->name),
                                asMarkup(describeVisit(visits[index], measures)));
        else
            others.push_back(visits[index].probe->name);
    return html +
           (visits.empty()   ? "None."
            : others.empty() ? ""
                             : "Also " + asMarkup(someOf(others, 20)) + '.') +
           "</p>\n";
}

} // namespace

PlanTable adviceTable(const Forecast& forecast, Measures measures) {
    PlanTable table{"Irrigation", {"Field", "Irrigate by", "Range", "Amount"}};
    const auto rangeOf = [&](const Advice& advice) -> std::string {
        if (!advice.earliest || advice.latest == forecast.start)
            return "–";
        const std::string from = formatDate(*advice.earliest).substr(5);
        return advice.latest ? from + " to " + formatDate(*advice.latest).substr(5) : "from " + from;
    };
    for (const Advice& advice : forecast.fields)
        table.rows.push_back({advice.field,
                              advice.by ? (advice.by == forecast.start ? "now" : formatDate(*advice.by))
                              : advice.probes == 0 ? "no probe"
                              : advice.isIdle      ? "off season"
                                                   : "not yet",
                              rangeOf(advice), advice.by ? measures.waterText(advice.amount) : "–"});
    return table;
}

std::string describeVisit(const Visit& visit, Measures measures) {
    return fmt::format("{} at {} since {}", nameOf(visit.fault),
                       measures.depthsText(fmt::format("{}", fmt::join(visit.depths, " "))),
                       formatDate(visit.since));
}

Result<> exportWeek(const Query& query, const ExportRequest& request, OutputSet& output,
                    ExportReport& report) {
    TILTH_TRY(const auto fitted, soilsOf(query, request.weather));
    const FarmRecord& record = *fitted->record;
    const auto handover = query.project.onlyOrUsual<Handover>();
    const Measures measures = handover.measures();
    const Gauge gauge =
        record.gaugeNear(Quantity::Moisture, query.project.onlyOrUsual<Readings>().depth).value_or(Gauge{});
    // A scheduled job should still get its page when there is no forecast.
    Warnings notes;
    const Result<Forecast> made = fitted->forecast(14, notes);
    const Forecast* forecast = made ? &*made : nullptr;
    if (!made)
        notes.push_back("there is no forecast: " + made.error().message);

    // The most urgent come first.
    std::vector<const ProbedField*> fields;
    for (const ProbedField& field : fitted->fields)
        if (!field.probes.empty())
            fields.push_back(&field);
    std::ranges::stable_sort(fields, {}, [&](const ProbedField* field) {
        return forecast && !field->name.empty()
                   ? forecast->fields[field - fitted->fields.data()].by.value_or(Date::max())
                   : Date::max();
    });
    if (fields.size() > mostFieldRows)
        notes.push_back(
            fmt::format("only the {} most urgent of the {} fields are listed; tilth forecast gives all",
                        mostFieldRows, fields.size()));
    fields.resize(std::min(fields.size(), mostFieldRows));

    const size_t charts = std::min(fields.size(), fields.size() > 6 ? 2 : mostCharts);
    const Point size(charts == 1 ? 510 : 255, charts == 1 ? 190 : 118);
    SvgCanvas canvas;
    for (size_t index = 0; index < charts; ++index) {
        const Point corner = size * Point(glm::ivec2(index % 2, index / 2));
        ReadingsChart chart = ReadingsChart::of(*fitted, fields[index]->probes, gauge,
                                                record.last - std::chrono::days(27), forecast);
        chart.measures = measures;
        canvas.label(corner + Point(3, 12), fields[index]->name, {9, {}, false});
        chart.draw(canvas, {corner + Point(0, 18), corner + size}, {charts == 1 ? 7.5 : 6, {60, 60, 60}});
    }
    std::string body = fmt::format("<p>{} to {}. Moisture is the mean of the sound probes at {}, as a share "
                                   "of volume. Dots are its forecast.</p>\n",
                                   formatDate(record.last - std::chrono::days(6)), formatDate(record.last),
                                   measures.depthsText(formatNumber(gauge.depth())));
    body += htmlOf(weekTable(*fitted, fields, forecast, gauge, measures));
    body += canvas.markup({510, size.y * std::ceil(double(charts) / 2)},
                          "Four weeks of moisture, and the forecast");
    body += visitsAsHtml(record, measures);
    body += fmt::format("<p style=\"font-size: 7.5pt\">{}", adviceCaveat);
    for (const std::string& note : notes)
        body += "<br>\nNote: " + asMarkup(note) + '.';
    report.warnings += notes;
    return output.add(request.file,
                      webPage(handover.title.empty() ? "The week's readings" : handover.title + ": the week",
                              body + "</p>"));
}

} // namespace tilth
