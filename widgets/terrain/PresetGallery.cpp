#include "terrain/PresetGallery.h"

#include "base/system/Installation.h"
#include "common/Strings.h"
#include "project/Edits.h"
#include "scenefile/Presets.h"
#include "scenefile/SceneFile.h"
#include "scenefile/SceneXml.h"
#include "terrain/Terrain.h"

#include <QDir>
#include <QFrame>
#include <QListWidgetItem>
#include <QPixmap>
#include <QStandardPaths>

namespace tilth {

namespace {

/// The same ground on a grid that is quick to erode.
Result<Project> forThumbnail(const std::string& preset) {
    constexpr int cells = 256;
    TILTH_TRY(const Project project, loadPreset(preset));
    if (!project.only<Terrain>())
        return project;
    Terrain terrain = *project.only<Terrain>();
    const GridShape coarse = terrain.shape().thinnedTo(cells);
    return setOnly(project, terrain.resized(coarse.columns, coarse.rows));
}

} // namespace

PresetGallery::PresetGallery() {
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setWrapping(false);
    setIconSize({101, 57});
    setSpacing(2);
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Presets"));
    for (const auto picked : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(this, picked, this,
                [this](QListWidgetItem* entry) { emit chosen(entry->data(Qt::UserRole).toString()); });
    connect(&painter_, &QProcess::finished, this, &PresetGallery::drawNext);
}

PresetGallery::~PresetGallery() {
    painter_.disconnect();
    painter_.kill();
    painter_.waitForFinished();
}

void PresetGallery::showEvent(QShowEvent*) {
    QPixmap blank(iconSize());
    blank.fill(palette().button().color());
    std::vector<std::string> names = presetNames();
    std::erase(names, "empty");
    std::erase(names, defaultPreset);
    if (count() == std::ssize(names) || painter_.state() != QProcess::NotRunning)
        return;
    clear();
    for (const std::string& name : names) {
        auto* entry = new QListWidgetItem(blank, capitalised(toQString(name)), this);
        entry->setData(Qt::UserRole, toQString(name));
        entry->setToolTip(tr("Double-click to start a new scene from it"));
    }
    next_ = 0;
    drawNext();
}

void PresetGallery::drawNext() {
    const QDir cache(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
    cache.mkpath(".");
    for (; next_ < count(); ++next_) {
        const Result<Project> project =
            forThumbnail(item(next_)->data(Qt::UserRole).toString().toStdString());
        if (!project)
            continue;
        const QString file = cache.filePath(
            QString::number(Hash().add(formatScene(*project)).add(TILTH_VERSION).value(), 16) + ".png");
        if (const QPixmap picture(file); !picture.isNull()) {
            item(next_)->setIcon(picture);
        } else if (!painter_.arguments().contains(file) &&
                   saveScene(*project, toPath(work_.filePath("preset.xml")))) {
            painter_.start(fromPath(programFolder() / "tilth"), {"render", work_.filePath("preset.xml"), file,
                                                                 "--size", "432x243", "--threads", "1"});
            return;
        }
    }
}

} // namespace tilth
