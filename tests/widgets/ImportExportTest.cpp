#include "files/ExportDialog.h"
#include "files/FieldList.h"
#include "files/ImportDialog.h"
#include "project/Edits.h"
#include "project/Target.h"
#include "project/TerrainQueries.h"
#include "scene/Entity.h"
#include "sensors/Field.h"
#include "sensors/Weather.h"
#include "widgets/Suites.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace tilth::test {

const bool importExportTests = registered<ImportExportTest>();

void ImportExportTest::asksWhatItCannotKnowAndImportsAsOneStep() {
    const std::string before = sceneText();
    const std::string dem = scratch->write(
        "dem.asc", "ncols 3\nnrows 3\nxllcorner 10\nyllcorner 50\ncellsize 0.01\n1 2 3 4 5 6 7 8 9");
    const auto placemark = [](const char* name, const char* far) {
        return fmt::format(
            "<Placemark><name>{0}</name><Polygon><outerBoundaryIs><coordinates>10.01,50.01 10.02,50.01 {1} "
            "10.01,50.01</coordinates></outerBoundaryIs></Polygon></Placemark>",
            name, far);
    };
    const std::string fields =
        scratch->write("fields.kml", "<kml>" + placemark("North", "10.02,50.02") +
                                         placemark("South", "10.02,50.015") + "</kml>");
    window->openFiles({QString::fromStdString(fields), QString::fromStdString(dem)});
    QTRY_VERIFY_WITH_TIMEOUT(find<QLabel>("message")->text().contains("Choose one"), patience);
    find<FieldList>()->setCurrentItem(find<FieldList>()->topLevelItem(1));
    QTRY_VERIFY_WITH_TIMEOUT(find<QLabel>("message")->text().contains("look like degrees"), patience);
    QVERIFY(!find<QPushButton>("import")->isEnabled());

    QTest::keyClicks(find<QLineEdit>("--crs"), "EPSG:4326");
    QTRY_VERIFY_WITH_TIMEOUT(find<QPushButton>("import")->isEnabled(), patience);
    QVERIFY(find<QLabel>("facts")->text().contains("Field of 19.9"));
    find<QPushButton>("import")->click();
    settle();
    QVERIFY(!georeferenceOf(project()).crs.empty());
    QVERIFY(window->viewport().groundAt(window->viewport().rect().center()));
    trigger("undo");
    QCOMPARE(sceneText(), before);
}

void ImportExportTest::anImportIntoANewSceneLeavesTheOldFile() {
    QVERIFY(window->files().saveAs(QString::fromStdString(*scratch / "old.xml")));
    window->openFiles({QString::fromStdString(
        scratch->write("dem.asc", "ncols 2\nnrows 2\nxllcorner 500\nyllcorner 500\ncellsize 10\n1 2 3 4"))});
    find<QComboBox>("into")->setCurrentIndex(1);
    emit find<QComboBox>("into")->activated(1);
    QTRY_VERIFY_WITH_TIMEOUT(find<QPushButton>("import")->isEnabled(), patience);
    find<QPushButton>("import")->click();
    QCOMPARE(project().only<Terrain>()->columns, 2);
    QCOMPARE(window->session().file(), "");
    QVERIFY(window->isWindowModified());
}

void ImportExportTest::aDroppedTableIsShownAndCorrected() {
    const std::string before = sceneText();
    window->openFiles({QString::fromStdString(scratch->write(
        "station.csv", "Date,Tmax,Tmin,Gauge,RH\n2020-06-01,20,9,1,0.5\n2020-06-02,22,9,0,0.6\n"))});
    const auto says = [&](const char* text) { return find<QLabel>("table-message")->text().contains(text); };
    const auto choose = [&](const char* list, const char* entry) {
        find<QComboBox>(list)->setCurrentText(entry);
        emit find<QComboBox>(list)->activated(0);
    };
    QTRY_VERIFY_WITH_TIMEOUT(says("never above 1"), patience);
    QVERIFY(!find<QPushButton>("use-table")->isEnabled());
    choose("unit-4", "fraction");
    QTRY_VERIFY_WITH_TIMEOUT(says("0 mm of rain"), patience);
    choose("role-3", "Rain");
    QTRY_VERIFY_WITH_TIMEOUT(says("1 mm of rain"), patience);
    QTRY_VERIFY(window->findChild<QComboBox*>("unit-3")->isVisible());
    choose("unit-3", "in");
    QTRY_VERIFY_WITH_TIMEOUT(says("25 mm of rain"), patience);
    find<QPushButton>("use-table")->click();
    QTRY_VERIFY_WITH_TIMEOUT(project().only<Weather>(), patience);
    trigger("undo");
    QCOMPARE(sceneText(), before);
}

void ImportExportTest::sendsALevelAndKeepsItUpToDate() {
    Session& session = window->session();
    session.edit({}, [](const Project& before) {
        return addNode(before, {"hut", Entity{.place = {{0, 999, 0}}, .model = "pine"}});
    });
    session.select(project().newest());
    trigger("footing");
    settle();
    QVERIFY(project().only<Entity>()->place.position.y < 900);
    QCOMPARE(session.history().undoLabel(), "Keep on the ground");

    trigger("send-again");
    auto* dialog = find<QDialog>();
    dialog->findChild<QComboBox*>()->setCurrentText("Godot 4");
    dialog->findChild<QLineEdit*>()->setText(QString::fromStdString(*scratch / "level"));
    emit dialog->findChild<QDialogButtonBox*>()->accepted();
    QTRY_VERIFY_WITH_TIMEOUT(project().only<Target>(), patience);
    settle();
    std::filesystem::remove(*scratch / "level/ground/heights.r32");
    trigger("send-again");
    QTRY_VERIFY_WITH_TIMEOUT(std::filesystem::exists(*scratch / "level/ground/heights.r32"), patience);
    settle();
    trigger("undo");
    QVERIFY(!project().only<Target>());
}

void ImportExportTest::showsAnEnginesNumbersAndExports() {
    trigger("export");
    find<FlagForm>()->setValue("--for", "unreal");
    find<FlagForm>()->setValue("--range", "0:4207");
    QTRY_VERIFY_WITH_TIMEOUT(find<QLabel>("summary")->text().contains("821.6796875"), patience);
    find<FlagForm>()->setValue("--size", "1000x1000");
    QVERIFY(find<QLabel>("summary")->text().contains("1009"));
    find<FlagForm>()->setValue("--size", "127");
    find<ExportDialog>()->exportTo(QString::fromStdString(*scratch / "h.png"));
    settle();
    QCOMPARE(QImage(QString::fromStdString(*scratch / "h.png")).size(), QSize(127, 127));
}

void ImportExportTest::aBoundaryIsDrawnAndItsCornersDragged() {
    Viewport& viewport = window->viewport();
    trigger("map");
    trigger("field");
    settle();
    const auto at = [&](double east, double north) {
        return viewport.placeOnGround({east, north})->toPoint();
    };
    for (const QPoint corner : {at(-200, -200), at(200, -200), at(200, 200), at(-200, 200)})
        QTest::mouseClick(&viewport, Qt::LeftButton, {}, corner);
    QTest::keyClick(&viewport, Qt::Key_Return);
    const auto hectares = [&] { return std::lround(project().only<Field>()->outline->area() / 1e4); };
    QCOMPARE(hectares(), 16);

    settle();
    dragTo(&viewport, at(200, 200), at(400, 200));
    QTest::mouseRelease(&viewport, Qt::LeftButton, {}, at(400, 200));
    QCOMPARE(hectares(), 20);
    dragTo(&viewport, at(400, 200), at(400, 400));
    QTest::keyClick(&viewport, Qt::Key_Escape);
    QTest::mouseRelease(&viewport, Qt::LeftButton, {}, at(400, 400));
    QCOMPARE(hectares(), 20);
    trigger("undo");
    QCOMPARE(hectares(), 16);
}

} // namespace tilth::test
