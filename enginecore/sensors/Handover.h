#pragma once

#include "base/Settings.h"

namespace tilth {

/// Writes figures in the user's units. Files for other programs stay metric.
struct Measures {
    bool isUs = false;

    double length(double metres) const { return isUs ? metres / 0.3048 : metres; }
    double area(double hectares) const { return isUs ? hectares / 0.40468564224 : hectares; }
    const char* lengthUnit() const { return isUs ? "ft" : "m"; }
    const char* areaUnit() const { return isUs ? "ac" : "ha"; }
    std::string lengthText(double metres, int decimals = 1) const;
    std::string areaText(double hectares) const;
    /// Of rain or irrigation.
    std::string waterText(double millimetres) const;
    /// From metres with spaces between, to centimetres or inches.
    std::string depthsText(std::string_view metres) const;
};

/// What the plan and the crew's files say besides the places.
struct Handover {
    std::string title;
    std::string date;
    enum class Units { Metric, Us } units = Units::Metric;
    std::string depths = "0.3";
    std::string currency;
    double sensorYearly = 0;
    double gatewayYearly = 0;

    static const Kind& kind();
    Result<> check() const { return checkDepths(depths); }
    Measures measures() const { return {units == Units::Us}; }
    static Result<> checkDepths(std::string_view depths);
};

} // namespace tilth
