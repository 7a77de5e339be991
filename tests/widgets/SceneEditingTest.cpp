#include "inspector/ClipField.h"
#include "outliner/Outliner.h"
#include "project/Names.h"
#include "project/SceneGraph.h"
#include "scene/KeyView.h"
#include "scene/Light.h"
#include "scenefile/SceneFile.h"
#include "scenefile/SceneXml.h"
#include "tools/Gizmo.h"
#include "viewport/Viewport.h"
#include "widgets/Suites.h"
#include "window/Workspaces.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QImage>
#include <QLineEdit>
#include <QMenu>
#include <QTest>

namespace tilth::test {

namespace {

const bool sceneEditingRuns = registered<SceneEditingTest>();

Project twoBoxes() {
    Warnings warnings;
    return must(parseScene("<scene><entity name='left' shape='box' position='-3,0.5,0'/><entity name='right' "
                           "shape='box' position='3,0.5,0'/></scene>",
                           {}, warnings));
}

glm::dvec3 worldPlaceOf(const Project& project, std::string_view name) {
    return worldPlacementOf(project, must(findByName(project, name))->id).position();
}

} // namespace

void SceneEditingTest::nodesArePickedDraggedAndBoxSelected() {
    window->session().reset(twoBoxes(), {});
    settle();
    Viewport& viewport = window->viewport();
    const QPoint left = viewport.placeOf({-3, 0.5, 0}).value().toPoint();
    const QImage plain = picture();
    QTest::mouseClick(&viewport, Qt::LeftButton, {}, left);
    QCOMPARE(window->session().selected()->name, "left");
    QVERIFY(picture() != plain);

    const auto upTheAxis = [&](double share) {
        return viewport
            .placeOf({-3, 0.5 + share * Gizmo{.pivot = {-3, 0.5, 0}, .view = viewport.view()}.length(), 0})
            .value()
            .toPoint();
    };
    dragTo(&viewport, upTheAxis(0.8), upTheAxis(1.8));
    QTest::mouseRelease(&viewport, Qt::LeftButton, {}, upTheAxis(1.8));
    QCOMPARE(worldPlaceOf(project(), "left").x, -3);
    QVERIFY(worldPlaceOf(project(), "left").y > 0.7);
    trigger("drop");
    QCOMPARE(worldPlaceOf(project(), "left").y, 0.5);

    settle();
    dragTo(&viewport, {2, 2}, viewport.rect().bottomRight());
    QTest::mouseRelease(&viewport, Qt::LeftButton, {}, viewport.rect().bottomRight());
    QCOMPARE(window->session().selection().size(), 2);
    trigger("remove");
    QCOMPARE(project().size(), 1);
}

void SceneEditingTest::aDuplicateStandsBesideItsOriginal() {
    window->session().reset(twoBoxes(), {});
    settle();
    window->session().select(must(findByName(project(), "right"))->id);
    trigger("duplicate");
    const glm::dvec3 shift =
        worldPlaceOf(project(), window->session().selected()->name) - worldPlaceOf(project(), "right");
    QVERIFY(std::abs(glm::length(shift) - 1.25) < 1e-4);
    QCOMPARE(shift.y, 0);
    QVERIFY(glm::dot(shift, window->viewport().camera().right()) > 0);
    trigger("undo");
    QCOMPARE(project().size(), 3);
}

void SceneEditingTest::theOutlinerReparentsSearchesAndPastes() {
    window->session().reset(twoBoxes(), {});
    QAbstractItemModel& model = *find<Outliner>()->model();
    const QAbstractItemModelTester checks(&model);
    const std::unique_ptr<QMimeData> dragged(model.mimeData({model.index(1, 0)}));
    QVERIFY(model.dropMimeData(dragged.get(), Qt::MoveAction, -1, -1, model.index(0, 0)));
    QCOMPARE(model.index(0, 0, model.index(0, 0)).data(), "right");
    QCOMPARE(worldPlaceOf(project(), "left/right").x, 3);

    find<Outliner>()->setCurrentIndex(model.index(0, 0, model.index(0, 0)));
    trigger("copy");
    trigger("paste");
    QCOMPARE(worldPlaceOf(project(), "right-2").x, 3);
    QCOMPARE(find<Outliner>()->currentIndex().data(), "right-2");
    find<QLineEdit>("search")->setText("RIG");
    QCOMPARE(model.rowCount(), 2);
    trigger("undo");
    QCOMPARE(model.rowCount(), 1);
}

void SceneEditingTest::keysAreSetByEditingAndDraggedOnTheTimeline() {
    Warnings warnings;
    window->session().reset(
        must(parseScene("<scene><entity shape='box'/><light name='lamp' intensity='1'/></scene>", {},
                        warnings)),
        {});
    window->session().select(project().only(Light::kind())->id);
    settle();
    emit window->findChild<QMenu*>("key-menu")->aboutToShow();
    trigger("key-intensity");
    find<QDoubleSpinBox>("time")->setValue(4);
    type("light.intensity", "5");
    QCOMPARE(project().only<Track>()->keys, "0=1 4=5");
    find<QDoubleSpinBox>("time")->setValue(2);
    QCOMPARE(project().only<Light>()->intensity, 3.0);
    auto* keys = find<KeyView>();
    const Id track = project().only(Track::kind())->id;
    const QPoint first = keys->placeOf(track, 0).value().toPoint();
    const QPoint second = keys->placeOf(track, 1).value().toPoint();
    dragTo(keys, second, (first + second) / 2);
    QTest::mouseRelease(keys, Qt::LeftButton, {}, (first + second) / 2);
    QCOMPARE(project().only<Track>()->keys, "0=1 2=5");
    QCOMPARE(project().only<Light>()->intensity, 5.0);
    trigger("undo");
    QCOMPARE(project().only<Light>()->intensity, 3.0);
    trigger("key-view");
    QCOMPARE(project().all(Track::kind()).size(), 3U);
}

void SceneEditingTest::clipsAndUniformsGetTheirOwnRows() {
    const std::string shader = scratch->write(
        "tint.glsl",
        "uniform float gain = 1.0;\nvoid surface(inout Surface s) { s.emission = vec3(gain); }\n");
    Warnings warnings;
    window->session().reset(
        must(parseScene("<scene><entity model='figure'><material shader='" + shader + "'/></entity></scene>",
                        {}, warnings)),
        {});
    window->session().select(project().only(Entity::kind())->id);
    const QImage plain = picture();
    auto* clips = find<ClipField>("entity.clip")->findChild<QComboBox*>();
    QTRY_COMPARE_WITH_TIMEOUT(clips->itemText(2), "walk", patience);
    trigger("allow-shaders");
    QVERIFY(picture() != plain);
    type("shader.gain", "0.25");
    QCOMPARE(project().only<MaterialOverride>()->shaderValues, "gain=0.25");
    QTest::keyClick(clips, Qt::Key_Down);
    QCOMPARE(project().only<Entity>()->clip, "stand");
}

void SceneEditingTest::theConsoleCompletesRunsAndUndoes() {
    const std::string before = sceneText();
    window->workspaces().showConsole();
    auto* line = find<QLineEdit>("console");
    QTest::keyClicks(line, "add ent");
    QTest::keyClick(line, Qt::Key_Tab);
    QTest::keyClicks(line, "--name tree --set model=oak");
    QTest::keyClick(line, Qt::Key_Return);
    settle();
    QCOMPARE(project().named("tree").size(), 1);
    QTest::keyClicks(line, "undo");
    QTest::keyClick(line, Qt::Key_Return);
    QCOMPARE(sceneText(), before);
    QTest::keyClick(line, Qt::Key_Up);
    QTest::keyClick(line, Qt::Key_Up);
    QCOMPARE(line->text(), "add entity --name tree --set model=oak");
}

void SceneEditingTest::aWalkMovesThePictureAndNotTheScene() {
    QVERIFY(window->files().open(TILTH_SOURCE_DIR "/projects/walk.xml"));
    settle();
    const Id walker = must(findByName(project(), "farmer"))->id;
    window->session().select(walker);
    trigger("walk");
    QTest::keyPress(&window->viewport(), Qt::Key_W);
    const auto& placed = window->results().moment().placed;
    QTRY_VERIFY_WITH_TIMEOUT(
        placed.contains(walker) &&
            glm::distance(toMap(placed.at(walker)[3]), toMap(worldPlaceOf(project(), "farmer"))) > 1,
        patience);
    QTest::keyClick(&window->viewport(), Qt::Key_Escape);
    QVERIFY(placed.empty());
    QVERIFY(!window->session().history().canUndo());
}

void SceneEditingTest::whatIsAddedIsSeenAndStandsWhereItBelongs() {
    for (const char* action : {"add-figure", "add-campfire", "add-fire"}) {
        trigger(action);
        settle();
    }
    const glm::dvec3 feet = worldPlaceOf(project(), "figure");
    const Viewport& viewport = window->viewport();
    QVERIFY(viewport.placeOf(feet)->y() - viewport.placeOf(feet + glm::dvec3(0, 1.8, 0))->y() > 20);
    QVERIFY(glm::distance(feet, worldPlaceOf(project(), "campfire")) > 1.4);
    QVERIFY(worldPlaceOf(project(), "fire") == worldPlaceOf(project(), "campfire"));

    const std::string before = sceneText();
    trigger("add-water");
    QVERIFY(sceneText() == before && window->session().selected()->as<Water>());
    trigger("add-pines");
    settle();
    int trees = 0;
    for (const auto& tile : window->results().latest().drawList.stands.at(0).planting->tiles())
        for (const Plant& plant : tile->plants)
            trees += plant.position.y > 0 ? 1 : -100'000;
    QVERIFY(trees > 100);
}

} // namespace tilth::test
