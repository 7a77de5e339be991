#include "physics/PhysicsBar.h"

#include "common/Actions.h"
#include "common/Theme.h"
#include "operations/Dropping.h"
#include "physics/Driving.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

namespace tilth {

PhysicsBar::PhysicsBar(Session& session, PhysicsRun& run, Viewport& viewport) {
    setIconSize({18, 18});
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QAction* play = addNamedAction(*this, "simulate", tr("Play"), Qt::Key_Space,
                                   [&run] { run.setPlaying(!run.isPlaying()); });
    addNamedAction(*this, "step", tr("Step"), Qt::Key_Period, [&run] { run.step(); });
    QAction* reset = addNamedAction(*this, "reset", tr("Reset"), Qt::Key_Backspace, [&run] { run.reset(); });
    QAction* keep = addNamedAction(*this, "keep", tr("Keep result"), {}, [&run] { run.keep(); });
    addSeparator();

    auto* speed = new QComboBox;
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Simulated seconds in a real one"));
    for (const double factor : {0.05, 0.25, 0.5, 1.0, 2.0, 5.0, 20.0})
        speed->addItem(QString("%1 ×").arg(factor), factor);
    speed->setCurrentIndex(speed->findData(1.0));
    connect(speed, &QComboBox::currentIndexChanged, &run,
            [&run, speed] { run.setSpeed(speed->currentData().toDouble()); });
    addWidget(speed);
    auto* trails = new QCheckBox(tr("Trails"));
    trails->setChecked(true);
    connect(trails, &QCheckBox::toggled, &run, &PhysicsRun::setTrails);
    addSeparator();
    addWidget(trails);
    addSeparator();
    addNamedAction(*this, "settle", tr("Drop selection"), {}, [&session] {
        session.editInBackground(
            tr("Drop"),
            [ids = session.selection()](const Query& query, const Session::Show&, Warnings& warnings) {
                return dropNodes(query, ids, warnings);
            });
    })->setToolTip(tr("Lets the selected entities and sensors fall, and keeps where they come to rest"));
    QAction* drive = addNamedAction(*this, "vehicle", tr("Drive"), {},
                                    [driving = new Driving(session, run, viewport)] { driving->begin(); });
    drive->setObjectName("drive");
    drive->setVisible(false);
    connect(&session, &Session::projectChanged, drive,
            [drive, &session] { drive->setVisible(session.project().only<Vehicle>() != nullptr); });
    auto* clock = new QLabel;
    clock->setIndent(8);
    addWidget(clock);

    const auto refresh = [=, &run] {
        play->setText(run.isPlaying() ? tr("Pause") : tr("Play"));
        play->setIcon(themedIcon(run.isPlaying() ? "pause" : "play"));
        reset->setEnabled(run.hasStarted());
        keep->setEnabled(run.hasStarted());
    };
    connect(&run, &PhysicsRun::stateChanged, this, refresh);
    connect(&run, &PhysicsRun::advanced, clock, [clock, &run] {
        clock->setText(run.hasStarted() ? tr("%1 s").arg(run.snapshot().seconds, 0, 'f', 3) : "");
    });
    refresh();
}

} // namespace tilth
