#pragma once

#include "viewport/Viewport.h"

#include <QPaintEvent>
#include <QPainter>

namespace tilth {

/// Lies over the viewport and draws what needs text: sensors' names, the largest gap, and on the map a scale
/// bar and a north arrow.
class MapLabels : public QWidget {
    Q_OBJECT
public:
    MapLabels(Session& session, LiveResults& results, Viewport& viewport);

    /// The scale bar's length: 1, 2 or 5 times a power of ten.
    double scaleBarMetres() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// For the sensor at a place in the viewport; empty if there is none.
    QString tipAt(QPointF place) const;
    void paintScaleAndNorth(QPainter& painter) const;
    void paintFieldNames(QPainter& painter) const;
    void paintSensors(QPainter& painter) const;
    void paintStudySource(QPainter& painter) const;

    Session& session_;
    LiveResults& results_;
    Viewport& viewport_;
};

} // namespace tilth
