#include "project/Edits.h"
#include "scenefile/SceneXml.h"
#include "viewport/ProfileView.h"
#include "widgets/Suites.h"

#include <QApplication>
#include <QWheelEvent>
#include <set>

namespace tilth::test {

const bool viewportTests = registered<ViewportTest>();

void ViewportTest::opensOnALitIsland() {
    const QImage image = picture();
    const Viewport& viewport = window->viewport();
    QCOMPARE(image.size(), viewport.size() * viewport.devicePixelRatioF());
    // What is drawn must be what is picked: sea where the ground is deep, and green on the lower slopes.
    int sea = 0;
    std::set<int> greens;
    for (int y = 5; y < viewport.height(); y += 10)
        for (int x = 5; x < viewport.width(); x += 10) {
            const auto ground = viewport.groundAt(QPointF(x, y));
            const QColor colour = image.pixelColor(QPoint(x, y) * viewport.devicePixelRatioF());
            if (ground && ground->y < -15)
                sea += colour.blue() > colour.red() + 20 ? 1 : -20;
            if (ground && ground->y > 10 && ground->y < 40 && colour.green() > colour.blue())
                greens.insert(colour.green());
        }
    QVERIFY(sea > 100);
    QVERIFY(greens.size() > 30); // Light and shade.
}

void ViewportTest::orbitsPansAndFramesAgain() {
    Viewport& viewport = window->viewport();
    const QPoint centre = viewport.rect().center();
    const QImage framed = picture();
    const glm::dvec3 held = *viewport.groundAt(centre);
    const QPoint to = centre + QPoint(80, -30);
    dragTo(&viewport, centre, to, Qt::RightButton);
    QTest::mouseRelease(&viewport, Qt::RightButton, {}, to);
    QVERIFY((*viewport.placeOf(held) - to).manhattanLength() < 1);
    trigger("frame");
    QCOMPARE(picture(), framed);

    const glm::dvec3 heading = viewport.camera().forward();
    dragTo(&viewport, centre, centre + QPoint(200, 0));
    QTest::mouseRelease(&viewport, Qt::LeftButton);
    QVERIFY(glm::dot(heading, viewport.camera().forward()) < 0.8);
    viewport.focusOn(Box{held, held}.grown(5));
    dragTo(&viewport, centre + QPoint(0, 150), centre - QPoint(0, 150));
    QTest::mouseRelease(&viewport, Qt::LeftButton);
    const glm::dvec3 eye = viewport.camera().eye;
    const double clearance = eye.y - window->results().latest().ground()->heightNear(toMap(eye));
    QVERIFY(clearance > 0 && clearance < 1); // It was turned down as far as the ground.
    trigger("map");
    QVERIFY(viewport.camera().orthographic());
    QVERIFY(viewport.placeOf({0, 0, -100})->y() < viewport.placeOf({0, 0, 0})->y());
}

void ViewportTest::zoomsToThePointer() {
    Viewport& viewport = window->viewport();
    const QPointF pointer(viewport.width() * 0.6, viewport.height() * 0.55);
    for (const bool map : {false, true}) {
        viewport.setMap(map);
        viewport.frameAll();
        const glm::dvec3 held = *viewport.groundAt(pointer);
        const double before = viewport.camera().heightAtDepth(viewport.camera().depthOf(held));
        QWheelEvent wheel(pointer, viewport.mapToGlobal(pointer), {}, {0, 480}, Qt::NoButton, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&viewport, &wheel);
        QVERIFY(glm::distance(*viewport.groundAt(pointer), held) < 1e-6);
        QVERIFY(viewport.camera().heightAtDepth(viewport.camera().depthOf(held)) < before / 2);
    }
}

void ViewportTest::aSavedPictureWaitsForFullDetail() {
    const auto saved = [&] {
        return must(window->viewport().picture({96, 64}, [](double) { return true; }));
    };
    window->session().edit("Reseed",
                           [](const Project& before) { return setFromText(before, {"noise.seed=3"}); });
    window->results().cancel();
    const Image atOnce = saved();
    QVERIFY(window->results().isCurrent());
    QVERIFY(atOnce == saved());
}

void ViewportTest::survivesANewContext() {
    const QImage before = picture();
    window->viewport().setFixedSize(window->viewport().size());
    QWidget* viewport = window->takeCentralWidget();
    viewport->show();
    QVERIFY(QTest::qWaitForWindowExposed(viewport));
    window->setCentralWidget(viewport);
    QTest::qWait(100);
    QCOMPARE(picture(), before);
}

void ViewportTest::aClickPicksWhatIsDrawnThere() {
    Warnings none;
    window->session().reset(
        must(parseScene("<scene><entity name='red' shape='box' colour='#f00' position='-9,0,0'/>"
                        "<entity name='blue' shape='box' colour='#00f' position='9,0,3'/></scene>",
                        {}, none)),
        {});
    Viewport& viewport = window->viewport();
    const auto clickEach = [&] {
        for (const Node* box : project().all(Entity::kind())) {
            window->session().select(Id::None);
            const QImage image = picture();
            const QPoint place = viewport.placeOf(box->as<Entity>()->place.position).value().toPoint();
            const QColor drawn = image.pixelColor(place * viewport.devicePixelRatioF());
            QVERIFY((box->name == "red" ? drawn.red() : drawn.blue()) > 2 * drawn.green());
            QTest::mouseClick(&viewport, Qt::LeftButton, {}, place);
            QCOMPARE(window->session().selected(), box);
        }
    };
    clickEach();
    trigger("orthographic");
    clickEach();
    QWidget* middle = window->takeCentralWidget();
    middle->show();
    QVERIFY(QTest::qWaitForWindowExposed(middle));
    window->setCentralWidget(middle);
    QTest::qWait(100);
    clickEach();
}

void ViewportTest::measuresALineAndShowsOverlays() {
    Viewport& viewport = window->viewport();
    trigger("map");
    const QImage natural = picture();
    trigger("measure");
    for (const Point end : {Point(-150, 0), Point(150, 400)})
        QTest::mouseClick(&viewport, Qt::LeftButton, {}, viewport.placeOnGround(end)->toPoint());
    QVERIFY(std::abs(find<ProfileView>()->profile().mapLength - 500) < 4);
    QVERIFY(find<ProfileView>()->profile().surfaceLength > 520);
    QTest::keyClick(&viewport, Qt::Key_Escape);
    QVERIFY(!window->findChild<ProfileView*>()->isVisible());

    trigger("hillshade");
    QTRY_VERIFY_WITH_TIMEOUT(
        window->results().latest().drawList.overlays.shading == Overlays::Shading::Hillshade, patience);
    QVERIFY(picture().copy(QRect(natural.rect().center(), QSize(60, 60))).allGray());
    trigger("natural");
    QTRY_VERIFY_WITH_TIMEOUT(window->results().latest().drawList.overlays == Overlays{}, patience);
    QCOMPARE(picture(), natural);
    QVERIFY(!window->isWindowModified());
}

} // namespace tilth::test
