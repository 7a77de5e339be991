#include "window/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>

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

    tilth::MainWindow window;
    window.show();
    window.openFiles(parser.positionalArguments());
    return QApplication::exec();
}
