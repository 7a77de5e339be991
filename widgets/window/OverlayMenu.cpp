#include "window/OverlayMenu.h"

#include "session/LiveResults.h"

#include <QAction>
#include <QActionGroup>
#include <QMenu>

namespace tilth {

void fillOverlayMenu(QMenu& menu, LiveResults& results) {
    auto* shadings = new QActionGroup(&menu);
    const auto add = [&](const char* name, const QString& text) {
        QAction* action = menu.addAction(text);
        action->setObjectName(name);
        action->setCheckable(true);
        QObject::connect(action, &QAction::triggered, &results, [&menu, &results] {
            Display display = results.display();
            display.overlays = {};
            for (const QAction* chosen : menu.actions())
                if (chosen->isChecked())
                    std::ignore =
                        display.overlays.enable(chosen->objectName().toStdString()); // Natural is no overlay.
            results.setDisplay(display);
        });
        return action;
    };
    shadings->addAction(add("natural", QObject::tr("&Natural")))->setChecked(true);
    shadings->addAction(add("slope", QObject::tr("&Slope")));
    shadings->addAction(add("aspect", QObject::tr("&Aspect")));
    shadings->addAction(add("hillshade", QObject::tr("&Hillshade")));
    shadings->addAction(add("flow", QObject::tr("&Flow")));
    shadings->addAction(add("wetness", QObject::tr("W&etness")));
    shadings->addAction(add("streams", QObject::tr("Streams and &lakes")));
    menu.addSeparator();
    add("contours", QObject::tr("&Contours"));
    add("grid", QObject::tr("&Grid"));
    add("wireframe", QObject::tr("&Wireframe"));
    add("index", QObject::tr("Spatial &index"));
}

} // namespace tilth
