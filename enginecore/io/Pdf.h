#pragma once

#include "io/VectorCanvas.h"

#include <memory>

namespace tilth {

/// Pages of one size, by cairo and Pango. The same calls give the same bytes.
class PdfDocument : public VectorCanvas {
public:
    PdfDocument(Point size, const std::string& title);
    PdfDocument(const PdfDocument&) = delete;
    PdfDocument& operator=(const PdfDocument&) = delete;
    ~PdfDocument() override;

    Result<> picture(const Image& image, const Extent& box) override;
    void shape(const std::vector<Ring>& rings, const Ink& ink) override;
    void label(Point place, std::string_view text, const Lettering& how) override;

    /// Text with <b> and numeric entities, which wraps.
    struct Paragraph {
        std::string markup;
        double width;
        double size = 9;
        bool isRight = false;
    };
    double heightOf(const Paragraph& text) const;
    void write(Point topLeft, const Paragraph& text);
    /// It can be clicked too. The address must need no quoting.
    void qrCode(const Extent& box, const std::string& address);
    void endPage();
    Result<std::string> finish();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace tilth
