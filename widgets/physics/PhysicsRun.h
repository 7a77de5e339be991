#pragma once

#include "session/LiveResults.h"
#include "simulation/LiveSimulation.h"
#include "tools/Tool.h"

namespace tilth {

/// The simulation of the open scene, on the UI thread. Its results only ever change the view, until they are
/// kept.
class PhysicsRun : public QObject {
    Q_OBJECT
public:
    PhysicsRun(Session& session, LiveResults& results, QObject* owner);

    bool hasStarted() const { return live_ != nullptr; }
    bool isPlaying() const { return playing_; }
    const LiveSimulation::Snapshot& snapshot() const { return snapshot_; }
    const std::shared_ptr<Tool>& tool() const { return tool_; }
    SharedGround ground() const { return results_.latest().ground(); }

    void setPlaying(bool playing);
    void step();
    void reset();
    void keep();
    void setSpeed(double speed);
    void setTrails(bool shown);
    /// Pauses at the nearest recorded moment. Playing goes on from there.
    void seek(double seconds);
    void drive(const Simulation::Controls& controls);
    /// As a table or an animated GLB, in the background.
    void exportTo(const QString& file);

signals:
    /// It started, ended, or was paused or resumed.
    void stateChanged();
    void advanced();

private:
    /// False if it must wait for the scene to be evaluated, or cannot start.
    bool start();
    void followEdit();
    void receive();
    void show();

    Session& session_;
    LiveResults& results_;
    std::shared_ptr<Tool> tool_;
    LiveSimulation::Snapshot snapshot_;
    Project basis_;
    bool playing_ = false;
    bool trails_ = true;
    double speed_ = 1;
    std::unique_ptr<LiveSimulation> live_;
};

} // namespace tilth
