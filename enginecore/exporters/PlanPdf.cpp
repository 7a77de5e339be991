#include "base/Text.h"
#include "exporters/PlanMap.h"
#include "exporters/PlanPage.h"
#include "io/Pdf.h"

namespace tilth {

namespace {

/// Lays the plan down the pages: A4, or Letter with US units.
class PlanPrinter {
public:
    explicit PlanPrinter(const PlanContent& plan)
        : plan_(plan),
          page_(plan.measures.isUs ? Point(612, 792) : Point(595.28, 841.89)),
          pdf_(page_, plan.title()) {}

    Result<std::string> print(const Job& job) {
        say("<b>" + asMarkup(plan_.title()) + "</b>", 19);
        if (!plan_.handover.date.empty())
            say(asMarkup(plan_.handover.date), 11);
        say(plan_.summary(), 9.5);
        TILTH_CHECK(map(nullptr, 430));
        table(plan_.fieldTable());
        table(plan_.bill());
        places("Gateways", [](const PlannedPlace& station) { return station.node->as<Gateway>(); });

        for (size_t index = 0; const Farm::Plot& field : plan_.farm.fields()) {
            TILTH_CHECK(job.proceed());
            TILTH_CHECK(fieldPage(field, plan_.fields[index++]));
        }
        places("Sensors outside the fields", [&](const PlannedPlace& station) {
            return station.node->as<Sensor>() && !plan_.farm.fieldAt(station.place);
        });
        heading("Assumptions", 30);
        for (const std::string& item : plan_.assumptions())
            say(item, 8.5);
        turnPage();
        return pdf_.finish();
    }

private:
    static constexpr double margin = 42;

    double width() const { return page_.x - 2 * margin; }

    void turnPage() {
        pdf_.write({margin, page_.y - 32},
                   {fmt::format("{} · page {}", asMarkup(plan_.title()), number_++), width(), 7.5, true});
        pdf_.endPage();
        y_ = margin;
    }

    /// True if that took a new page.
    bool makeRoom(double height) {
        const bool turns = y_ > margin && y_ + height > page_.y - margin;
        if (turns)
            turnPage();
        return turns;
    }

    void say(const std::string& markup, double size) {
        const PdfDocument::Paragraph text{markup, width(), size};
        makeRoom(pdf_.heightOf(text));
        pdf_.write({margin, y_}, text);
        y_ += pdf_.heightOf(text) + 5;
    }

    /// It stays with so much of what follows.
    void heading(const std::string& text, double following) {
        y_ += 8;
        makeRoom(20 + following);
        say("<b>" + asMarkup(text) + "</b>", 12);
    }

    void rule() { pdf_.box({{margin, y_}, {page_.x - margin, y_ + 0.4}}, {{170, 170, 170}}); }

    Result<> map(const Farm::Plot* field, double mostHeight) {
        makeRoom(mostHeight);
        TILTH_TRY(const double height,
                  drawPlanMap(pdf_, plan_, field, {{margin, y_ + 3}, {page_.x - margin, y_ + mostHeight}}));
        y_ += height - 4;
        return {};
    }

    void table(const PlanTable& content) {
        heading(content.title, 16.0 * std::min(double(content.rows.size()) + 2, 9.0));
        constexpr double gap = 5;
        const double narrow = (width() + gap) / (double(content.headings.size()) + 0.8);
        const auto cellsOf = [&](const std::vector<std::string>& row, bool isBold) {
            std::vector<PdfDocument::Paragraph> cells;
            cells.reserve(row.size());
            for (const std::string& cell : row)
                cells.push_back({isBold ? "<b>" + asMarkup(cell) + "</b>" : asMarkup(cell),
                                 narrow * (cells.empty() ? 1.8 : 1) - gap, 8.5,
                                 std::ssize(cells) >= content.textColumns});
            return cells;
        };
        const auto heightOf = [&](const std::vector<PdfDocument::Paragraph>& cells) {
            return 5 + pdf_.heightOf(std::ranges::max(cells, {},
                                                      [&](const auto& cell) { return pdf_.heightOf(cell); }));
        };
        const auto put = [&](const std::vector<PdfDocument::Paragraph>& cells) {
            for (double x = margin; const PdfDocument::Paragraph& cell : cells)
                pdf_.write({std::exchange(x, x + cell.width + gap), y_ + 2.5}, cell);
            y_ += heightOf(cells);
            rule();
        };
        put(cellsOf(content.headings, true));
        for (const std::vector<std::string>& row : content.rows) {
            const auto cells = cellsOf(row, content.hasTotal && &row == &content.rows.back());
            if (makeRoom(heightOf(cells)))
                put(cellsOf(content.headings, true));
            put(cells);
        }
        y_ += 4;
    }

    std::string describe(const PlannedPlace& station) const {
        const Measures& measures = plan_.measures;
        std::vector<std::string> facts;
        if (const auto* gateway = station.node->as<Gateway>())
            facts.push_back("Mast of " + measures.lengthText(gateway->mast));
        if (!station.depths.empty())
            facts.push_back("Depth " + measures.depthsText(station.depths));
        if (!station.zone.empty())
            facts.push_back(station.zone);
        if (const auto& link = station.link)
            facts.push_back(fmt::format(
                "to G{}, margin {} dB, {}", link->gateway + 1, PlanContent::marginText(*link),
                link->spreadingFactor > 0 ? fmt::format("SF{}", link->spreadingFactor) : "no link"));
        const auto* sensor = station.node->as<Sensor>();
        return fmt::format("<b>{}</b>    {}\n{}\n{}", asMarkup(station.node->name),
                           station.lonLat
                               ? fmt::format("{:.6f}, {:.6f}", station.lonLat->y, station.lonLat->x)
                               : fmt::format("{} east, {} north", measures.lengthText(station.place.x),
                                             measures.lengthText(station.place.y)),
                           asMarkup(fmt::format("{}", fmt::join(facts, " · "))),
                           !sensor                                    ? ""
                           : sensor->reason.empty() && sensor->locked ? "Kept where it stands"
                                                                      : asMarkup(sensor->reason));
    }

    template <class Test>
    void places(std::string title, Test isWanted) {
        constexpr double code = 50;
        for (const PlannedPlace& station : plan_.stations) {
            if (!isWanted(station))
                continue;
            const PdfDocument::Paragraph text{describe(station), width() - code - 50, 8.5};
            const double height = std::max(pdf_.heightOf(text), station.lonLat ? code : 0) + 16;
            if (!title.empty())
                heading(std::exchange(title, ""), height);
            makeRoom(height);
            rule();
            pdf_.write({margin, y_ + 7}, {"<b>" + station.mark + "</b>", 36, 11});
            pdf_.write({margin + 36, y_ + 8}, text);
            if (const Point corner(page_.x - margin - code, y_ + 8); station.lonLat)
                pdf_.qrCode({corner, corner + code}, fmt::format("https://maps.google.com/?q={:.6f},{:.6f}",
                                                                 station.lonLat->y, station.lonLat->x));
            y_ += height;
        }
    }

    Result<> fieldPage(const Farm::Plot& field, const FieldFigures& figures) {
        turnPage();
        say("<b>" + asMarkup(field.name()) + "</b>", 16);
        std::string facts = fmt::format("{}, {}.", plan_.measures.areaText(figures.hectares),
                                        counted(std::ssize(figures.sensors), "sensor"));
        if (field.node && field.node->as<Field>()->crop > 0)
            facts += fmt::format(" The crop is {}.", field.node->settings.text(*Field::kind().find("crop")));
        say(facts, 9.5);
        TILTH_CHECK(map(&field, 380));
        places("Sensors", [&](const PlannedPlace& station) {
            return std::ranges::binary_search(figures.sensors, &station - plan_.stations.data());
        });
        return {};
    }

    const PlanContent& plan_;
    Point page_;
    PdfDocument pdf_;
    double y_ = margin;
    int number_ = 1;
};

} // namespace

Result<> exportPlanPdf(const Query& query, const ExportRequest& request, OutputSet& output,
                       ExportReport& report) {
    TILTH_TRY(const PlanContent plan, PlanContent::of(query, report.warnings));
    TILTH_TRY(const std::string bytes, PlanPrinter(plan).print(query.job).at(request.file.string()));
    return output.add(request.file, bytes);
}

} // namespace tilth
