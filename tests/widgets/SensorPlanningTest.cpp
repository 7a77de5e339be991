#include "project/SensorEdits.h"
#include "widgets/Suites.h"
#include "window/Workspaces.h"

#include <QLabel>
#include <QPushButton>
#include <QSignalSpy>

namespace tilth::test {

const bool sensorPlanningTests = registered<SensorPlanningTest>();

void SensorPlanningTest::planningIsWatchedDrawnAndUndone() {
    window->workspaces().setCurrent(Workspace::Sensors);
    trigger("map");
    type("sensors.count", "9");
    const QSignalSpy steps(&window->session(), &Session::projectChanged);
    find<QPushButton>("plan")->click();
    const QImage image = picture();
    QVERIFY(steps.count() > 5);
    QVERIFY(find<QLabel>("coverage")->text().startsWith("9 sensors, "));

    const Sites sites = sensorPositions(project());
    QCOMPARE(sites.size(), 9U);
    for (const Point site : sites) {
        const QColor cap = image.pixelColor(
            (*window->viewport().placeOf(toWorld(site, 0)) * image.devicePixelRatio()).toPoint());
        QVERIFY(cap.red() > cap.blue() + 80);
    }
    trigger("undo");
    QVERIFY(sensorPositions(project()).empty());
}

void SensorPlanningTest::cancellingLeavesNoTrace() {
    window->workspaces().setCurrent(Workspace::Sensors);
    const std::string before = sceneText();
    find<QPushButton>("plan")->click();
    QTRY_VERIFY(!sensorPositions(project()).empty());
    find<QPushButton>("plan")->click();
    QTest::qWait(300);
    QCOMPARE(sceneText(), before);
    QVERIFY(!window->session().history().canUndo());
}

} // namespace tilth::test
