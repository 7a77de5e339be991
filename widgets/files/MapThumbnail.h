#pragma once

#include "evaluation/Evaluator.h"

#include <QImage>
#include <QPainterPath>

namespace tilth {

/// A shaded map of the project's ground with its field, that fits `size`. It needs no OpenGL, and may be made
/// on any thread.
Result<QImage> mapThumbnail(const Query& query, QSize size);

QPainterPath pathWithin(const Region& region, Point northWest, double pixelsPerMetre);

/// A small picture of an outline, in proportion.
QImage outlineThumbnail(const Region& outline, int side, const QColor& colour);

} // namespace tilth
