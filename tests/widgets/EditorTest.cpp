#include "widgets/EditorTest.h"

#include "scenefile/SceneFile.h"
#include "scenefile/SceneXml.h"

#include <QApplication>
#include <QLineEdit>
#include <QProgressDialog>
#include <QSettings>

namespace tilth::test {

std::vector<std::function<QObject*()>>& EditorTest::all() {
    static std::vector<std::function<QObject*()>> makers;
    return makers;
}

void EditorTest::init() {
    scratch = std::make_unique<Scratch>();
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope,
                       QString::fromStdString(*scratch / "settings"));
    window = std::make_unique<MainWindow>();
    Warnings none;
    window->session().reset(must(loadScene(TILTH_SOURCE_DIR "/projects/island.xml", none)), {});
    window->resize(1280, 720);
    window->show();
    window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(window.get()));
    settle();
}

void EditorTest::cleanup() {
    window.reset();
    scratch.reset();
}

std::string EditorTest::sceneText() const {
    return formatScene(project());
}

void EditorTest::settle() {
    QTRY_VERIFY_WITH_TIMEOUT(!window->session().job().isRunning() && !window->exports().isRunning() &&
                                 window->results().isCurrent(),
                             patience);
}

QImage EditorTest::picture() {
    settle();
    std::ignore = QTest::qWaitFor([&] { return window->viewport().isSettled(); }, patience);
    return window->viewport().grabFramebuffer();
}

void EditorTest::type(const QString& field, const QString& text) {
    auto* line = find<QWidget>(field)->findChild<QLineEdit*>();
    line->setFocus();
    line->selectAll();
    QTest::keyClicks(line, text);
    QTest::keyClick(line, Qt::Key_Return);
}

void EditorTest::dragTo(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button) {
    QTest::mousePress(widget, button, {}, from);
    constexpr int steps = 5;
    for (int step = 1; step <= steps; ++step)
        QTest::mouseMove(widget, from + (to - from) * step / steps);
}

void EditorTest::onNextDialog(const std::function<void(QWidget*)>& respond) {
    QTimer::singleShot(20, window.get(), [this, respond] {
        if (QWidget* dialog = QApplication::activeModalWidget();
            dialog && !qobject_cast<QProgressDialog*>(dialog))
            respond(dialog);
        else
            onNextDialog(respond);
    });
}

} // namespace tilth::test

/// Usage: tilth-editor-tests [CLASS [Qt Test arguments]]
int main(int argc, char** argv) {
    tilth::prepareApplication();
    const QApplication application(argc, argv);
    QStringList arguments = QApplication::arguments();
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    int failures = 0;
    int classesRun = 0;
    for (const auto& make : tilth::test::EditorTest::all()) {
        const std::unique_ptr<QObject> test(make());
        if (QString(test->metaObject()->className()).endsWith(wanted)) {
            failures += QTest::qExec(test.get(), arguments);
            ++classesRun;
        }
    }
    return failures == 0 && classesRun > 0 ? 0 : 1;
}
