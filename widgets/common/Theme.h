#pragma once

#include "base/Colour.h"

#include <QColor>
#include <QIcon>

class QLabel;

namespace tilth {

/// Sets the style and palette of the whole application.
void applyTheme(bool dark);

/// resources/icons/NAME.svg, drawn in the palette's text colour at any scale.
QIcon themedIcon(std::string_view name);

/// A label that wraps, and never takes its text for markup.
QLabel* makeTextLabel(const QString& text = {});
/// The same, dimmed, for help.
QLabel* makeHintLabel(const QString& text = {});
QLabel* makeHeading(const QString& text = {});

inline QColor toQColor(Colour colour) {
    return {colour.red, colour.green, colour.blue, colour.alpha};
}

inline QColor toQColor(Colour colour, int alpha) {
    return {colour.red, colour.green, colour.blue, alpha};
}

} // namespace tilth
