#pragma once

#include "session/LiveResults.h"

#include <QAction>
#include <QDoubleSpinBox>
#include <QElapsedTimer>
#include <QLabel>
#include <QSlider>
#include <QTimer>

namespace tilth {

/// Plays and scrubs the time of animations and particles.
class Timeline : public QWidget {
    Q_OBJECT
public:
    explicit Timeline(LiveResults& results);
    void setPlaying(bool playing);

private:
    void setSeconds(double seconds);
    void showMoment();

    LiveResults& results_;
    QAction* play_;
    QSlider* slider_;
    QLabel* time_;
    QDoubleSpinBox* length_;
    QTimer ticks_;
    QElapsedTimer clock_;
};

} // namespace tilth
