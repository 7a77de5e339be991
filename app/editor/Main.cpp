#include "window/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>
#include <QOpenGLContext>

int main(int argc, char** argv) {
    tilth::prepareApplication();
    const bool hasDisplay = !qEnvironmentVariableIsEmpty("DISPLAY") ||
                            !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
                            !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
    // Without a display a QApplication aborts, and --help should still work.
    const std::unique_ptr<QCoreApplication> application(hasDisplay ? new QApplication(argc, argv)
                                                                   : new QCoreApplication(argc, argv));

    QCommandLineParser parser;
    parser.setApplicationDescription("Tilth's editor for terrains and sensor plans.");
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
    window.show();
    window.openFiles(parser.positionalArguments());
    return QApplication::exec();
}
