#pragma once

#include "session/LiveResults.h"
#include "tools/Walk.h"

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QTimer>

namespace tilth {

class Viewport;

/// Takes the viewport's keys and mouse while the user flies or walks. It changes nothing in the project.
class WalkAndFly : public QObject {
    Q_OBJECT
public:
    WalkAndFly(Session& session, LiveResults& results, Viewport& viewport);

    void fly();
    /// Steers the selected entity; with none, it walks in the first person from the middle of the view.
    void walk();
    void stop();
    bool isActive() const { return mode_ != Mode::Off; }
    QString hint() const;

signals:
    void modeChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Mode { Off, Flying, Walking };
    void begin(Mode mode, Id steered);
    void tick();
    void advanceWalk(glm::dvec2 move, double seconds);
    bool onKey(const QKeyEvent& event);
    void look(double yawDegrees, double pitchDegrees);
    double axis(int more, int less) const {
        return double(held_.contains(more)) - double(held_.contains(less));
    }

    Session& session_;
    LiveResults& results_;
    Viewport& viewport_;
    Mode mode_ = Mode::Off;
    std::optional<Walk> walk_;
    std::set<int> held_;
    QPointF lastPointer_;
    double speed_ = 1; // Metres a second, in flight.
    QTimer ticks_;
    QElapsedTimer clock_;
};

} // namespace tilth
