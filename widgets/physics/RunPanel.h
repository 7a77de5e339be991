#pragma once

#include "physics/PhysicsRun.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;
class QToolButton;

namespace tilth {

class LineChart;

/// The recording of a run: a timeline to scrub, and a plot of the energy or of the selected body.
class RunPanel : public QWidget {
    Q_OBJECT
public:
    RunPanel(Session& session, PhysicsRun& run);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();
    void plot();
    void chooseFile();

    Session& session_;
    PhysicsRun& run_;
    QComboBox* quantity_;
    QSlider* slider_;
    QLabel* length_;
    QToolButton* export_;
    LineChart* chart_;
};

} // namespace tilth
