#include "nature/GroundMaterial.h"
#include "outliner/Outliner.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "terrain/BandBar.h"
#include "terrain/Mask.h"
#include "terrain/MaterialPalette.h"
#include "terrain/PerlinLayer.h"
#include "terrain/water/Lake.h"
#include "viewport/NoticeBanner.h"
#include "viewport/Viewport.h"
#include "widgets/Suites.h"

#include <QLineEdit>
#include <QSlider>
#include <QTabWidget>
#include <QToolButton>

namespace tilth::test {

const bool terrainEditingTests = registered<TerrainEditingTest>();

void TerrainEditingTest::landFollowsASliderAndTheDragIsOneStep() {
    const QImage before = picture();
    const double peak = window->results().latest().ground()->range().max;
    auto* slider = find<QWidget>("perlin.height")->findChild<QSlider*>();
    const QPoint end(slider->width() * 3 / 4, slider->height() / 2);
    dragTo(slider, slider->rect().center(), end);
    QVERIFY(picture() != before);
    QVERIFY(window->results().latest().ground()->range().max > 2 * peak);
    QVERIFY(!window->session().history().canUndo());

    QTest::mouseRelease(slider, Qt::LeftButton, {}, end);
    QVERIFY(window->isWindowModified());
    trigger("undo");
    QVERIFY(!window->session().history().canUndo());
    QVERIFY(!window->isWindowModified());
    QCOMPARE(picture(), before);
}

void TerrainEditingTest::escapeTakesBackADrag() {
    const std::string before = sceneText();
    auto* slider = find<QWidget>("perlin.scale")->findChild<QSlider*>();
    const int position = slider->value();
    dragTo(slider, slider->rect().center(), {5, slider->height() / 2});
    QVERIFY(sceneText() != before);
    QTest::keyClick(slider, Qt::Key_Escape);
    QTest::mouseRelease(slider, Qt::LeftButton);
    QCOMPARE(sceneText(), before);
    QCOMPARE(slider->value(), position);
    QVERIFY(!window->session().history().canUndo());
}

void TerrainEditingTest::undoWorksFromAFieldAndTheFocusAvoidsSearch() {
    const std::string before = sceneText();
    auto* line = find<QWidget>("perlin.octaves")->findChild<QLineEdit*>();
    line->setFocus();
    QTRY_VERIFY(line->hasFocus());
    type("perlin.octaves", "3");
    const std::string after = sceneText();
    QVERIFY(after != before);
    QTest::keyClicks(line, "7");
    QTest::keyClick(line, Qt::Key_Z, Qt::ControlModifier); // It takes back only the typing.
    QCOMPARE(sceneText(), after);
    QTest::keyClick(line, Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(sceneText(), before);

    window->session().select(Id::None);
    QVERIFY(!find<QLineEdit>("search")->hasFocus());
}

void TerrainEditingTest::aMasksSlidersSpanTheGround() {
    Session& session = window->session();
    QVERIFY(session.edit({}, [](const Project& now) -> Result<Project> {
        TILTH_TRY(const Project high, setFromText(now, {"noise.height=3000"}));
        TILTH_TRY(const Project tinted, addNode(high, {"snowy", Tint{}}));
        return addNode(
            tinted, {.name = "high", .settings = Mask::usual(Mask::Type::Height), .parent = tinted.newest()});
    }));
    session.select(project().newest());
    settle();
    const Range ground = window->results().latest().ground()->range();
    auto* slider = find<QWidget>("mask.min")->findChild<QSlider*>();
    slider->setValue(slider->maximum());
    QVERIFY(std::abs(session.selected()->as<Mask>()->min - ground.max) < ground.span() / 10);
    slider->setValue(0);
    QVERIFY(std::abs(session.selected()->as<Mask>()->min - ground.min) < ground.span() / 10);

    const auto* softness = find<QWidget>("mask.softness")->findChild<QLineEdit*>();
    type("mask.softness", "12 m");
    QCOMPARE(softness->text(), "12 m");
    QVERIFY(session.edit({}, [](const Project& now) { return setFromText(now, {"high.type=slope"}); }));
    QVERIFY(find<QWidget>("mask.softness")->findChild<QLineEdit*>()->text().endsWith("°"));
}

void TerrainEditingTest::layersAreListedAsTheyLieAndCanBeCompared() {
    Session& session = window->session();
    settle();
    const Range first = window->results().latest().ground()->range();
    QVERIFY(session.edit({}, [](const Project& now) {
        return addNode(now, {"ripples", PerlinLayer{.seed = 5, .height = 2}});
    }));
    session.select(project().newest());
    auto& model = *qobject_cast<OutlinerModel*>(find<Outliner>()->model());
    const auto ripples = [&] { return model.indexOf(session.selected()->id); };
    QCOMPARE(ripples().row(), 0);
    QTRY_COMPARE_WITH_TIMEOUT(ripples().data(Qt::DecorationRole).value<QIcon>().availableSizes(),
                              QList{QSize(40, 40)}, patience);

    const std::string before = sceneText();
    const auto rangeWith = [&](const char* button) {
        find<QToolButton>(button)->click();
        settle();
        return window->results().latest().ground()->range();
    };
    QVERIFY(rangeWith("without") == first);
    QVERIFY(rangeWith("alone").span() < 8);
    QCOMPARE(sceneText(), before);

    // Dropped below the last row, it is applied first.
    const QModelIndex terrain = ripples().parent();
    const std::unique_ptr<QMimeData> dragged(model.mimeData({ripples()}));
    QVERIFY(model.dropMimeData(dragged.get(), Qt::MoveAction, model.rowCount(terrain), 0, terrain));
    QCOMPARE(project().children(session.selected()->parent).front()->name, "ripples");
    QCOMPARE(ripples().row(), model.rowCount(terrain) - 1);
    session.select(Id::None);
    QCOMPARE(window->results().comparison(), Comparison::WithIt);

    for (const char* name : {"under", "between", "over"})
        QVERIFY(session.edit({}, [&](const Project& now) { return addNode(now, {name, GroundMaterial{}}); }));
    const auto material = [&](const char* name) {
        return model.indexOf(must(findByName(project(), name))->id);
    };
    const auto drop = [&](const char* name, int row) {
        const std::unique_ptr<QMimeData> taken(model.mimeData({material(name)}));
        model.dropMimeData(taken.get(), Qt::MoveAction, row, 0, {});
        QStringList upwards;
        for (const Node* node : project().children(Id::Root))
            if (node->as<GroundMaterial>())
                upwards << toQString(node->name);
        return upwards.join(' ');
    };
    QCOMPARE(material("over").row() + 2, material("under").row());
    QCOMPARE(drop("under", 0), "between over under");
    QCOMPARE(drop("under", material("between").row()), "between under over");
    QCOMPARE(drop("over", model.rowCount({})), "over between under");
}

void TerrainEditingTest::aBadValueIsExplainedAndChangesNothing() {
    const std::string before = sceneText();
    type("perlin.octaves", "99");
    QVERIFY(find<NoticeBanner>()->text().contains("1 to 16"));
    type("perlin.scale", "wide");
    QVERIFY(find<NoticeBanner>()->text().contains("not a number"));
    QCOMPARE(sceneText(), before);

    type("perlin.scale", "12345.5 m"); // Beyond the slider, within the limits.
    QCOMPARE(must(findByName(project(), "noise"))->as<PerlinLayer>()->scale, 12345.5);
}

void TerrainEditingTest::bandsAreRecolouredMovedAddedAndRemoved() {
    const auto magentaPixels = [&] {
        const QImage image = picture();
        int count = 0;
        for (int y = 0; y < image.height(); y += 4)
            for (int x = 0; x < image.width(); x += 4)
                count += qRed(image.pixel(x, y)) > qGreen(image.pixel(x, y)) + 60;
        return count;
    };
    const auto forest = [&] { return *must(findByName(project(), "forest"))->as<Band>(); };
    auto* bar = find<BandBar>();
    QCOMPARE(magentaPixels(), 0);
    QTest::mouseClick(bar, Qt::LeftButton, {}, bar->handleAt(forest().upper - 0.1));
    type("band.colour", "#f0f");
    QCOMPARE(forest().colour, Colour::fromHex(0xff00ff));
    const int recoloured = magentaPixels();
    QVERIFY(recoloured > 200);

    dragTo(bar, bar->handleAt(forest().upper), bar->handleAt(0.8));
    QTest::mouseRelease(bar, Qt::LeftButton, {}, bar->handleAt(0.8));
    QVERIFY(std::abs(forest().upper - 0.8) < 0.005);
    QVERIFY(magentaPixels() > recoloured);

    const size_t bands = project().all(Band::kind()).size();
    find<QToolButton>("add-band")->click();
    QCOMPARE(project().all(Band::kind()).size(), bands + 1);
    find<QToolButton>("remove-band")->click();
    QCOMPARE(project().all(Band::kind()).size(), bands);
    QCOMPARE(forest().colour, Colour::fromHex(0xff00ff));
}

void TerrainEditingTest::aStrokeAMaskAndARoadAreEachOneStep() {
    const std::string before = sceneText();
    Viewport& viewport = window->viewport();
    const QPoint middle = viewport.rect().center();
    const Point place = toMap(viewport.groundAt(middle).value());
    const double height = window->results().latest().ground()->heightNear(place);
    trigger("raise");
    dragTo(&viewport, middle, middle + QPoint(40, 0));
    QTest::mouseRelease(&viewport, Qt::LeftButton, {}, middle + QPoint(40, 0));
    settle();
    QVERIFY(window->results().latest().ground()->heightNear(place) > height + 0.5);

    trigger("add-slope");
    settle();
    QVERIFY(window->results().latest().drawList.paint);

    trigger("add-road");
    QTest::mouseClick(&viewport, Qt::LeftButton, {}, middle - QPoint(90, -30));
    QTest::mouseClick(&viewport, Qt::LeftButton, {}, middle + QPoint(90, 30));
    QTest::keyClick(&viewport, Qt::Key_Return);
    settle();
    QVERIFY(window->results().latest().earthworks->cut > 0);
    for (int step = 0; step < 3; ++step)
        trigger("undo");
    QCOMPARE(sceneText(), before);
}

void TerrainEditingTest::samplesChangeAloneAndARidgeGoesUnderErosion() {
    const GridShape before = project().only<Terrain>()->shape();
    const Id terrain = project().only(Terrain::kind())->id;
    trigger("add-erosion");
    window->session().select(terrain);
    settle();
    type("terrain.samples", "129");
    QCOMPARE(project().only<Terrain>()->columns, 129);
    QCOMPARE(project().only<Terrain>()->shape().width, before.width);

    settle();
    Viewport& viewport = window->viewport();
    trigger("add-ridge");
    for (const int east : {-90, 90})
        QTest::mouseClick(&viewport, Qt::LeftButton, {}, viewport.rect().center() + QPoint(east, 30));
    QTest::keyClick(&viewport, Qt::Key_Return);
    QVERIFY(must(findByName(project(), "ridge"))->order < must(findByName(project(), "erosion"))->order);
}

void TerrainEditingTest::aMaterialIsPickedAndPaintedAndALakeIsClicked() {
    const std::string before = sceneText();
    auto* palette = window->findChild<MaterialPalette*>();
    qobject_cast<QTabWidget*>(palette->parentWidget()->parentWidget())->setCurrentWidget(palette);
    const QRect swatch = palette->visualItemRect(palette->findItems("+ soil", Qt::MatchExactly).at(0));
    QTest::mouseClick(palette->viewport(), Qt::LeftButton, {}, swatch.center());
    settle();
    Viewport& viewport = window->viewport();
    const QPoint middle = viewport.rect().center();
    const QRgb bare = picture().pixel(middle * viewport.devicePixelRatio());
    dragTo(&viewport, middle - QPoint(30, 0), middle + QPoint(30, 0));
    QTest::mouseRelease(&viewport, Qt::LeftButton, {}, middle + QPoint(30, 0));
    QVERIFY(picture().pixel(middle * viewport.devicePixelRatio()) != bare);
    const MaterialWeights& weights = *window->results().latest().drawList.cover.materials.weights;
    QVERIFY(weights.shareAt(0, toMap(viewport.groundAt(middle).value())) > 0.9);
    QCOMPARE(weights.at(0, 0, 0), 0);
    QCOMPARE(viewport.picture({2100, 30}, [](double) { return true; })->columns(), 2100);

    trigger("add-lake");
    QTest::mouseClick(&viewport, Qt::LeftButton, {}, middle);
    QVERIFY(project().only<Lake>());
    for (int step = 0; step < 3; ++step)
        trigger("undo");
    QCOMPARE(sceneText(), before);
}

void TerrainEditingTest::theLastOfManyChangesWins() {
    for (int seed = 1; seed <= 200; ++seed)
        window->session().edit({}, [&](const Project& start) {
            return setFromText(start, {fmt::format("noise.seed={}", seed)});
        });
    settle();
    QCOMPARE(window->results().latest().ground()->range(), must(groundOf(Query(project())))->range());
}

} // namespace tilth::test
