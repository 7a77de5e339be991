#include "terrain/TerrainMenu.h"

#include "common/Actions.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "documents/StampImport.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/NodeKinds.h"
#include "project/OutlineTools.h"
#include "project/TerrainTools.h"
#include "scene/Scatter.h"
#include "terrain/Filters.h"
#include "terrain/Mask.h"
#include "terrain/NoiseLayers.h"
#include "terrain/PerlinLayer.h"
#include "terrain/Sculpt.h"
#include "terrain/Stamp.h"
#include "terrain/Sun.h"
#include "viewport/ToolHost.h"

#include <QFileDialog>
#include <QMenu>

namespace tilth {

namespace {

/// Plants stay off cliffs, and nothing stands in the sea, until the user says otherwise.
Result<Project> withUsualMasks(Project project, Id scatter) {
    if (const auto* water = project.only<Water>()) {
        const Mask dry{Mask::Type::Height, water->level + 2, 1e5, 1};
        TILTH_TRY(
            project,
            addNode(project, {.name = freeName(project, "ashore"), .settings = dry, .parent = scatter}));
    }
    if (project.find(scatter)->as<Scatter>()->model == "rock")
        return project;
    return addNode(project, {.name = freeName(project, "off-cliffs"),
                             .settings = Mask{Mask::Type::Slope, 0, 30, 5},
                             .parent = scatter});
}

void addAndSelect(Session& session, Node node) {
    if (session.selectIfOnly(node.kind()))
        return;
    if (!node.name.empty())
        node.name = freeName(session.project(), node.name);
    Id added = Id::None;
    if (session.edit(QObject::tr("Add %1").arg(translated(node.kind().label)),
                     [&](const Project& project) -> Result<Project> {
                         TILTH_TRY(const Project changed, addNode(project, node));
                         added = changed.newest();
                         return node.as<Scatter>() ? withUsualMasks(changed, added) : changed;
                     }))
        session.select(added);
}

void addMask(Session& session, ToolHost& tools, Mask::Type type, std::string_view name) {
    const Node* holder = session.selected();
    if (holder && holder->as<Mask>())
        holder = session.project().find(holder->parent);
    if (!holder || !findNodeKind("mask")->mayStandIn(holder->kind()))
        emit session.notice(QObject::tr("Select a layer, a tint or a scatter first, to give it the mask."),
                            true);
    else if (type == Mask::Type::Outline)
        tools.begin(std::make_unique<OutlineDrawTool>(OutlineDrawTool::Purpose::Mask, holder->id));
    else
        addAndSelect(session,
                     {.name = std::string(name), .settings = Mask::usual(type), .parent = holder->id});
}

void addImageStamp(Session& session, QWidget& parent) {
    const QString file =
        QFileDialog::getOpenFileName(&parent, QObject::tr("Choose a picture or an elevation model"));
    if (!file.isEmpty())
        session.editInBackground(
            QObject::tr("Add a stamp"),
            [path = toPath(file)](const Project& project, const Job& job, const Session::Show&,
                                  Warnings& warnings) -> Result<Project> {
                TILTH_TRY(const StampLayer stamp, withImage({}, path, job, warnings));
                return addNode(project, {.settings = stamp});
            },
            [&session] { session.select(session.project().newest()); });
}

} // namespace

void fillTerrainMenu(QMenu& menu, Session& session, ToolHost& tools) {
    const auto offer = [&](QMenu& holder, const QString& text, const Node& node) {
        addNamedAction(holder, node.kind().name, text, {}, [&session, node] { addAndSelect(session, node); });
    };
    const auto offerKind = [&](QMenu& holder, const Kind& kind) {
        offer(holder, translated(kind.label), {{}, Settings(kind)});
    };
    const auto forChoices = [](const Kind& kind, std::string_view key, const auto& visit) {
        for (int index = 0; const std::string_view name : kind.find(key)->choices)
            visit(index++, name, capitalised(translated(name)));
    };

    QMenu& noises = *menu.addMenu(themedIcon("perlin"), QObject::tr("&Noise layer"));
    for (const Kind* kind : {&PerlinLayer::kind(), &RidgedLayer::kind(), &BillowLayer::kind(),
                             &CellularLayer::kind(), &DuneLayer::kind()})
        offerKind(noises, *kind);
    QMenu& stamps = *menu.addMenu(themedIcon("stamp"), QObject::tr("Stamp"));
    forChoices(StampLayer::kind(), "shape", [&](int index, std::string_view name, const QString& text) {
        if (StampLayer::Form(index) != StampLayer::Form::Picture)
            offer(stamps, text, {std::string(name), StampLayer{StampLayer::Form(index)}});
    });
    addNamedAction(stamps, "import", QObject::tr("From an image…"), {},
                   [&session, &tools] { addImageStamp(session, tools); });
    offerKind(menu, ErosionLayer::kind());
    QMenu& filters = *menu.addMenu(themedIcon("terrace"), QObject::tr("Filter layer"));
    for (const Kind* kind : {&TerraceLayer::kind(), &CurveLayer::kind(), &ClampLayer::kind(),
                             &SmoothLayer::kind(), &FalloffLayer::kind(), &SculptLayer::kind()})
        offerKind(filters, *kind);
    QMenu& splines = *menu.addMenu(themedIcon("spline"), QObject::tr("Road, river or ditch"));
    forChoices(SplineLayer::kind(), "type", [&](int index, std::string_view name, const QString& text) {
        addNamedAction(splines, name, text, {}, [&tools, index] {
            tools.begin(std::make_unique<SplineDrawTool>(SplineLayer::Type(index)));
        });
    });
    QMenu& scatters = *menu.addMenu(themedIcon("scatter"), QObject::tr("Scatter"));
    offer(scatters, QObject::tr("Pines"), {"pines", Scatter{}});
    offer(scatters, QObject::tr("Oaks"), {"oaks", Scatter{.model = "oak", .density = 20, .spacing = 6}});
    offer(scatters, QObject::tr("Rocks"),
          {"rocks", Scatter{.model = "rock", .density = 10, .variation = 0.6, .lean = 1}});
    offer(scatters, QObject::tr("Crop rows"),
          {"crop", Scatter{.model = "crop", .pattern = Scatter::Pattern::Rows, .size = 2}});
    offerKind(menu, Tint::kind());
    QMenu& masks = *menu.addMenu(themedIcon("mask"), QObject::tr("Mask on the selected"));
    forChoices(Mask::kind(), "type", [&](int index, std::string_view name, const QString& text) {
        addNamedAction(masks, "mask", text, {}, [&session, &tools, index, name] {
            addMask(session, tools, Mask::Type(index), name);
        })->setObjectName("mask-" + toQString(name));
    });
    offerKind(menu, Water::kind());
    offerKind(menu, Sun::kind());
}

} // namespace tilth
