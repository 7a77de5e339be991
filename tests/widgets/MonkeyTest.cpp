#include "inspector/Inspector.h"
#include "scenefile/SceneXml.h"
#include "viewport/Viewport.h"
#include "widgets/Suites.h"

#include <QApplication>
#include <QDialog>
#include <QPointer>
#include <QSlider>
#include <QTest>

namespace tilth::test {

namespace {

const bool monkeyRuns = registered<MonkeyTest>();

template <class List>
auto anyOf(const List& list, Random& random) {
    return list[random.below(int(list.size()))];
}

} // namespace

/// TILTH_MONKEY_STEPS and TILTH_MONKEY_SEED make it longer or other.
void MonkeyTest::whateverItDoesCanBeUndone() {
    Warnings none;
    window->session().reset(
        must(parseScene("<scene><terrain columns='65' rows='65' cell='2'><perlin "
                        "height='5'/></terrain><entity shape='box' mass='1' position='0,9,0'/></scene>",
                        {}, none)),
        {});
    const std::string before = sceneText();
    // These replace the scene, or leave the window.
    const QStringList barred{"new", "quit", "save", "presets", "welcome", "example", "dark", ""};
    QList<QPointer<QAction>> actions;
    for (QAction* action : window->findChildren<QAction*>())
        if (!barred.contains(action->objectName()))
            actions << action;
    QTimer dismissal;
    connect(&dismissal, &QTimer::timeout, this, [] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
            dialog->reject();
    });
    dismissal.start(10);

    Random random(qEnvironmentVariableIntValue("TILTH_MONKEY_SEED"));
    Viewport& viewport = window->viewport();
    const auto somewhere = [&] {
        return QPoint(random.below(viewport.width()), random.below(viewport.height()));
    };
    for (int step = std::max(qEnvironmentVariableIntValue("TILTH_MONKEY_STEPS"), 250); step > 0; --step) {
        const int choice = random.below(10);
        if (const QPointer<QAction> action = anyOf(actions, random); choice < 5 && action) {
            action->trigger();
        } else if (choice < 7) {
            const Id id = anyOf(project().all(), random)->id;
            window->session().select(id == Id::Root ? Id::None : id);
        } else if (const auto sliders = find<Inspector>()->findChildren<QSlider*>();
                   choice == 7 && !sliders.isEmpty()) {
            anyOf(sliders, random)
                ->triggerAction(random.below(2) == 0 ? QSlider::SliderPageStepAdd
                                                     : QSlider::SliderPageStepSub);
        } else {
            const QPoint from = somewhere();
            const QPoint to = choice == 8 ? from : somewhere();
            dragTo(&viewport, from, to);
            QTest::mouseRelease(&viewport, Qt::LeftButton, {}, to);
            if (random.below(4) == 0)
                QTest::keyClick(&viewport, random.below(2) == 0 ? Qt::Key_Return : Qt::Key_Escape);
        }
        QTest::qWait(1);
    }

    window->session().cancelJob();
    window->session().abandon();
    while (window->session().history().canRedo())
        window->session().redo();
    const std::string after = sceneText();
    QVERIFY(after != before);
    while (window->session().history().canUndo())
        window->session().undo();
    QCOMPARE(sceneText(), before);
    while (window->session().history().canRedo())
        window->session().redo();
    QCOMPARE(sceneText(), after);
}

} // namespace tilth::test
