#pragma once

#include "exporters/PlanContent.h"
#include "io/VectorCanvas.h"

// The parts of a web page that needs no other file.
namespace tilth {

class SvgCanvas : public VectorCanvas {
public:
    Result<> picture(const Image& image, const Extent& box) override;
    void shape(const std::vector<Ring>& rings, const Ink& ink) override;
    void label(Point place, std::string_view text, const Lettering& how) override;

    std::string markup(Point size, std::string_view description) const;

private:
    std::string elements_;
};

/// Nothing if it has no rows.
std::string htmlOf(const PlanTable& table);
std::string webPage(std::string_view title, std::string_view body);

} // namespace tilth
