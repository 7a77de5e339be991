#include "base/Text.h"
#include "common/Actions.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "evaluation/Evaluator.h"
#include "importers/MaskImport.h"
#include "importers/StampImport.h"
#include "inspector/FileField.h"
#include "operations/Adding.h"
#include "scene/Entity.h"
#include "scene/SceneActions.h"
#include "terrain/Mask.h"
#include "tools/ToolChoice.h"
#include "viewport/ToolHost.h"
#include "viewport/Viewport.h"

#include <QFileDialog>
#include <QMenu>
#include <ranges>

// The part of SceneActions that makes new nodes.
namespace tilth {

void SceneActions::add(const Offer& offer) {
    if (session_.selectIfOnly(offer.settings.kind()))
        return;
    const AddingContext context{session_.selection(), viewport_.placeToAdd(), viewport_.camera().right(),
                                results_.latest().ground()};
    if (!arrange(tr("Add %1").arg(toQString(offer.name)),
                 [&](const Project& project, const auto&) { return addOffered(project, offer, context); }) ||
        findNodeKind(offer.settings.kind().name)->arrival != Arrival::InView)
        return;
    // From where a whole terrain is seen, a person is less than a pixel tall.
    constexpr double leastPixelsPerMetre = 6;
    const glm::dvec3 place = worldPlacementOf(session_.project(), session_.selected()->id).position();
    if (viewport_.view().metresPerPixel(viewport_.camera().depthOf(place)) > 1 / leastPixelsPerMetre)
        viewport_.focusOn(Box{place, place}.grown(5)); // With enough round it to tell where it is.
}

void SceneActions::addModel(const QString& file) {
    if (!file.isEmpty())
        add({asPlainText(toPath(file).stem().string()), Entity{.model = toPath(file).string()}});
}

void SceneActions::addImageStamp() {
    const QString file =
        QFileDialog::getOpenFileName(&viewport_, tr("Choose a picture or an elevation model"));
    if (!file.isEmpty())
        session_.editInBackground(
            tr("Add a stamp"),
            [path = toPath(file)](const Query& query, const Session::Show&,
                                  Warnings& warnings) -> Result<Project> {
                TILTH_TRY(const StampLayer stamp, withImage({}, path, query.job, warnings));
                return addNode(query.project, {.settings = stamp});
            },
            [this] { session_.select(session_.project().newest()); });
}

void SceneActions::addImageMask() {
    const Result<Id> holder = holderFor(session_.project(), Mask::kind(), session_.selection());
    if (!holder)
        emit session_.notice(toQString(holder.error().message), true);
    else if (const QString file = chooseFile(&viewport_, FileUse::Picture, {}); !file.isEmpty())
        session_.editInBackground(
            tr("Add a mask"),
            [path = toPath(file), parent = *holder](const Query& query, const Session::Show&,
                                                    Warnings& warnings) -> Result<Project> {
                TILTH_TRY(const Project masked,
                          addNode(query.project, {.settings = Mask{}, .parent = parent}));
                return paintMaskFrom(masked, masked.newest(), path, query.job, warnings);
            });
}

void SceneActions::fillAddMenu(QMenu& menu, ToolHost& tools, std::initializer_list<Workspace> workspaces) {
    std::vector<std::pair<const NodeKind*, Offer>> entries;
    for (const Workspace workspace : workspaces)
        for (const NodeKind& kind : nodeKinds())
            if ((kind.workspaces.empty() ? Workspace::Terrain : kind.workspaces.front()) == workspace)
                for (const Offer& offer : kind.offers())
                    entries.emplace_back(&kind, offer);
    std::ranges::stable_partition(entries, [](const auto& entry) { return !entry.second.menu.empty(); });

    std::map<std::string_view, QMenu*> menus{{"", &menu}};
    for (const auto& [kind, offer] : entries) {
        if (const auto first = std::ranges::find(nodeKinds(), offer.menu, &NodeKind::menu);
            !menus.contains(offer.menu))
            menus[offer.menu] = menu.addMenu(themedIcon((first == nodeKinds().end() ? *kind : *first).icon()),
                                             translated(offer.menu));
        addNamedAction(*menus[offer.menu], kind->icon(), translated(offer.label), {},
                       [this, &tools, chosen = offer] {
                           const auto tool =
                               toolToDraw(session_.project(), chosen.settings, session_.selection());
                           if (!tool)
                               emit session_.notice(toQString(tool.error().message), true);
                           else if (*tool)
                               tools.begin(*tool);
                           else
                               add(chosen);
                       })
            ->setObjectName("add-" + toQString(offer.name));
    }
    if (menus.contains("Stamp"))
        addNamedAction(*menus["Stamp"], "import", tr("From an image…"), {}, [this] { addImageStamp(); });
    if (menus.contains("Mask on the selected"))
        addNamedAction(*menus["Mask on the selected"], "import", tr("From a picture…"), {},
                       [this] { addImageMask(); });
    if (menus.contains("Built-in model"))
        addNamedAction(menu, "entity", tr("&Model from a file…"), {}, [this] {
            addModel(chooseFile(&viewport_, FileUse::Model, QFileInfo(session_.file()).path()));
        });
}

} // namespace tilth
