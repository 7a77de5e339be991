#pragma once

#include <QPaintEvent>
#include <QPolygonF>

#include <QColor>
#include <QWidget>
#include <optional>
#include <vector>

namespace tilth {

/// A few lines against one pair of axes. It is cheap enough to redraw with every picture.
class LineChart : public QWidget {
    Q_OBJECT
public:
    struct Line {
        QString name;
        QColor colour;
        QPolygonF points;
        bool filled = false; ///< Down to the bottom.
    };

    /// `empty` says what to do while there are no lines.
    explicit LineChart(QString empty);
    void setLines(std::vector<Line> lines, const QString& xUnit);
    /// Marks one x with a line.
    void setCursorAt(double x) { cursor_ = x; }
    const std::vector<Line>& lines() const { return lines_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString empty_;
    QString xUnit_;
    std::optional<double> cursor_;
    std::vector<Line> lines_;
};

} // namespace tilth
