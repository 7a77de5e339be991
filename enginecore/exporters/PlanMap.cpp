#include "exporters/PlanMap.h"

#include "base/Parallel.h"
#include "drawing/FarmDrawing.h"
#include "geo/Rasterise.h"
#include "geo/RegionAlgebra.h"
#include "project/SensorQueries.h"
#include "terrain/Slope.h"

#include <set>

namespace tilth {

namespace {

constexpr Colour paper{255, 255, 255};
constexpr Ink exclusionInk{{213, 94, 0, 50}, {213, 94, 0}, 0.7};

/// The photo, or else the hillshade. Pale, so that it takes little ink and the marks stand out.
Image backgroundOf(const PlanContent& plan, const PixelFrame& frame) {
    const Ground& ground = *plan.network->land->ground;
    Image image(frame.columns, frame.rows);
    const double reach = std::max(ground.shape().cellWidth(), frame.pixelSize().x);
    parallelFor(frame.rows, [&](int y) {
        for (int x = 0; x < frame.columns; ++x) {
            const Point place = frame.centreOf(x, y);
            const auto rise = [&](Point step) {
                return (ground.heightNear(place + step) - ground.heightNear(place - step)) / reach;
            };
            const double grey =
                ground.heightAt(place)
                    ? 135 + 120 * std::max(glm::dot(normalOf({rise({reach, 0}), rise({0, reach})}),
                                                    {-0.5, 0.5, 0.707}),
                                           0.0)
                    : 255;
            const Colour seen = plan.photo ? plan.photo->at(place) : noInk;
            const auto blend = [&](int level) {
                return std::uint8_t(std::lerp(grey, 50 + 0.8 * level, seen.alpha / 255.0));
            };
            image(x, y) = {blend(seen.red), blend(seen.green), blend(seen.blue)};
        }
    });
    return image;
}

enum class PlanMark { Sensor, Failing, Unknown, Gateway };

PlanMark markOf(const PlannedPlace& station) {
    return station.node->as<Gateway>()                  ? PlanMark::Gateway
           : station.link && station.link->margin() < 0 ? PlanMark::Failing
           : station.link && !station.link->isKnown     ? PlanMark::Unknown
                                                        : PlanMark::Sensor;
}

/// They differ in shape too, for a printer without colour.
void drawMark(VectorCanvas& canvas, PlanMark mark, Point place, double radius, std::string_view text) {
    constexpr std::array<int, 4> corners{24, 4, 6, 3};
    constexpr std::array<Colour, 4> fills{paper, {179, 38, 30}, {200, 200, 200}, {0, 70, 140}};
    const int count = corners[int(mark)];
    Ring ring;
    for (int corner = 0; corner < count; ++corner)
        ring.push_back(place + radius * (1 + 7.0 / (count * count)) *
                                   Point(std::sin(glm::radians(360.0 * corner / count)),
                                         -std::cos(glm::radians(360.0 * corner / count))));
    const bool isDark = mark == PlanMark::Failing || mark == PlanMark::Gateway;
    canvas.shape({ring}, {fills[int(mark)], isDark ? paper : Colour{}, radius / 12});
    canvas.label(
        place, text,
        {radius * (text.size() > 2 || mark == PlanMark::Gateway ? 0.9 : 1.15), isDark ? paper : Colour{}});
}

/// The place that is farthest inside, of some hundreds, with a wish to be clear of the marks.
Point placeForName(const RegionIndex& field, const std::vector<PlannedPlace>& stations) {
    const PixelFrame frame{field.extent(), 21, 21};
    std::pair<double, Point> best{-1, field.extent().centre()};
    forEachSpan(frame, field.region(), [&](int row, int first, int end) {
        for (int column = first; column < end; ++column) {
            const Point place = frame.centreOf(column, row);
            double room = glm::length((place - field.nearestOnBoundary(place)));
            for (const PlannedPlace& station : stations)
                room = std::min(room, glm::length((place - station.place) * Point(0.6, 2)));
            best = room > best.first ? std::pair(room, place) : best;
        }
    });
    return best.second;
}

class PlanMap {
public:
    PlanMap(VectorCanvas& canvas, const PlanContent& plan, const Farm::Plot* field, const Extent& room)
        : canvas_(canvas), plan_(plan), field_(field) {
        shown_ = field ? field->area.extent() : plan.covered->field.extent();
        for (const PlannedPlace& station : plan.stations)
            shown_.add(field ? shown_.min : station.place);
        const Point most = room.size() - Point(0, legendHeight);
        perMetre_ = std::min((most.x - 60) / shown_.size().x, (most.y - 60) / shown_.size().y);
        const Point size(most.x, std::max(std::round(shown_.size().y * perMetre_ + 60), 120.0));
        shown_ = {shown_.centre() - size / perMetre_ / 2.0, shown_.centre() + size / perMetre_ / 2.0};
        box_ = {room.min, room.min + size};
    }

    Result<double> draw() {
        const glm::ivec2 pixels = box_.size() * (plan_.photo && !field_ ? 2.5 : plan_.photo ? 1.6 : 1.0);
        TILTH_CHECK(canvas_.picture(backgroundOf(plan_, {shown_, pixels.x, pixels.y}), box_));
        drawAreas();
        const double apart = std::sqrt(plan_.covered->field.area() / double(plan_.stations.size() + 1));
        for (const PlannedPlace& station : plan_.stations)
            if (shown_.grown(-8 / perMetre_).contains(station.place)) {
                const PlanMark mark = *marks_.insert(markOf(station)).first;
                drawMark(canvas_, mark, at(station.place),
                         mark == PlanMark::Gateway ? 7 : std::clamp(0.3 * apart * perMetre_, 1.2, 7.5),
                         station.mark);
            }
        drawScaleAndNorth();
        canvas_.box(box_, {.line = {120, 120, 120}});
        drawLegend();
        return box_.size().y + legendHeight;
    }

private:
    static constexpr double legendHeight = 36;

    Point at(Point place) const {
        return box_.min + perMetre_ * Point(place.x - shown_.min.x, shown_.max.y - place.y);
    }

    /// False if none of it is on the map.
    bool drawRegion(const Region& region, const Ink& ink) {
        std::vector<Ring> rings;
        if (region.extent().overlaps(shown_))
            intersectionOf(region, Region::rectangle(shown_)).forEachRing([&](const Ring& ring) {
                std::ranges::transform(ring, std::back_inserter(rings.emplace_back()),
                                       [&](Point corner) { return at(corner); });
            });
        if (!rings.empty())
            canvas_.shape(rings, ink);
        return !rings.empty();
    }

    static Ink inkOfZone(int number) {
        Colour fill = colourOfZone(number);
        fill.alpha = 110;
        return {fill, colourOfZone(number), 0.4};
    }

    void drawAreas() {
        for (const Farm::Plot& field : plan_.farm.fields())
            for (const Node* zone : !field_ || &field == field_ ? field.zones : std::vector<const Node*>())
                drawRegion(*zone->as<Zone>()->outline,
                           inkOfZone(*zones_.insert(zone->as<Zone>()->number).first));
        for (const Farm::Plot& field : plan_.farm.fields())
            drawRegion(field.area.region(), field_ && &field != field_
                                                ? Ink{{255, 255, 255, 110}, {110, 110, 110}, 0.6}
                                                : Ink{noInk, {}, 1.2});
        for (const Region& zone : exclusionsOf(plan_.project))
            hasExclusions_ = drawRegion(zone, exclusionInk) || hasExclusions_;
        for (const Farm::Plot& field : plan_.farm.fields())
            if (!field_ && plan_.fields.size() > 1)
                canvas_.label(
                    at(placeForName(field.area, plan_.stations)), field.name(),
                    {std::clamp(0.12 * std::sqrt(field.area.area()) * perMetre_, 4.5, 8.5), {}, true, true});
    }

    void drawScaleAndNorth() {
        const Measures& measures = plan_.measures;
        const double length = roundStep(measures.length(shown_.size().x) / 4);
        const Point bar(length / measures.length(1) * perMetre_, 3);
        const Point start(box_.min.x + 12, box_.max.y - 12);
        canvas_.box({start, start + bar}, {paper, {}});
        canvas_.box({start, start + bar * Point(0.5, 1)}, {Colour{}});
        canvas_.label(start + Point(bar.x / 2, -7), fmt::format("{:g} {}", length, measures.lengthUnit()),
                      {8, {}, true, true});
        const Point tip(box_.max.x - 14, box_.min.y + 7);
        canvas_.shape({{tip, tip + Point(5, 16), tip + Point(0, 12), tip + Point(-5, 16)}},
                      {Colour{}, paper});
        canvas_.label(tip + Point(0, 23), "N", {9, {}, true, true});
    }

    /// Of what this map shows, and nothing else.
    void drawLegend() {
        Point place(box_.min.x + 7, box_.max.y + 12);
        const auto entry = [&](const std::string& text) {
            const double width = 26 + 4.3 * double(text.size());
            if (place.x + width > box_.max.x + 14)
                place = {box_.min.x + 7, place.y + 14};
            canvas_.label(place + Point(10, 0), text, {8, {}, false});
            return std::exchange(place, place + Point(width, 0));
        };
        constexpr std::array names{"Sensor", "Sensor whose link fails", "Sensor whose link is unknown",
                                   "Gateway"};
        for (const PlanMark mark : marks_)
            drawMark(canvas_, mark, entry(names[int(mark)]), 4, "");
        const auto swatch = [&](const std::string& text, const Ink& ink) {
            const Point middle = entry(text);
            canvas_.box({middle - Point(6, 4), middle + Point(6, 4)}, ink);
        };
        swatch("Field", {noInk, {}, 1.2});
        if (hasExclusions_)
            swatch("Keep out", exclusionInk);
        for (const int zone : zones_)
            swatch(fmt::format("Zone {}", zone), inkOfZone(zone));
    }

    VectorCanvas& canvas_;
    const PlanContent& plan_;
    const Farm::Plot* field_;
    Extent shown_;
    Extent box_;
    double perMetre_;
    std::set<PlanMark> marks_;
    std::set<int> zones_;
    bool hasExclusions_ = false;
};

} // namespace

Result<double> drawPlanMap(VectorCanvas& canvas, const PlanContent& plan, const Farm::Plot* field,
                           const Extent& room) {
    return PlanMap(canvas, plan, field, room).draw();
}

} // namespace tilth
