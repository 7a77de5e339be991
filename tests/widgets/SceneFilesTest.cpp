#include "base/system/FileLock.h"
#include "project/Edits.h"
#include "widgets/Suites.h"
#include "window/CommandPalette.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QLocale>
#include <QMenu>
#include <QMessageBox>
#include <QProgressDialog>
#include <QTimer>

namespace tilth::test {
namespace {

std::function<void(QWidget*)> pressing(QMessageBox::StandardButton button, QString* text = nullptr) {
    return [=](QWidget* dialog) {
        auto* box = qobject_cast<QMessageBox*>(dialog);
        if (text)
            *text = box->text();
        box->button(button)->click();
    };
}

} // namespace

const bool sceneFilesTests = registered<SceneFilesTest>();

void SceneFilesTest::editsSurviveSavingAndReopening() {
    const QString file = QString::fromStdString(*scratch / "a&b.xml");
    type("perlin.seed", "41");
    QVERIFY(window->files().saveAs(file));
    type("perlin.octaves", "3");
    trigger("save");
    QVERIFY(!window->isWindowModified());
    const std::string saved = sceneText();
    settle();
    trigger("frame");
    const QImage before = picture();
    QVERIFY(saved.find(R"(seed="41" octaves="3")") != std::string::npos);

    trigger("new");
    QVERIFY(sceneText() != saved);
    QMenu recent;
    window->files().fillRecentMenu(recent);
    recent.actions().first()->trigger();
    QCOMPARE(sceneText(), saved);
    QCOMPARE(picture(), before);
}

void SceneFilesTest::asksBeforeDroppingWork() {
    QVERIFY(window->files().saveAs(QString::fromStdString(*scratch / "scene.xml")));
    type("perlin.seed", "41");
    const std::string edited = sceneText();
    onNextDialog(pressing(QMessageBox::Cancel));
    QVERIFY(!window->close());
    onNextDialog(pressing(QMessageBox::Cancel));
    trigger("new");
    QCOMPARE(sceneText(), edited);

    onNextDialog(pressing(QMessageBox::Save));
    trigger("new");
    QCOMPARE(scratch->read("scene.xml"), edited);
    QVERIFY(sceneText() != edited);
}

void SceneFilesTest::aFailedSaveOrOpenLosesNothing() {
    QString message;
    const std::string before = sceneText();
    onNextDialog(pressing(QMessageBox::Ok, &message));
    QVERIFY(!window->files().open(QString::fromStdString(scratch->write("bad.xml", "<scene>\n<terrain"))));
    QVERIFY(message.contains("line 2"));
    QCOMPARE(sceneText(), before);

    type("perlin.seed", "41");
    onNextDialog(pressing(QMessageBox::Ok, &message));
    QVERIFY(!window->files().saveAs(QString::fromStdString(*scratch / "nowhere/scene.xml")));
    QVERIFY(message.contains("there is no folder"));
    QVERIFY(window->isWindowModified());
}

void SceneFilesTest::aCommaLocaleChangesNoByte() {
    QLocale::setDefault(QLocale::German);
    type("perlin.scale", "123,5");
    QLocale::setDefault(QLocale::system());
    QVERIFY(sceneText().find(R"(scale="123.5")") != std::string::npos);
}

void SceneFilesTest::aChangeOnDiskIsNoticed() {
    QVERIFY(window->files().saveAs(QString::fromStdString(*scratch / "scene.xml")));
    scratch->write("scene.xml", "<scene/>");
    onNextDialog(pressing(QMessageBox::Cancel));
    QVERIFY(!window->files().save());
    QCOMPARE(scratch->read("scene.xml"), "<scene/>");
    onNextDialog(pressing(QMessageBox::Save));
    QVERIFY(window->files().save());
    QCOMPARE(scratch->read("scene.xml"), sceneText());
}

void SceneFilesTest::aSaveWaitsForWhoeverIsChangingTheFile() {
    QVERIFY(window->files().saveAs(QString::fromStdString(*scratch / "scene.xml")));
    FileLock lock = must(FileLock::take(*scratch / "scene.xml"));
    QTimer::singleShot(200, window.get(), [&] {
        scratch->write("scene.xml", "<scene/>");
        onNextDialog(pressing(QMessageBox::Cancel));
        lock = {};
    });
    QVERIFY(!window->files().save());
    QCOMPARE(scratch->read("scene.xml"), "<scene/>");
}

void SceneFilesTest::thePaletteFindsAnExample() {
    trigger("palette");
    auto* search = find<CommandPalette>()->findChild<QLineEdit*>();
    QTest::keyClicks(search, "exam camp");
    QTest::keyClick(search, Qt::Key_Return);
    QTRY_COMPARE(project().named("flames").size(), 1);
    QVERIFY(window->session().file().isEmpty());
}

void SceneFilesTest::aSaveThatWaitsCanBeCancelled() {
    const std::string file = scratch->write("held.xml", "<scene/>");
    const FileLock held = must(FileLock::take(file));
    QTimer presses;
    connect(&presses, &QTimer::timeout, this, [] {
        if (const auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget()))
            dialog->findChild<QPushButton*>()->click();
    });
    presses.start(50);
    QVERIFY(!window->files().saveAs(QString::fromStdString(file)));
    QCOMPARE(scratch->read("held.xml"), "<scene/>");
}

void SceneFilesTest::aModelThatChangesOnDiskIsShownAnew() {
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nf 1 2 3\n";
    window->session().reset(
        must(addNode({}, {.settings = Entity{.model = scratch->write("sail.obj", corners)}})), {});
    settle();
    scratch->write("sail.obj", corners + "f 2 4 3\n");
    QTRY_VERIFY_WITH_TIMEOUT(
        window->results().latest().instances->entity(project().newest())->model->atRest->triangles() == 2,
        patience);
}

} // namespace tilth::test
