#pragma once

#include "support/Scratch.h"
#include "viewport/Viewport.h"
#include "window/MainWindow.h"

#include <QAction>
#include <QImage>
#include <QTest>

namespace tilth::test {

/// Milliseconds to wait for anything. Only a failure takes this long, however busy the machine is.
constexpr int patience = 120'000;

/// Gives each test a real window on an island of plain noise, and ways to drive it as a user would.
class EditorTest : public QObject {
    Q_OBJECT
public:
    /// Makers of every test class, which add themselves with `registered`.
    static std::vector<std::function<QObject*()>>& all();

protected:
    template <class T>
    T* find(const QString& name = {}) const {
        for (T* candidate : window->findChildren<T*>(name))
            if (const auto* widget = qobject_cast<QWidget*>(candidate); !widget || widget->isVisible())
                return candidate;
        throw std::runtime_error("the window shows nothing named " + name.toStdString());
    }
    const Project& project() const { return window->session().project(); }
    std::string sceneText() const;

    /// Waits until all work is done and its result is drawn at full quality.
    void settle();
    QImage picture();
    void trigger(const QString& action) { find<QAction>(action)->trigger(); }
    /// Replaces the text of a field such as "perlin.seed", and presses Return.
    void type(const QString& field, const QString& text);
    /// Presses and moves the mouse, and leaves it pressed.
    static void dragTo(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton);
    /// Runs `respond` on the next modal dialog, once it is open.
    void onNextDialog(const std::function<void(QWidget*)>& respond);

    std::unique_ptr<Scratch> scratch;
    std::unique_ptr<MainWindow> window;

private slots:
    void init();
    void cleanup();
};

template <class Test>
bool registered() {
    EditorTest::all().emplace_back([] { return new Test; });
    return true;
}

} // namespace tilth::test
