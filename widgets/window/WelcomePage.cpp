#include "window/WelcomePage.h"

#include "common/Theme.h"
#include "window/MainWindow.h"
#include "window/Workspaces.h"

#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace tilth {

WelcomePage::WelcomePage(MainWindow& window) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 6, 8, 4);
    grid->setHorizontalSpacing(8);
    const auto addColumn = [&](int column, const char* icon, const QString& text, const QString& hint) {
        auto* button = new QPushButton(themedIcon(icon), text);
        QLabel* label = makeHintLabel(hint);
        label->setAlignment(Qt::AlignTop);
        grid->addWidget(button, 0, column);
        grid->addWidget(label, 1, column);
        grid->setColumnStretch(column, 1);
        return button;
    };
    connect(addColumn(0, "terrain", tr("Shape land"),
                      tr("Start from a preset, and build on it with the Add menu.")),
            &QPushButton::clicked, this, [&window] { window.workspaces().showPresets(); });
    connect(addColumn(1, "import", tr("Open real ground"),
                      tr("An elevation model, a heightmap or a point cloud.")),
            &QPushButton::clicked, this, [&window] { window.showImport(); });
    connect(
        addColumn(2, "sensors", tr("Plan a real field"), tr("Bring its elevation model and its boundary.")),
        &QPushButton::clicked, this, [&window] {
            window.workspaces().setCurrent(Workspace::Sensors);
            window.showImport();
        });

    auto* examples = new QMenu(this);
    fillExamplesMenu(*examples, window.files());
    addColumn(3, "entity", tr("Examples"), tr("Scenes, physics and a farm. Space plays them."))
        ->setMenu(examples);
    auto* recent = new QMenu(this);
    connect(recent, &QMenu::aboutToShow, this, [&window, recent] { window.files().fillRecentMenu(*recent); });
    addColumn(4, "open", tr("Recent files"), tr("Ctrl+Shift+P finds any command."))->setMenu(recent);
}

} // namespace tilth
