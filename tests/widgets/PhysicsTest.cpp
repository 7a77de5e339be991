#include "common/LineChart.h"
#include "common/Strings.h"
#include "hazards/Flood.h"
#include "hazards/Rockfall.h"
#include "physics/LawList.h"
#include "physics/PhysicsRun.h"
#include "project/Edits.h"
#include "scenefile/SceneXml.h"
#include "viewport/Viewport.h"
#include "widgets/Suites.h"

#include <QFileInfo>
#include <QImage>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QTest>
#include <QTreeWidgetItem>

namespace tilth::test {

namespace {

const bool physicsRuns = registered<PhysicsTest>();

} // namespace

void PhysicsTest::resetRestoresAndKeepingIsOneEdit() {
    QVERIFY(window->files().open(TILTH_SOURCE_DIR "/projects/physics/crates.xml"));
    const QImage atRest = picture();
    const std::string before = sceneText();
    const PhysicsRun& run = *find<PhysicsRun>();
    trigger("simulate");
    QTRY_VERIFY_WITH_TIMEOUT(run.snapshot().seconds > 0.3, patience);
    trigger("simulate");
    QVERIFY(picture() != atRest);
    trigger("reset");
    QCOMPARE(picture(), atRest);

    trigger("step");
    QTRY_COMPARE_WITH_TIMEOUT(run.snapshot().seconds, 0.004, patience);
    trigger("keep");
    QVERIFY(sceneText() != before);
    trigger("undo");
    QCOMPARE(sceneText(), before);
}

void PhysicsTest::aLawIsSwitchedAndABodyThrownWhileItRuns() {
    Warnings warnings;
    window->session().reset(
        must(parseScene("<scene><law name='motion'/><point-mass radius='1'/></scene>", {}, warnings)), {});
    settle();
    const PhysicsRun& run = *find<PhysicsRun>();
    trigger("simulate");
    QTRY_VERIFY_WITH_TIMEOUT(run.snapshot().seconds > 0, patience);
    const QPoint from = window->viewport().placeOf({}).value().toPoint();
    dragTo(&window->viewport(), from, from - QPoint(0, 80));
    QTRY_VERIFY_WITH_TIMEOUT(run.snapshot().bodies[0].toWorld[3].y > 0.1, patience);
    QTest::mouseRelease(&window->viewport(), Qt::LeftButton);

    QTreeWidgetItem* gravity = find<LawList>()->findItems("gravity", Qt::MatchExactly).first();
    gravity->setCheckState(0, Qt::Checked);
    QTRY_COMPARE_WITH_TIMEOUT(find<LawList>()->topLevelItem(1)->text(2), "Needs gravity-field", patience);
    QVERIFY(run.isPlaying());
}

void PhysicsTest::aRunIsScrubbedEditedAndExported() {
    Warnings warnings;
    window->session().reset(
        must(parseScene("<scene><law name='motion'/><point-mass velocity='0,2,0'/></scene>", {}, warnings)),
        {});
    settle();
    PhysicsRun& run = *find<PhysicsRun>();
    trigger("simulate");
    QTRY_VERIFY_WITH_TIMEOUT(run.snapshot().seconds > 0.6, patience);
    window->session().select(project().only(PointMass::kind())->id);
    QTRY_VERIFY(window->findChild<QWidget*>("point-mass.mass")->isVisible());
    type("point-mass.mass", "5");
    QVERIFY(run.isPlaying());
    find<QSlider>("recording")->setValue(2000);
    QTRY_VERIFY_WITH_TIMEOUT(run.snapshot().seconds < run.snapshot().recording.length() / 3, patience);
    const double length = run.snapshot().recording.length();
    QVERIFY(qAbs(run.snapshot().bodies[0].toWorld[3].y - 2 * run.snapshot().seconds) < 1e-9);
    const QPointF last = find<LineChart>()->lines().at(0).points.last();
    QVERIFY(qAbs(last.y() - 2 * last.x()) < 1e-9);
    run.exportTo(toQString(*scratch / "run.glb"));
    QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists(toQString(*scratch / "run.glb")), patience);
    trigger("step");
    QTRY_VERIFY_WITH_TIMEOUT(run.snapshot().recording.length() < length / 2, patience);
}

void PhysicsTest::aVehicleIsDrivenWithTheKeys() {
    Warnings warnings;
    window->session().reset(must(parseScene("<scene><terrain columns='9' rows='9' cell='90'/><vehicle/><law "
                                            "name='gravity'/><force-field/></scene>",
                                            {}, warnings)),
                            {});
    settle();
    const PhysicsRun& run = *find<PhysicsRun>();
    trigger("drive");
    QTest::keyPress(&window->viewport(), Qt::Key_W);
    QTest::keyPress(&window->viewport(), Qt::Key_Left);
    QTRY_VERIFY_WITH_TIMEOUT(!run.snapshot().bodies.empty() && run.snapshot().bodies[0].toWorld[3].x < -2,
                             patience);
    QVERIFY(glm::distance(window->viewport().camera().eye, glm::dvec3(run.snapshot().bodies[0].toWorld[3])) <
            15);
    QTest::keyClick(&window->viewport(), Qt::Key_Escape);
    QTRY_VERIFY_WITH_TIMEOUT(glm::length(run.snapshot().bodies[0].velocity) < 0.05, patience);
}

void PhysicsTest::studiesRunAndShowTheirMaps() {
    QVERIFY(window->files().open(TILTH_SOURCE_DIR "/projects/physics/crates.xml"));
    for (const Settings& study :
         {Settings(Rockfall{.count = 50}), Settings(FloodStudy{.seconds = 10, .rain = 0, .inflow = 5})}) {
        window->session().edit("Add", [&](const Project& scene) { return setOnly(scene, study); });
        window->session().select(project().newest());
        const QImage before = picture();
        const QString name = toQString(study.kind().name);
        find<QPushButton>(name + "-run")->click();
        QTRY_VERIFY_WITH_TIMEOUT(find<QLabel>(name + "-summary")->text().startsWith("Of 50 "), patience);
        QVERIFY(picture() != before);
    }
}

} // namespace tilth::test
