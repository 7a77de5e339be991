#pragma once

#include "session/LiveResults.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QDoubleSpinBox;
class QMenu;

namespace tilth {

class KeyView;
class Viewport;

/// Plays and scrubs the time of keys, clips and particles, and sets keys.
class Timeline : public QWidget {
    Q_OBJECT
public:
    Timeline(Session& session, LiveResults& results, Viewport& viewport);

    void setPlaying(bool playing);
    /// Stops playing, and gives the user their own view back.
    void leave();

private:
    void setSeconds(double seconds);
    void showTime();
    void fillKeyMenu(QMenu& menu);
    void keyView();
    /// The selected one, or that of the selected track, or else the first that moves, or else the first.
    const Node* camera() const;
    void followCamera();

    Session& session_;
    LiveResults& results_;
    Viewport& viewport_;
    QAction* play_;
    QAction* through_;
    QDoubleSpinBox* time_;
    QDoubleSpinBox* length_;
    KeyView* keys_;
    QTimer ticks_;
    QElapsedTimer clock_;
    bool isThrough_ = false;
};

} // namespace tilth
