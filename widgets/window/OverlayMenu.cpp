#include "window/OverlayMenu.h"

#include "common/Strings.h"
#include "drawing/SceneView.h"
#include "session/LiveResults.h"

#include <QAction>
#include <QActionGroup>
#include <QMenu>

namespace tilth {

void fillOverlayMenu(QMenu& menu, LiveResults& results) {
    auto* shadings = new QActionGroup(&menu);
    const auto add = [&](std::string_view name, const QString& text) {
        QAction* action = menu.addAction(text);
        action->setObjectName(toQString(name));
        action->setCheckable(true);
        QObject::connect(action, &QAction::triggered, &results, [&menu, &results] {
            Display display = results.display();
            display.overlays = {};
            display.map = nullptr;
            for (const QAction* chosen : menu.actions())
                if (chosen->isChecked())
                    std::ignore = display.show(chosen->objectName().toStdString()); // Natural is no overlay.
            results.setDisplay(display);
        });
        return action;
    };
    shadings->addAction(add("natural", QObject::tr("&Natural")))->setChecked(true);
    for (const MapKind& map : mapKinds())
        if (map.isShown() && !map.isOfField)
            shadings->addAction(add(map.name, translated(map.label)));
    // A study's panel shows its maps too.
    QObject::connect(&results, &LiveResults::changed, &menu, [shadings, &results] {
        const MapKind* shown = results.display().map;
        for (QAction* action : shadings->actions())
            action->setChecked(action->objectName() == toQString(shown ? shown->name : "natural"));
    });
    menu.addSeparator();
    add("contours", QObject::tr("&Contours"));
    add("grid", QObject::tr("&Grid"));
    add("wireframe", QObject::tr("&Wireframe"));
    add("index", QObject::tr("Spatial &index"));
}

} // namespace tilth
