#include "physics/LawList.h"
#include "physics/PhysicsRun.h"
#include "scenefile/SceneXml.h"
#include "viewport/Viewport.h"
#include "widgets/Suites.h"

#include <QImage>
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

} // namespace tilth::test
