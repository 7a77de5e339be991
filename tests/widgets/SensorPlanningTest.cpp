#include "common/Strings.h"
#include "operations/Planning.h"
#include "outliner/Outliner.h"
#include "project/Edits.h"
#include "project/Logs.h"
#include "project/NodeKinds.h"
#include "project/SensorQueries.h"
#include "readings/IrrigationPanel.h"
#include "readings/ReadingsPanel.h"
#include "readings/ThinningPanel.h"
#include "sensors/CoverageChart.h"
#include "sensors/Field.h"
#include "sensors/MapLayer.h"
#include "sensors/Radio.h"
#include "sensors/SeasonPanel.h"
#include "sensors/SensorBar.h"
#include "sensors/SensorTable.h"
#include "viewport/NoticeBanner.h"
#include "viewport/Viewport.h"
#include "widgets/Suites.h"
#include "window/Workspaces.h"

#include <QAbstractItemModel>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSignalSpy>
#include <QSlider>
#include <QTabWidget>
#include <QTextDocumentFragment>
#include <QTreeWidget>

namespace tilth::test {

const bool sensorPlanningTests = registered<SensorPlanningTest>();

void SensorPlanningTest::planningIsWatchedDrawnAndUndone() {
    window->workspaces().setCurrent(Workspace::Sensors);
    trigger("map");
    window->session().edit({}, [](const Project& start) {
        return setOnly(start, SensorPlan{.layout = Layout::Lloyd, .goal = Goal::Count, .radius = 150});
    });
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
    type("sensors.radius", "30");
    const std::string before = sceneText();
    find<QPushButton>("plan")->click();
    QTRY_VERIFY_WITH_TIMEOUT(!sensorPositions(project()).empty(), patience);
    find<QPushButton>("plan")->click();
    QTest::qWait(300);
    QCOMPARE(sceneText(), before);
    QCOMPARE(window->session().history().undoLabel(), std::string("Change radius"));
}

void SensorPlanningTest::anEditCancelsNoPlan() {
    window->workspaces().setCurrent(Workspace::Sensors);
    type("sensors.radius", "150");
    find<QPushButton>("plan")->click();
    trigger("add-box");
    QVERIFY(window->session().job().isRunning());
    settle();
    QVERIFY(!sensorPositions(project()).empty());
    QCOMPARE(project().named("box").size(), 1U);
    trigger("undo");
    QVERIFY(sensorPositions(project()).empty());
    QCOMPARE(project().named("box").size(), 1U);
}

void SensorPlanningTest::sensorsAreAddedDraggedLockedRenamedAndDeleted() {
    window->workspaces().setCurrent(Workspace::Sensors);
    trigger("map");
    picture();
    Viewport& viewport = window->viewport();
    const auto at = [&](double east, double north) {
        return viewport.placeOnGround({east, north})->toPoint();
    };
    const auto gap = [&] {
        settle();
        return window->results().latest().covered->coverage->largestGap.distance;
    };
    QTest::mouseDClick(&viewport, Qt::LeftButton, {}, at(-256, 0));
    QTest::mouseDClick(&viewport, Qt::LeftButton, {}, at(0, 0));
    QVERIFY(std::abs(gap() - std::hypot(512, 512)) < 5);
    dragTo(&viewport, at(0, 0), at(256, 0));
    QVERIFY(std::abs(gap() - std::hypot(256, 512)) < 5); // While the button is still down.
    QTest::mouseRelease(&viewport, Qt::LeftButton, {}, at(256, 0));
    settle();

    auto* table = find<SensorTable>();
    QAbstractItemModel& rows = *table->model();
    table->sortByColumn(SensorTableModel::East, Qt::DescendingOrder);
    QCOMPARE(table->currentIndex().row(), 0);
    rows.setData(rows.index(0, SensorTableModel::Name), "<b>&");
    rows.setData(rows.index(0, SensorTableModel::Locked), Qt::Checked, Qt::CheckStateRole);
    const std::string locked = sceneText();
    QVERIFY(window->session().selected()->name == "<b>&" &&
            window->session().selected()->as<Sensor>()->locked);
    dragTo(&viewport, at(256, 0), at(256, 200));
    QTest::mouseRelease(&viewport, Qt::LeftButton);
    QCOMPARE(sceneText(), locked);

    table->selectRow(1);
    trigger("remove");
    settle();
    QCOMPARE(rows.rowCount(), 1);
    QCOMPARE(rows.index(0, 0).data().toString(), "<b>&");
    const auto* outline = qobject_cast<OutlinerModel*>(find<Outliner>()->model());
    const QString tip =
        outline->indexOf(project().named("<b>&").front()->id).data(Qt::ToolTipRole).toString();
    QVERIFY(QTextDocumentFragment::fromHtml(tip).toPlainText().contains("<b>&"));
}

void SensorPlanningTest::theCurveIsDrawnAndDroppedWhenOutdated() {
    window->workspaces().setCurrent(Workspace::Sensors);
    type("sensors.radius", "300");
    find<QTabWidget>()->setCurrentWidget(window->findChild<CoverageChart*>());
    find<QPushButton>("curve")->click();
    QTRY_VERIFY_WITH_TIMEOUT(!find<CoverageChart>()->curve().empty(), patience);
    QCOMPARE(find<CoverageChart>()->curve().back().sensors,
             7); // The best known radii for 6 and 7 are 306 and 281 m.
    type("sensors.cost", "10");
    QVERIFY(!find<CoverageChart>()->curve().empty());
    type("sensors.radius", "200");
    QVERIFY(find<CoverageChart>()->curve().empty());
}

void SensorPlanningTest::aFarmGoesFromParcelsToThePdf() {
    std::string parcels = "<kml>";
    for (const double west : {9.0, 9.004})
        parcels +=
            fmt::format("<Placemark><name>Lot {0}</name><Polygon><outerBoundaryIs><coordinates>{0},48 {1},48 "
                        "{1},48.002 {0},48.002 {0},48</coordinates></outerBoundaryIs></Polygon></Placemark>",
                        west, west + 0.003);
    std::string log = "lon,lat,yield\n";
    for (int index = 0; index < 2000; ++index)
        log += fmt::format("{},{},{}.5\n", 9 + index % 50 * 0.00014, 48 + (index - index % 50) * 1e-6,
                           index / 200);
    window->openFiles({toQString(scratch->write("parcels.kml", parcels + "</kml>"))});
    QTRY_VERIFY_WITH_TIMEOUT(window->findChild<QPushButton*>("all-fields")->isVisible(), patience);
    find<QPushButton>("all-fields")->click();
    QTRY_VERIFY_WITH_TIMEOUT(find<QPushButton>("import")->isEnabled(), patience);
    find<QPushButton>("import")->click();
    settle();
    window->openFiles({toQString(scratch->write("yield.csv", log))});
    settle();
    QCOMPARE(window->results().latest().drawList.legends.at(0).title, "yield");
    for (const char* button : {"make-zones", "plan"}) {
        find<QPushButton>(button)->click();
        settle();
    }
    QCOMPARE(project().all(Zone::kind()).size(), 6);
    QCOMPARE(project().all(Sensor::kind()).size(), 6);
    trigger("gateways");
    settle();
    find<SensorBar>()->writePlan(fromPath(*scratch / "plan.pdf"), false);
    settle();
    QVERIFY(scratch->read("plan.pdf").starts_with("%PDF"));
    QVERIFY(scratch->read("plan.gpx").find("<type>gateway") != std::string::npos);
    for (int step = 0; step < 4; ++step)
        trigger("undo");
    QVERIFY(project().only<Field>() && !project().only<MapLayer>());
}

void SensorPlanningTest::readingsAreCheckedThinnedAndForecast() {
    QVERIFY(window->files().open(TILTH_SOURCE_DIR "/projects/farm.xml"));
    std::string log = "id,date,depth_m,moisture\n";
    std::string weather = "date,tmax,tmin,rain\n";
    for (int day = 0; day < 70; ++day) {
        const std::string date = formatDate(Date(std::chrono::year(2025) / 5 / 1) + std::chrono::days(day));
        weather += fmt::format("{},{},11,0\n", date, 24 + day % 3);
        for (int probe = 1; probe <= 9 && day < 50; ++probe)
            log += fmt::format("S00{},{},0.3,{:.3f}\n", probe, date,
                               probe == 2 && day > 30 ? 0.25 : 0.3 - 0.002 * day + 0.001 * (probe * day % 4));
    }
    settle();
    window->findChild<ReadingsPanel*>()->import(toQString(scratch->write("log.csv", log)));
    auto* flags = window->findChild<QListWidget*>("flags");
    QTRY_COMPARE_WITH_TIMEOUT(flags->count(), 1, patience);
    QCOMPARE(flags->item(0)->text(), "S002: stuck at 30 cm since 2025-06-01");
    find<QSlider>("measured-day")->setValue(3);
    settle();
    QVERIFY(window->results().latest().drawList.legends.at(0).title.starts_with("30 cm, 2025-05-04; ±"));
    window->session().select(sensorNamed(project(), "S002")->id);
    QTRY_VERIFY_WITH_TIMEOUT(flags->count() == 1 && flags->item(0)->text().startsWith("2025"), patience);
    flags->setCurrentRow(0);
    find<QPushButton>("overrule")->click();
    QTRY_VERIFY_WITH_TIMEOUT(flags->item(0)->text().endsWith("trusted"), patience);

    find<QTabWidget>()->setCurrentWidget(window->findChild<IrrigationPanel*>());
    find<IrrigationPanel>()->useForecast(toQString(scratch->write("weather.csv", weather)));
    QTRY_COMPARE_WITH_TIMEOUT(find<QTreeWidget>("advice")->topLevelItemCount(), 6, patience);
    QCOMPARE(find<QTreeWidget>("advice")->topLevelItem(5)->text(1), "no probe");

    find<QTabWidget>()->setCurrentWidget(window->findChild<ThinningPanel*>());
    QTRY_VERIFY_WITH_TIMEOUT(find<QPushButton>("thin")->isEnabled(), patience);
    find<QPushButton>("thin")->click();
    QCOMPARE(project().all(Sensor::kind()).size(), 9);
    for (int step = 0; step < 3; ++step)
        trigger("undo");
    QVERIFY(project().all(Sensor::kind()).size() == 12 && !project().only<ProbeLog>());
}

void SensorPlanningTest::aGatewayASeasonAndAPlanFollow() {
    QVERIFY(window->files().open(TILTH_SOURCE_DIR "/tests/frozen/released/farm.xml"));
    window->session().edit({},
                           [](const Project& start) { return setFromText(start, {"gateway.east=-200"}); });
    settle();
    const SceneView& shown = window->results().latest();
    const double before = shown.network->weakest()->margin();
    trigger("gateway");
    settle();
    QVERIFY(shown.network->weakest()->margin() > before);
    QVERIFY(find<QLabel>("link")->text().contains("the weakest"));

    window->findChild<QSlider*>("day")->setValue(200);
    settle();
    QCOMPARE(shown.drawList.legends.at(0).title, "Simulated moisture, 2025-07-20");
    find<SensorBar>()->writePlan(fromPath(*scratch / "plan.html"), false);
    settle();
    QVERIFY(toQString(scratch->read("plan.html")).contains("Margin (dB)"));
    QVERIFY(toQString(scratch->read("plan.gpx")).contains("<wpt"));
}

void SensorPlanningTest::droppedRowsAndIdleKeysAreShown() {
    window->session().edit(
        "", [](const Project& before) { return setOnly(must(addSensor(before, {})), Weather{}); });
    window->session().select(project().only(Weather::kind())->id);
    settle();
    QVERIFY(!find<QWidget>("weather.wind-height")->isEnabled());
    QCOMPARE(find<QLabel>("weather.wind-height.reason")->text(), "No effect while no file is loaded.");
    QVERIFY(find<QWidget>("weather.yearly-rain")->isEnabled());

    window->findChild<SeasonPanel*>()->compareWithMeasured(QString::fromStdString(
        scratch->write("read.csv", "id,date,moisture\nS001,2025-03-01,0.2\nCAF9,2025-03-01,0.3\n")));
    QTRY_VERIFY_WITH_TIMEOUT(window->findChild<NoticeBanner*>()->text().contains("CAF9"), patience);
}

} // namespace tilth::test
