#pragma once

#include "viewport/Viewport.h"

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

private:
    void paintScaleAndNorth(QPainter& painter) const;
    void paintSensors(QPainter& painter) const;

    Session& session_;
    LiveResults& results_;
    Viewport& viewport_;
};

} // namespace tilth
