#include "commands/Console.h"
#include "inspector/Inspector.h"
#include "project/Edits.h"
#include "project/NodeKinds.h"
#include "viewport/ToolHost.h"
#include "viewport/Viewport.h"
#include "widgets/Suites.h"
#include "window/Workspaces.h"

#include <QAccessible>
#include <QDialog>
#include <QLabel>
#include <QMenu>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>
#include <QTranslator>

namespace tilth::test {
namespace {

const bool accessRuns = registered<AccessTest>();

/// Those that the keyboard reaches, and that a screen reader would have nothing to say of.
QStringList namelessIn(const QWidget& holder) {
    QStringList nameless;
    for (QWidget* widget : holder.findChildren<QWidget*>()) {
        const bool isPart =
            widget->focusProxy() || qobject_cast<QTabBar*>(widget); // Its tabs have the names.
        if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 && !isPart &&
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
            nameless << QString("%1 in %2")
                            .arg(widget->metaObject()->className(),
                                 widget->parent()->metaObject()->className());
    }
    return nameless;
}

/// Brackets what a translator was given to translate.
class Bracketing : public QTranslator {
public:
    explicit Bracketing(std::string listed) : listed_(std::move(listed)) {}

    bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* text, const char*, int) const override {
        return listed_.find(fmt::format(R"(("{}", "{}"))", context, text)) == std::string::npos
                   ? QString()
                   : QString("[%1]").arg(text);
    }

private:
    std::string listed_;
};

} // namespace

void AccessTest::everyControlHasANameAndFitsALaptop() {
    QStringList nameless;
    const auto look = [&] {
        QTest::qWait(1);
        nameless << namelessIn(*window);
        QVERIFY(window->minimumSizeHint().width() <= 1366 && window->minimumSizeHint().height() <= 700);
    };
    for (int workspace = 0; workspace < window->workspaces().count(); ++workspace) {
        window->workspaces().setCurrentIndex(workspace);
        look();
        for (QTabWidget* pages : window->findChildren<QTabWidget*>())
            for (int page = 0; pages->isVisible() && page < pages->count(); ++page) {
                pages->setCurrentIndex(page);
                look();
            }
    }
    window->session().reset({}, {});
    window->viewport().setUpdatesEnabled(false);
    for (const NodeKind& entry : nodeKinds())
        if (const Result<Project> alone = addNode({}, {.settings = Settings(*entry.kind)})) {
            window->session().reset(*alone, {});
            window->session().select(alone->newest());
            look();
        }
    for (const char* dialog : {"export", "palette"}) {
        trigger(dialog);
        look();
        find<QDialog>()->reject();
    }
    window->showImport();
    look();
    for (const QMenu* menu : window->findChildren<QMenu*>())
        QVERIFY2(menu->sizeHint().height() <= 680,
                 qPrintable(menu->title())); // Under a title bar and a menu bar.
    nameless.removeDuplicates();
    QCOMPARE(nameless.join("; "), "");
}

void AccessTest::labelsHelpAndHintsAreTranslated() {
    Warnings none;
    Bracketing translator(must(runInConsole(Query(Project()), "describe strings", none)).summary);
    QCoreApplication::installTranslator(&translator);
    window->session().select(project().only(Water::kind())->id);
    QTest::qWait(10);
    int labels = 0;
    for (const QLabel* label : find<Inspector>()->findChildren<QLabel*>())
        if (label->isVisibleTo(find<Inspector>()) && label->buddy()) {
            QVERIFY2(label->text().startsWith('[') && label->toolTip().contains('['),
                     qPrintable(label->text()));
            ++labels;
        }
    QCOMPARE(labels, 3);
    window->workspaces().setCurrent(Workspace::Scene);
    QVERIFY(window->tools().hint().startsWith('['));
}

} // namespace tilth::test
