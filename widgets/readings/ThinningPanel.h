#pragma once

#include "evaluation/ReadingProducts.h"
#include "sensors/Handover.h"
#include "session/BackgroundTask.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QSpinBox;

namespace tilth {

class LineChart;
class Session;

/// Plots the error against the number of probes, and removes those that tell little.
class ThinningPanel : public QWidget {
    Q_OBJECT

public:
    explicit ThinningPanel(Session& session);

    void writeEstimates(const QString& from, const QString& to);

protected:
    void showEvent(QShowEvent*) override { evaluate(); }

private:
    struct Found {
        DepthHistory history;
        Thinning thinning;
        Warnings warnings;
    };

    void evaluate();
    void present();

    Session& session_;
    LineChart* chart_;
    QSpinBox* count_;
    QLabel* verdict_;
    QPushButton* select_;
    QPushButton* apply_;
    Result<Found> found_ = Error{};
    BackgroundTask task_;
};

} // namespace tilth
