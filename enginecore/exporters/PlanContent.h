#pragma once

#include "evaluation/FarmProducts.h"
#include "evaluation/FieldCoverage.h"
#include "exporters/Stations.h"
#include "render/DrawList.h"

namespace tilth {

/// Its cells are plain text.
struct PlanTable {
    std::string title;
    std::vector<std::string> headings;
    int textColumns = 1; ///< Those after them hold numbers.
    bool hasTotal = false;
    std::vector<std::vector<std::string>> rows;
};

/// What the plan says, as a web page or as a PDF.
struct PlanContent {
    Project project;
    Farm farm;
    SensorPlan plan;
    Handover handover;
    Measures measures;
    bool isOnEarth = false;
    Derived<RadioNetwork> network;
    Derived<FieldCoverage> covered;
    std::vector<PlannedPlace> stations;
    std::vector<FieldFigures> fields;
    std::shared_ptr<const DrapedImage> photo;

    static Result<PlanContent> of(const Query& query, Warnings& warnings);

    std::string title() const { return handover.title.empty() ? "Sensor plan" : handover.title; }
    PlanTable fieldTable() const;
    PlanTable bill() const;
    static std::string marginText(const Link& link);
    // These two give markup.
    std::string summary() const;
    std::vector<std::string> assumptions() const;
};

/// Makes text stay text, in HTML and in a PDF's paragraphs.
std::string asMarkup(std::string_view text);

} // namespace tilth
