#pragma once

#include "session/Session.h"

#include <QWidget>

namespace tilth {

/// The colour bands as a gradient bar with a handle on each bound. Drag a handle to move it, click a band to
/// make it the current one, and double-click to split a band there.
class BandBar : public QWidget {
    Q_OBJECT
public:
    explicit BandBar(Session& session);

    /// The chosen band if it is still there, else the lowest; Id::None if there are none.
    Id current() const;
    void setCurrent(Id band);
    /// Adds a band that ends at this fraction.
    void addBand(double upper);
    /// The heights that the ends of the bar stand for.
    void setRange(Range range);

    QPoint handleAt(double fraction) const;
    QSize sizeHint() const override { return {400, 58}; }
    QSize minimumSizeHint() const override { return {200, 58}; }

signals:
    void currentChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF bar() const;
    double fractionAt(double x) const;
    double upperOf(const Node* band) const;
    std::vector<const Node*> sortedBands() const;
    const Node* handleNear(double x) const;
    Session::Edit moveBound(double x) const;

    Session& session_;
    Id chosen_ = Id::None;
    Range range_;
    enum class Drag { None, Pressed, Moved } drag_ = Drag::None;
};

} // namespace tilth
