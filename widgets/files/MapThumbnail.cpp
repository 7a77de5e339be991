#include "files/MapThumbnail.h"

#include "common/Theme.h"
#include "drawing/GroundLines.h"
#include "drawing/HeightPatch.h"
#include "evaluation/GroundColours.h"
#include "evaluation/GroundProducts.h"
#include "project/TerrainQueries.h"
#include "sensors/Field.h"
#include "terrain/Slope.h"

#include <QPainter>
#include <QPainterPath>
#include <QPolygonF>

namespace tilth {
QPainterPath pathWithin(const Region& region, Point northWest, double pixelsPerMetre) {
    QPainterPath path;
    region.forEachRing([&](const Ring& ring) {
        QPolygonF corners;
        for (const Point point : ring)
            corners << QPointF(point.x - northWest.x, northWest.y - point.y) * pixelsPerMetre;
        path.addPolygon(corners);
        path.closeSubpath();
    });
    return path;
}

Result<QImage> mapThumbnail(const Query& query, QSize size) {
    TILTH_CHECK(query.needTerrain());
    const Project& project = query.project;
    const GridShape& full = query.shape;
    const double scale = std::min(size.width() / full.width, size.height() / full.depth);
    const GridShape shape =
        full.resampled(std::max(int(full.width * scale), 2), std::max(int(full.depth * scale), 2));
    TILTH_TRY(const Painter heights, heightPainterOf(query.on(shape)));
    TILTH_TRY(const HeightPatch patch, HeightPatch::paint(heights, shape, shape.whole(), query.job));
    TILTH_TRY(const GroundCover cover, groundColoursOf(query));
    const Image colours =
        patch.colours(rampOf(project), HeightStatistics::of(patch.heights.values()).range(), cover);

    QImage picture(shape.columns, shape.rows, QImage::Format_ARGB32);
    picture.fill(Qt::transparent);
    for (int y = 0; y < shape.rows; ++y)
        for (int x = 0; x < shape.columns; ++x)
            if (!std::isnan(patch.heights(x, y))) {
                const double facing =
                    glm::dot(normalOf(2.0 * gradientAt(patch.heights, shape, x, y)), {-0.5, 0.5, 0.707});
                const Colour lit =
                    fromLinear(toLinear(colours(x, y)) * float(0.25 + 1.06 * std::max(facing, 0.0)));
                picture.setPixel(x, y, qRgb(lit.red, lit.green, lit.blue));
            }
    for (const Field& field : project.every<Field>()) {
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.strokePath(pathWithin(*field.outline, full.pointAt(0, 0), scale),
                           QPen(toQColor(markColour), size.width() / 200.0));
    }
    return picture;
}

QImage outlineThumbnail(const Region& outline, int side, const QColor& colour) {
    QImage picture(side, side, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    const Extent extent = outline.extent();
    const double span = 1.1 * std::max(extent.size().x, extent.size().y);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    if (span > 0)
        painter.fillPath(pathWithin(outline, extent.centre() + Point(-span, span) / 2.0, side / span),
                         colour);
    return picture;
}

} // namespace tilth
