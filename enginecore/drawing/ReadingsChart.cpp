#include "drawing/ReadingsChart.h"

#include "base/Text.h"
#include "render/Overlays.h"

#include <ranges>

namespace tilth {
namespace {

constexpr Colour rainColour = Colour::fromHex(0x56b4e9, 170);
constexpr Colour irrigationColour = Colour::fromHex(0x009e73, 200);
constexpr Colour refillColour = Colour::fromHex(0xe04040);
constexpr Colour flagColour = Colour::fromHex(0xe04040, 60);

/// From warm at the top to cool further down, and all readable on white and on dark grey.
Colour colourOfDepth(size_t rank) {
    constexpr std::array<std::uint32_t, 6> colours{0xe08a00, 0xcc5fa0, 0x8f7fe0,
                                                   0x3d8fd8, 0x2aa8a0, 0x8a9a30};
    return Colour::fromHex(colours[rank % colours.size()]);
}

class ChartPainter {
public:
    ChartPainter(const ReadingsChart& chart, VectorCanvas& canvas, const Extent& room, const Lettering& text)
        : chart_(chart),
          canvas_(canvas),
          text_(text),
          plot_{room.min + Point(3.4, 1.9) * text.size, room.max - Point(0.8, 1.7) * text.size},
          key_(room.min + Point(0.5, 0.9) * text.size),
          keyEnd_(room.max.x) {
        const auto include = [&](double value) {
            range_ = {std::fmin(range_.min, value), std::fmax(range_.max, value)};
        };
        for (const ReadingsChart::Line& line : chart.lines)
            std::ranges::for_each(line.days, include);
        std::ranges::for_each(chart.coming, include);
        include(chart.capacity);
        include(chart.refill);
        range_ = std::isnan(range_.min) ? Range{0, 1} : range_;
        const double span = std::max(range_.span(), 0.02);
        range_ = {range_.min - 0.06 * span, range_.min + 1.22 * span}; // With room for the rain.
    }

    Extent draw() {
        drawAxes();
        for (const Flag& flag : chart_.flags)
            canvas_.box({{xOf(dayOf(flag.from) - 0.5) - 0.5, plot_.min.y},
                         {xOf(dayOf(flag.to) + 0.5) + 0.5, plot_.max.y}},
                        {flagColour});
        for (size_t rank = 0; const ReadingsChart::Line& line : chart_.lines) {
            const Colour colour = colourOfDepth(rank++);
            const bool isFocus = line.gauge == chart_.focus;
            drawLine(line.days, colour, text_.size * (isFocus ? 0.18 : 0.08));
            for (size_t day = 0; isFocus && day < chart_.coming.size(); ++day) {
                const Point dot(xOf(dayOf(chart_.start) + double(day) + 1), yOf(chart_.coming[day]));
                canvas_.box({dot - 0.11 * text_.size, dot + 0.11 * text_.size}, {colour});
            }
            addKey(chart_.measures.depthsText(formatNumber(line.gauge.depth())), colour);
        }
        drawLevel(chart_.capacity, "capacity", text_.colour);
        drawLevel(chart_.refill, "refill", refillColour);
        drawWater();
        if (!chart_.flags.empty())
            addKey("flagged", flagColour);
        return plot_;
    }

private:
    double dayOf(Date date) const { return double((date - chart_.first).count()); }
    double xOf(double day) const {
        return std::lerp(plot_.min.x, plot_.max.x,
                         std::clamp((day + 0.5) / (dayOf(chart_.last) + 1), 0.0, 1.0));
    }
    double yOf(double value) const {
        return std::lerp(plot_.max.y, plot_.min.y, (value - range_.min) / range_.span());
    }

    void addKey(const std::string& name, Colour colour) {
        const double width = text_.size * (1.7 + 0.56 * double(name.size()));
        if (key_.x + width - text_.size > keyEnd_)
            return;
        canvas_.box({key_ - Point(0, 0.3 * text_.size), key_ + Point(0.6, 0.3) * text_.size}, {colour});
        canvas_.label(key_ + Point(0.9 * text_.size, 0), name, {text_.size, text_.colour, false});
        key_.x += width;
    }

    void drawAxes() {
        Colour faint = text_.colour;
        faint.alpha = 45;
        const double step = roundStep(range_.span() * std::min(3.6 * text_.size / plot_.size().y, 0.5));
        for (int tick = int(std::ceil(range_.min / step)); tick * step <= range_.max; ++tick) {
            canvas_.line({{plot_.min.x, yOf(tick * step)}, {plot_.max.x, yOf(tick * step)}}, faint, 0.6);
            canvas_.label({plot_.min.x - 1.7 * text_.size, yOf(tick * step)},
                          fmt::format("{:.4g}", tick * step), text_);
        }
        const bool byMonths = dayOf(chart_.last) > 100;
        const int daysApart = dayOf(chart_.last) < 14 ? 1 : 7;
        double taken = plot_.min.x - 3 * text_.size;
        for (Date date = chart_.first; date <= chart_.last; ++date) {
            const std::string name = formatDate(date).substr(byMonths ? 0 : 5, byMonths ? 7 : 5);
            const double x = xOf(dayOf(date));
            const double half = 0.33 * text_.size * double(name.size());
            if ((byMonths ? !formatDate(date).ends_with("-01")
                          : (chart_.start - date).count() % daysApart != 0) ||
                x - half < taken || x + half > keyEnd_)
                continue;
            canvas_.line({{x, plot_.min.y}, {x, plot_.max.y}}, faint, 0.6);
            canvas_.label({x, plot_.max.y + 0.9 * text_.size}, name, text_);
            taken = x + half + text_.size;
        }
    }

    void drawLine(const std::vector<float>& days, Colour colour, double width) {
        Ring run;
        for (size_t day = 0; day <= days.size(); ++day)
            if (day < days.size() && !std::isnan(days[day])) {
                run.emplace_back(xOf(double(day)), yOf(days[day]));
            } else if (!run.empty()) {
                if (run.size() == 1)
                    run = {run[0] - Point(width, 0), run[0] + Point(width, 0)};
                canvas_.line(std::exchange(run, {}), colour, width);
            }
    }

    void drawLevel(double value, const std::string& name, Colour colour) {
        if (std::isnan(value))
            return;
        for (int dash = 0; dash < int(plot_.size().x / 8); ++dash)
            canvas_.box(
                {{plot_.min.x + 8 * dash, yOf(value) - 0.4}, {plot_.min.x + 8 * dash + 5, yOf(value) + 0.4}},
                {colour});
        addKey(name, colour);
    }

    /// Hanging from the top.
    void drawWater() {
        glm::dvec2 most(0);
        for (const DayWater& day : chart_.water.days)
            most = glm::max(most, {day.rain, day.irrigation});
        for (size_t index = 0; index < chart_.water.days.size(); ++index) {
            const DayWater& day = chart_.water.days[index];
            double top = plot_.min.y;
            for (const auto& [millimetres, colour] :
                 {std::pair{day.rain, rainColour}, {day.irrigation, irrigationColour}})
                if (const double length =
                        0.3 * plot_.size().y * millimetres / std::max({most.x, most.y, 10.0});
                    length > 0) {
                    canvas_.box({{xOf(double(index) - 0.4), top}, {xOf(double(index) + 0.4), top + length}},
                                {colour});
                    top += length;
                }
        }
        if (most.y > 0)
            addKey("irrigation ≤ " + chart_.measures.waterText(most.y), irrigationColour);
        if (most.x > 0)
            addKey("rain ≤ " + chart_.measures.waterText(most.x), rainColour);
    }

    const ReadingsChart& chart_;
    VectorCanvas& canvas_;
    Lettering text_;
    Extent plot_;
    Point key_;
    double keyEnd_;
    Range range_{NAN, NAN};
};

} // namespace

ReadingsChart ReadingsChart::of(const FittedSoils& fitted, const std::vector<int>& probes, Gauge focus,
                                Date first, const Forecast* forecast) {
    const FarmRecord& record = *fitted.record;
    ReadingsChart chart{.first = first, .last = record.last, .focus = focus, .start = record.last};
    for (const Gauge gauge : record.gauges(focus.quantity)) {
        Line line{gauge, record.meansFrom(first, gauge, probes)};
        if (!std::isnan(meanOfKnown(line.days)))
            chart.lines.push_back(std::move(line));
    }
    glm::dvec3 levels(0);
    for (const int probe : probes)
        for (const SoilColumn::Layer& layer :
             fitted.soils[probe] ? fitted.soils[probe]->layers : std::vector<SoilColumn::Layer>())
            if (layer.series && layer.series->gauge.isLike(focus))
                levels += glm::dvec3(layer.capacity, fitted.soils[probe]->refillOf(layer), 1);
    chart.capacity = levels.x / levels.z;
    chart.refill = levels.y / levels.z;
    for (const Forecast::Course& course :
         forecast ? std::span(forecast->courses) : std::span<const Forecast::Course>())
        if (course.layer.series->gauge.isLike(focus) &&
            std::ranges::count(probes, course.probe - record.probes.data()) > 0) {
            chart.coming.resize(course.days.size());
            for (size_t day = 0; day < course.days.size(); ++day)
                chart.coming[day] += course.days[day] / levels.z;
        }
    chart.last += std::chrono::days(chart.coming.size());
    // Irrigation is shown where the probes share a field.
    const auto field = std::ranges::find_if(
        fitted.fields, [&](const ProbedField& each) { return std::ranges::includes(each.probes, probes); });
    chart.water =
        (field == fitted.fields.end() ? ProbedField{} : *field).water(fitted.weather, first, chart.last);
    if (const CheckedSeries* series = probes.size() == 1 ? record.probes[probes[0]].find(focus) : nullptr)
        std::ranges::copy_if(series->flags, std::back_inserter(chart.flags), [&](const Flag& flag) {
            return flag.count > 0 && !flag.isOverruled && flag.to >= first;
        });
    return chart;
}

Extent ReadingsChart::draw(VectorCanvas& canvas, const Extent& room, const Lettering& text) const {
    return ChartPainter(*this, canvas, room, text).draw();
}

} // namespace tilth
