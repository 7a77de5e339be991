#include "io/Pdf.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>
#include <qrencode.h>

namespace tilth {

namespace {

template <class T, auto Free>
using CairoOwned = std::unique_ptr<T, std::integral_constant<decltype(Free), Free>>;
using TextLayout = CairoOwned<PangoLayout, g_object_unref>;

void setPaint(cairo_t* pen, Colour colour) {
    cairo_set_source_rgba(pen, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0,
                          colour.alpha / 255.0);
}

Point sizeOfText(PangoLayout* layout) {
    glm::ivec2 size;
    pango_layout_get_size(layout, &size.x, &size.y);
    return Point(size) / double(PANGO_SCALE);
}

} // namespace

struct PdfDocument::Parts {
    std::string bytes;
    CairoOwned<cairo_surface_t, cairo_surface_destroy> surface;
    CairoOwned<cairo_t, cairo_destroy> pen;
    CairoOwned<PangoContext, g_object_unref> context;

    TextLayout layout(double size) const {
        TextLayout made(pango_layout_new(context.get()));
        const CairoOwned<PangoFontDescription, pango_font_description_free> font(
            pango_font_description_from_string("DejaVu Sans"));
        pango_font_description_set_absolute_size(font.get(), size * PANGO_SCALE);
        pango_layout_set_font_description(made.get(), font.get());
        return made;
    }

    TextLayout layout(const Paragraph& text) const {
        TextLayout made = layout(text.size);
        pango_layout_set_markup(made.get(), text.markup.c_str(), -1);
        pango_layout_set_width(made.get(), int(text.width * PANGO_SCALE));
        pango_layout_set_wrap(made.get(), PANGO_WRAP_WORD_CHAR);
        pango_layout_set_spacing(made.get(), int(0.15 * text.size * PANGO_SCALE));
        pango_layout_set_alignment(made.get(), text.isRight ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
        return made;
    }
};

PdfDocument::PdfDocument(Point size, const std::string& title) : parts_(std::make_unique<Parts>()) {
    const auto append = [](void* bytes, const unsigned char* more, unsigned count) {
        static_cast<std::string*>(bytes)->append(more, more + count);
        return CAIRO_STATUS_SUCCESS;
    };
    parts_->surface.reset(cairo_pdf_surface_create_for_stream(append, &parts_->bytes, size.x, size.y));
    cairo_pdf_surface_set_metadata(parts_->surface.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
    cairo_pdf_surface_set_metadata(parts_->surface.get(), CAIRO_PDF_METADATA_CREATOR, "Tilth");
    cairo_pdf_surface_set_metadata(parts_->surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
    parts_->pen.reset(cairo_create(parts_->surface.get()));
    cairo_set_fill_rule(parts_->pen.get(), CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_line_join(parts_->pen.get(), CAIRO_LINE_JOIN_ROUND);
    parts_->context.reset(pango_cairo_create_context(parts_->pen.get()));
    pango_context_set_round_glyph_positions(parts_->context.get(), FALSE);
}

PdfDocument::~PdfDocument() = default;

Result<> PdfDocument::picture(const Image& image, const Extent& box) {
    const CairoOwned<cairo_surface_t, cairo_surface_destroy> pixels(
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, image.columns(), image.rows()));
    if (cairo_surface_status(pixels.get()) != CAIRO_STATUS_SUCCESS)
        return fail("there is no room for the map's picture");
    std::ranges::transform(image.values(),
                           reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(pixels.get())),
                           [](Colour c) { return std::uint32_t(c.red << 16 | c.green << 8 | c.blue); });
    cairo_surface_mark_dirty(pixels.get());
    cairo_t* pen = parts_->pen.get();
    cairo_save(pen);
    cairo_translate(pen, box.min.x, box.min.y);
    cairo_scale(pen, box.size().x / image.columns(), box.size().y / image.rows());
    cairo_set_source_surface(pen, pixels.get(), 0, 0);
    cairo_paint(pen);
    cairo_restore(pen);
    return {};
}

void PdfDocument::shape(const std::vector<Ring>& rings, const Ink& ink) {
    cairo_t* pen = parts_->pen.get();
    for (const Ring& ring : rings) {
        cairo_new_sub_path(pen);
        for (const Point corner : ring)
            cairo_line_to(pen, corner.x, corner.y);
        cairo_close_path(pen);
    }
    setPaint(pen, ink.fill);
    cairo_fill_preserve(pen);
    setPaint(pen, ink.line);
    cairo_set_line_width(pen, ink.width);
    cairo_stroke(pen);
}

void PdfDocument::label(Point place, std::string_view text, const Lettering& how) {
    cairo_t* pen = parts_->pen.get();
    const TextLayout layout = parts_->layout(how.size);
    pango_layout_set_text(layout.get(), text.data(), int(text.size()));
    place -= sizeOfText(layout.get()) * Point(how.isCentred ? 0.5 : 0, 0.5);
    if (how.hasHalo) {
        cairo_move_to(pen, place.x, place.y);
        pango_cairo_layout_path(pen, layout.get());
        setPaint(pen, {255, 255, 255});
        cairo_set_line_width(pen, 2.5);
        cairo_stroke(pen);
    }
    cairo_move_to(pen, place.x, place.y);
    setPaint(pen, how.colour);
    pango_cairo_show_layout(pen, layout.get());
    cairo_new_path(pen);
}

double PdfDocument::heightOf(const Paragraph& text) const {
    return sizeOfText(parts_->layout(text).get()).y;
}

void PdfDocument::write(Point topLeft, const Paragraph& text) {
    cairo_t* pen = parts_->pen.get();
    cairo_move_to(pen, topLeft.x, topLeft.y);
    setPaint(pen, {});
    pango_cairo_show_layout(pen, parts_->layout(text).get());
    cairo_new_path(pen);
}

void PdfDocument::qrCode(const Extent& box, const std::string& address) {
    cairo_t* pen = parts_->pen.get();
    const CairoOwned<QRcode, QRcode_free> code(
        QRcode_encodeString(address.c_str(), 0, QR_ECLEVEL_L, QR_MODE_8, 1));
    cairo_tag_begin(pen, CAIRO_TAG_LINK, fmt::format("uri='{}'", address).c_str());
    for (int at = 0; code && at < code->width * code->width; ++at)
        if ((code->data[at] & 1) != 0) {
            const double side = box.size().x / code->width;
            const Point corner = box.min + side * Point(glm::ivec2(at % code->width, at / code->width));
            cairo_rectangle(pen, corner.x, corner.y, side, side);
        }
    setPaint(pen, {});
    cairo_fill(pen);
    cairo_tag_end(pen, CAIRO_TAG_LINK);
}

void PdfDocument::endPage() {
    cairo_show_page(parts_->pen.get());
}

Result<std::string> PdfDocument::finish() {
    cairo_surface_finish(parts_->surface.get());
    for (const cairo_status_t status :
         {cairo_status(parts_->pen.get()), cairo_surface_status(parts_->surface.get())})
        if (status != CAIRO_STATUS_SUCCESS)
            return fail("the PDF could not be drawn: {}", cairo_status_to_string(status));
    return parts_->bytes;
}

} // namespace tilth
