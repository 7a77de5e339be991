#include "scene/SceneActions.h"

#include "common/Actions.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "evaluation/EntityShapes.h"
#include "operations/Dropping.h"
#include "operations/RoomFinding.h"
#include "project/FileReferences.h"
#include "project/SavedCamera.h"
#include "render/OrbitCamera.h"
#include "scenefile/SceneXml.h"
#include "viewport/Viewport.h"

#include <QClipboard>
#include <QFileDialog>
#include <QFileInfo>
#include <QGuiApplication>

#include <ranges>

namespace tilth {

SceneActions::SceneActions(Session& session, LiveResults& results, Viewport& viewport)
    : QObject(&viewport), session_(session), results_(results), viewport_(viewport) {
    connect(
        &viewport, &Viewport::objected, this,
        [this](const QString& problem) { emit session_.notice(problem, true); }, Qt::QueuedConnection);
}

bool SceneActions::arrange(const QString& label, const Arrange& change) {
    std::vector<Id> chosen;
    const bool done = session_.edit(label, [&](const Project& project) -> Result<Project> {
        TILTH_TRY(Arranged arranged, change(project, session_.selection()));
        chosen = std::move(arranged.nodes);
        return arranged.project;
    });
    if (done)
        session_.select(std::move(chosen));
    return done;
}

void SceneActions::change(const QString& label, const Change& edit) {
    session_.edit(label, [&](const Project& project) { return edit(project, session_.selection()); });
}

QList<QAction*> SceneActions::fillEditMenu(QMenu& menu) {
    const auto toggle = [this](const QString& label, std::string_view key) {
        return [this, label, key] {
            change(label,
                   [key](const Project& project, const auto& ids) { return toggleNodes(project, ids, key); });
        };
    };
    const QList<QAction*> onSelection{
        addNamedAction(menu, "cut", tr("Cu&t"), QKeySequence::Cut,
                       [this] {
                           copy();
                           change(tr("Cut"), removeNodes);
                       }),
        addNamedAction(menu, "copy", tr("&Copy"), QKeySequence::Copy, [this] { copy(); }),
        addNamedAction(menu, "paste", tr("&Paste"), QKeySequence::Paste, [this] { paste(); }),
        addNamedAction(menu, "duplicate", tr("D&uplicate"), QKeySequence("Ctrl+D"), [this] { duplicate(); }),
        addNamedAction(menu, "remove", tr("&Delete"), QKeySequence::Delete,
                       [this] {
                           change(tr("Delete %1")
                                      .arg(session_.selection().size() == 1
                                               ? toQString(session_.selected()->name)
                                               : tr("the selection")),
                                  removeNodes);
                       }),
        menu.addSeparator(),
        addNamedAction(menu, "group", tr("&Group"), QKeySequence("Ctrl+G"),
                       [this] { arrange(tr("Group"), groupNodes); }),
        addNamedAction(menu, "hidden", tr("&Hide or show"), Qt::Key_H, toggle(tr("Hide or show"), "hidden")),
        addNamedAction(menu, "locked", tr("&Lock or unlock"), QKeySequence("Ctrl+L"),
                       toggle(tr("Lock or unlock"), "locked")),
        addNamedAction(menu, "drop", tr("Drop to gr&ound"), Qt::Key_PageDown, [this] { drop(false); }),
        addNamedAction(menu, "align", tr("&Align to slope"), QKeySequence("Shift+PgDown"),
                       [this] { drop(true); }),
        addNamedAction(menu, "footing", tr("&Keep on the ground, or let go"), {},
                       [this] { change(tr("Keep on the ground"), toggleFootings); }),
        addNamedAction(menu, "room", tr("Find its rooms and portals"), {}, [this] {
            session_.editInBackground(tr("Find rooms"), [id = session_.selected()->id](
                                                            const Query& query, const Session::Show&,
                                                            Warnings&) { return suggestRooms(query, id); });
        })};
    const auto refresh = [this, onSelection] {
        for (QAction* action : onSelection)
            action->setEnabled(session_.selected() || action->objectName() == "paste");
    };
    connect(&session_, &Session::projectChanged, this, refresh);
    connect(&session_, &Session::selectionChanged, this, refresh);

    menu.addSeparator();
    addNamedAction(menu, "overlapping", tr("Select o&verlapping"), {}, [this] {
        const auto now = instancesOf(session_.query());
        const std::vector<Id> found =
            now ? overlappingEntities(**now, placedAmong(session_.project(), session_.selection()))
                : std::vector<Id>{};
        if (found.size() < 2)
            emit session_.notice(tr("Nothing overlaps."), false);
        else
            session_.select(found);
    });
    addNamedAction(menu, "relink", tr("Relink &missing files…"), {}, [this] { relinkFiles(); });
    return onSelection;
}

void SceneActions::copy() const {
    if (const Result<Project> sheet = extractNodes(session_.project(), session_.selection()))
        QGuiApplication::clipboard()->setText(toQString(formatScene(*sheet)));
}

void SceneActions::paste() {
    Warnings warnings;
    arrange(tr("Paste"), [&](const Project& project, const auto&) -> Result<Arranged> {
        const Result<Project> sheet =
            parseScene(QGuiApplication::clipboard()->text().toStdString(), {}, warnings);
        if (!sheet)
            return fail("the clipboard holds no scene nodes that can be pasted");
        return mergeInto(project, *sheet);
    });
    session_.notifyAll(warnings);
}

void SceneActions::duplicate() {
    // Beside the original, since a copy in the same place could not be seen.
    const auto now = instancesOf(session_.query());
    const Box bounds = now ? boundsOf(**now, placedAmong(session_.project(), session_.selection())) : Box{};
    const glm::dvec3 right = viewport_.camera().right();
    const int axis = std::abs(right.x) >= std::abs(right.z) ? 0 : 2;
    glm::dvec3 shift(0);
    if (!bounds.empty())
        shift[axis] = std::copysign(1.25 * bounds.size()[axis], right[axis]);
    arrange(tr("Duplicate"), [&](const Project& project, const auto& ids) -> Result<Arranged> {
        TILTH_TRY(Arranged copies, copyNodes(project, project, ids, Id::None));
        // Those that are locked, or have no place, stay where they are.
        if (const auto moved =
                transformNodes(copies.project, copies.nodes, glm::translate(glm::dmat4(1), shift)))
            copies.project = *moved;
        return copies;
    });
}

void SceneActions::drop(bool aligns) {
    change(aligns ? tr("Align to slope") : tr("Drop to ground"),
           [&](const Project&, const auto& ids) -> Result<Project> {
               TILTH_TRY(const auto now, instancesOf(session_.query()));
               return dropToGround(*now, results_.latest().ground().get(), ids, aligns);
           });
}

void SceneActions::relinkFiles() {
    const QString folder = QFileDialog::getExistingDirectory(&viewport_, tr("Look for missing files in"),
                                                             QFileInfo(session_.file()).path());
    if (folder.isEmpty())
        return;
    session_.editInBackground(tr("Relink"),
                              [where = toPath(folder)](const Query& query, const Session::Show&,
                                                       Warnings& warnings) -> Result<Project> {
                                  TILTH_TRY(const Relinked result, relink(query.project, where));
                                  for (const Path& file : result.missing)
                                      warnings.push_back(file.string() + " is still missing");
                                  return result.project;
                              });
}

void SceneActions::fillViewMenu(QMenu& menu) {
    addNamedAction(menu, "focus", tr("Focus on the &selection"), Qt::Key_F, [this] {
        if (const auto now = instancesOf(session_.query()))
            viewport_.focusOn(boundsOf(**now, placedAmong(session_.project(), session_.selection())));
    });
    QAction* flat = addNamedAction(menu, "orthographic", tr("Ortho&graphic"), Qt::Key_O, [this] {
        viewport_.moveCamera([](OrbitCamera& orbit) { orbit.setOrthographic(!orbit.isOrthographic()); });
    });
    flat->setCheckable(true);
    connect(&viewport_, &Viewport::cameraMoved, flat,
            [this, flat] { flat->setChecked(viewport_.orbit().isOrthographic()); });

    QAction* shaders = addNamedAction(menu, "allow-shaders", tr("Allow shaders"), {}, [this] {
        Display display = results_.display();
        display.allowsShaders = !display.allowsShaders;
        results_.setDisplay(display);
    });
    shaders->setCheckable(true);
    connect(&session_, &Session::replaced, shaders, [shaders] { shaders->setChecked(false); });
    QMenu* cameras = menu.addMenu(themedIcon("camera"), tr("&Cameras"));
    addNamedAction(*cameras, "camera", tr("&Save this view as a camera"), QKeySequence("Ctrl+Shift+C"),
                   [this] { add({"camera", SavedCamera::showing(viewport_.camera())}); });
    cameras->addSeparator();
    connect(cameras, &QMenu::aboutToShow, this, [this, cameras] {
        qDeleteAll(cameras->actions().mid(2));
        for (const Node* node : session_.project().all(SavedCamera::kind()) | std::views::take(30))
            cameras->addAction(plainCaption(toQString(node->name)), this,
                               [this, view = node->as<SavedCamera>()->camera(
                                          worldPlacementOf(session_.project(), node->id).toWorld)] {
                                   viewport_.lookThrough(view);
                               });
    });
}

} // namespace tilth
