#include "files/Autosave.h"
#include "window/MainWindow.h"
#include "window/Workspaces.h"

#include "viewport/Viewport.h"
#include <QApplication>
#include <QCommandLineParser>
#include <QCoreApplication>
#include <QLocale>
#include <QLoggingCategory>
#include <QMessageBox>
#include <QOpenGLContext>
#include <QTranslator>

int main(int argc, char** argv) {
    tilth::prepareApplication();
    const bool hasDisplay = !qEnvironmentVariableIsEmpty("DISPLAY") ||
                            !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
                            !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
    // Without a display a QApplication aborts, and --help should still work.
    const std::unique_ptr<QCoreApplication> application(hasDisplay ? new QApplication(argc, argv)
                                                                   : new QCoreApplication(argc, argv));

    QTranslator translator;
    if (translator.load(QLocale(), "tilth", "_",
                        QCoreApplication::applicationDirPath() + "/../share/tilth/translations"))
        QCoreApplication::installTranslator(&translator);

    QCommandLineParser parser;
    parser.setApplicationDescription("Tilth's editor for terrains, scenes and sensor plans.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("SCENE", "A scene to open.", "[SCENE]");
    parser.process(*application);
    if (!hasDisplay) {
        qCritical("tilth-editor: there is no display. The command line, tilth, works without one.");
        return 1;
    }

    // Qt draws the whole window through OpenGL, so on an older driver it would be black, message and all.
    if (QOpenGLContext probe; !probe.create() || probe.format().version() < std::pair(3, 3)) {
        const QString problem = QObject::tr(
            "The editor needs OpenGL 3.3, which this display does not offer. Update the graphics driver, or "
            "set LIBGL_ALWAYS_SOFTWARE=1. The command line, tilth, imports, plans and exports without it.");
        qCritical("tilth-editor: %s", qUtf8Printable(problem));
        QMessageBox::critical(nullptr, "Tilth", problem);
        return 1;
    }

    tilth::MainWindow window;
    tilth::Autosave autosave(window.session());
    // For tilth-bench, and for anyone with QT_LOGGING_RULES=tilth.launch.info=true.
    static const QLoggingCategory launch("tilth.launch", QtWarningMsg);
    if (launch.isInfoEnabled())
        QObject::connect(&window.viewport(), &tilth::Viewport::pictureDrawn,
                         [](const tilth::FrameStatistics& drawn) {
                             qCInfo(launch) << (drawn.trianglesDrawn > 0 ? "drew the scene" : "drew the sky");
                         });
    window.show();
    if (!autosave.offerRecovery(&window))
        window.openFiles(parser.positionalArguments());
    if (parser.positionalArguments().isEmpty() && !window.isWindowModified())
        window.workspaces().showWelcome();
    return QApplication::exec();
}
