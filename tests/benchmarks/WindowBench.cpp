// These rows use the real window, so they are there only with a display.
#include "Pairs.h"
#include "Scenes.h"
#include "base/system/Installation.h"
#include "common/Strings.h"
#include "operations/Brush.h"
#include "project/Edits.h"
#include "scenefile/SceneFile.h"
#include "sensors/Sensor.h"
#include "support/Scratch.h"
#include "terrain/Erosion.h"
#include "viewport/Viewport.h"
#include "window/MainWindow.h"
#include "window/Workspaces.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QSettings>

#include <ctime>

namespace tilth::bench {
namespace {

void spinFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

/// An editor that shows a project. Its viewport is frozen, which leaves drawing aside.
class OpenEditor {
public:
    explicit OpenEditor(const Project& project) {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, fromPath(scratch.folder()));
        window.show();
        window.session().reset(project, {});
        settle();
        spinFor(1000);
        window.viewport().setUpdatesEnabled(false);
    }

    void settle() {
        while (!window.results().isCurrent())
            spinFor(2);
    }

    /// Runs the steps of a drag at 60 a second.
    void drag(const std::function<Result<Project>(const Project&, int)>& edit) {
        for (int step = 1; step <= 30; ++step) {
            window.session().preview([&](const Project& project) { return edit(project, step); });
            spinFor(16);
        }
        window.session().abandon();
    }

    /// Reports the longest time for which the UI thread took no event.
    void time(benchmark::State& state, const std::function<void()>& action) {
        QElapsedTimer gap;
        qint64 longest = 0;
        QTimer pulse;
        pulse.setTimerType(Qt::PreciseTimer);
        QObject::connect(&pulse, &QTimer::timeout, [&] { longest = std::max(longest, gap.restart()); });
        pulse.start(1);
        gap.start();
        for ([[maybe_unused]] auto iteration : state) {
            action();
            settle();
        }
        spinFor(200);
        state.counters["held_ms"] = double(longest);
    }

private:
    int argumentCount_ = 0;
    std::unique_ptr<QApplication> application_ =
        (prepareApplication(), std::make_unique<QApplication>(argumentCount_, nullptr));

public:
    test::Scratch scratch;
    MainWindow window;
};

void holdSlider(benchmark::State& state, const Project& start) {
    OpenEditor editor(start);
    editor.time(state, [&] {
        editor.drag([](const Project& project, int step) {
            return setFromText(project, {fmt::format("noise.seed={}", step + 1)});
        });
    });
}

void holdBrush(benchmark::State& state) {
    OpenEditor editor(hillsWith(4097, SculptLayer{}));
    editor.time(state, [&] {
        BrushStroke stroke = *BrushStroke::begin(editor.window.session().project(), Id::None, {},
                                                 editor.window.results().latest().ground());
        editor.drag([&](const Project&, int step) {
            stroke.moveTo({8 * step, 0});
            return stroke.project();
        });
    });
}

void holdSensor(benchmark::State& state) {
    OpenEditor editor(sensorsWith(500));
    editor.time(state, [&] {
        editor.drag([](const Project& project, int step) {
            return setSettings(project, project.newest(), Sensor{double(step), 100});
        });
    });
}

void holdFile(benchmark::State& state, bool opens) {
    OpenEditor editor(boxesWith(100'000));
    const QString file = fromPath(editor.scratch / "scene.xml");
    editor.window.files().saveAs(file);
    editor.time(state, [&] { opens ? editor.window.files().open(file) : editor.window.files().save(); });
}

void timeIdling(benchmark::State& state) {
    OpenEditor editor(sensorsWith(50));
    editor.window.viewport().setUpdatesEnabled(true);
    spinFor(3000);
    const std::clock_t before = std::clock();
    for ([[maybe_unused]] auto iteration : state)
        spinFor(2000);
    state.counters["processor_ms"] = 1000.0 * double(std::clock() - before) / CLOCKS_PER_SEC;
}

/// From starting the real program, for a user with no settings, until it has drawn the ground or the boxes.
void timeLaunch(benchmark::State& state, int nodes) {
    const test::Scratch scratch;
    QStringList arguments;
    if (nodes > 0) {
        test::must(saveScene(boxesWith(nodes), scratch / "scene.xml"));
        arguments << fromPath(scratch / "scene.xml");
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_LOGGING_RULES", "tilth.launch.info=true");
    environment.insert("QT_FORCE_STDERR_LOGGING", "1");
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        environment.insert(folder, fromPath(scratch.folder()));
    for ([[maybe_unused]] auto iteration : state) {
        QProcess editor;
        editor.setProcessEnvironment(environment);
        editor.setReadChannel(QProcess::StandardError);
        editor.start(fromPath(programFolder() / "tilth-editor"), arguments);
        QByteArray said;
        while (!said.contains("drew the scene") && editor.waitForReadyRead())
            said += editor.readAll();
        state.PauseTiming();
        if (!said.contains("drew the scene"))
            state.SkipWithError("the editor drew nothing");
        editor.kill();
        editor.waitForFinished();
        state.ResumeTiming();
    }
}

const bool windows = !qEnvironmentVariableIsEmpty("DISPLAY") && [] {
    add("launch/example", [](benchmark::State& state) { timeLaunch(state, 0); });
    add("launch/100000", [](benchmark::State& state) { timeLaunch(state, 100'000); });
    add("window/slider-1025", [](benchmark::State& state) { holdSlider(state, hillsWith(1025)); });
    add("window/erosion-4097",
        [](benchmark::State& state) { holdSlider(state, hillsWith(4097, ErosionLayer{})); });
    add("window/brush-4097", holdBrush);
    add("window/500-sensors", holdSensor);
    add("window/open-100000", [](benchmark::State& state) { holdFile(state, true); });
    add("window/save-100000", [](benchmark::State& state) { holdFile(state, false); });
    return add("window/idle", timeIdling);
}();

} // namespace
} // namespace tilth::bench
