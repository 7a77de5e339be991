#pragma once

#include "project/Project.h"
#include "sensors/Planner.h"
#include "session/Session.h"

#include <QWidget>

class QChartView;
class QLabel;
class QPushButton;

namespace tilth {

/// Coverage and cost against the number of sensors, with the bound that no layout can beat.
class CoverageChart : public QWidget {
    Q_OBJECT
public:
    /// `question` gives the plan that the planner's panel shows.
    CoverageChart(Session& session, std::function<Settings()> question);

    const std::vector<CurvePoint>& curve() const { return curve_; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void compute();
    void draw();
    void dropIfOutdated();
    bool isOutdated() const;

    Session& session_;
    std::function<Settings()> question_;
    QChartView* view_;
    QLabel* message_;
    QPushButton* compute_;
    std::vector<CurvePoint> curve_;
    Project basis_; // What the curve, or the work on it, is of.
    double basisRadius_ = 0;
    BackgroundTask task_;
};

} // namespace tilth
