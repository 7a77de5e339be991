#include "common/Theme.h"

#include "base/Resources.h"

#include <QApplication>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>

namespace tilth {
namespace {

class EditorStyle : public QProxyStyle {
public:
    EditorStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        if (hint == SH_Slider_AbsoluteSetButtons)
            return Qt::LeftButton; // A click on the groove goes straight there.
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck)
            return;
        // Fusion's own outline is lost on a dark palette.
        painter->save();
        painter->setPen(option->palette.color(QPalette::Disabled, QPalette::Text));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new TintedIcon(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        const QColor ink = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
            mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::Text);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", ink.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QByteArray svg_;
};

} // namespace

void applyTheme(bool dark) {
    const auto pick = [dark](QRgb inDark, QRgb inLight) { return QColor(dark ? inDark : inLight); };
    QPalette palette(pick(0x3a3e44, 0xf6f6f4), pick(0x2b2e33, 0xefefec));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, pick(0xe4e6e8, 0x1f2326));
        palette.setColor(QPalette::Disabled, role, pick(0x767b82, 0x9da1a5));
    }
    palette.setColor(QPalette::Base, pick(0x1f2125, 0xffffff));
    palette.setColor(QPalette::AlternateBase, pick(0x26292d, 0xf5f6f4));
    palette.setColor(QPalette::ToolTipBase, pick(0x1f2125, 0xffffff));
    palette.setColor(QPalette::PlaceholderText, pick(0xa2a8af, 0x5f666c));
    palette.setColor(QPalette::Highlight, pick(0x3f7fb5, 0x2f74b0));
    palette.setColor(QPalette::Disabled, QPalette::Highlight, pick(0x4a4f56, 0xc4c7c9));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, pick(0x7dbcf0, 0x1d5d96));
    QApplication::setStyle(new EditorStyle);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QIcon themedIcon(std::string_view name) {
    const auto found = resources().find("icons/" + std::string(name) + ".svg");
    if (found == resources().end())
        return {};
    return QIcon(new TintedIcon(QByteArray(found->second.data(), qsizetype(found->second.size()))));
}

QLabel* makeTextLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QLabel* makeHintLabel(const QString& text) {
    QLabel* label = makeTextLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* makeHeading(const QString& text) {
    QLabel* label = makeTextLabel(text);
    QFont font = label->font();
    font.setWeight(QFont::DemiBold);
    font.setPointSizeF(font.pointSizeF() * 1.12);
    label->setFont(font);
    return label;
}

} // namespace tilth
