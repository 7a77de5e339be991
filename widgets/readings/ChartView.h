#pragma once

#include "drawing/ReadingsChart.h"

#include <QWidget>

namespace tilth {

/// Shows a chart of readings. A click or a drag picks a day.
class ChartView : public QWidget {
    Q_OBJECT

public:
    ChartView();

    void setChart(ReadingsChart chart);
    /// In the place of a chart.
    void setMessage(const QString& text);
    void setDay(std::optional<Date> day);
    const std::optional<ReadingsChart>& chart() const { return chart_; }

signals:
    void dayPicked(Date day);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    std::optional<ReadingsChart> chart_;
    QString message_;
    std::optional<Date> day_;
    Extent plot_;
};

} // namespace tilth
