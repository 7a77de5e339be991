#include "terrain/MaterialPalette.h"

#include "base/Text.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/Offers.h"
#include "project/TerrainQueries.h"
#include "session/LiveResults.h"
#include "session/Session.h"

#include <QFileDialog>

namespace tilth {
namespace {

constexpr int swatchNode = Qt::UserRole;
constexpr int swatchSource = Qt::UserRole + 1;

QIcon swatchOf(const GroundTexture& texture, Colour filter) {
    constexpr int step = 2;
    QImage swatch(144, 100, QImage::Format_RGB32);
    const int side = texture.colour.columns();
    for (int y = 0; y < swatch.height(); ++y)
        for (int x = 0; x < swatch.width(); ++x) {
            const Colour relief = texture.relief(x * step % side, y * step % side);
            const float light = (1.2f + float(relief.green - relief.red) / 160) * float(relief.alpha) / 255;
            swatch.setPixelColor(
                x, y,
                toQColor(fromLinear(toLinear(texture.colour(x * step % side, y * step % side)) *
                                    toLinear(filter) * std::max(light, 0.2f))));
        }
    return QPixmap::fromImage(swatch);
}

} // namespace

MaterialPalette::MaterialPalette(Session& session, LiveResults& results)
    : session_(session), results_(results) {
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setWrapping(false);
    setIconSize({72, 50});
    setSpacing(2);
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Materials"));
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(this, chosen, this, [this](QListWidgetItem* entry) { pick(*entry); });
    connect(&results, &LiveResults::changed, this, &MaterialPalette::refresh);
    connect(&session, &Session::selectionChanged, this, &MaterialPalette::refresh);
}

void MaterialPalette::showEvent(QShowEvent*) {
    refresh();
}

void MaterialPalette::refresh() {
    if (!isVisible())
        return;
    const SceneView& view = results_.latest();
    std::vector<std::pair<Id, MaterialCover::Entry>> swatches;
    const std::vector<const Node*> nodes = visibleInScene(view.project, GroundMaterial::kind());
    const std::vector<MaterialCover::Entry>& laid = view.drawList.cover.materials.materials;
    for (size_t index = 0; index < std::min(nodes.size(), laid.size()); ++index)
        swatches.emplace_back(nodes[index]->id, laid[index]);
    for (const Offer& offer : groundMaterialOffers())
        if (std::ranges::none_of(
                nodes, [&](const Node* node) { return node->as<GroundMaterial>()->source == offer.name; }))
            swatches.push_back(
                {Id::None,
                 {offer.name, *offer.settings.as<GroundMaterial>(), builtInGroundTexture(offer.name)}});

    Hash digest;
    for (const auto& [id, material] : swatches)
        digest.add(std::uint64_t(id))
            .add(material.name)
            .add(formatColour(material.settings.colour))
            .add(material.texture->mean.g);
    if (std::exchange(shown_, digest.value()) != digest.value()) {
        clear();
        for (const auto& [id, material] : swatches) {
            auto* entry = new QListWidgetItem(swatchOf(*material.texture, material.settings.colour),
                                              toQString((id == Id::None ? "+ " : "") + material.name), this);
            entry->setData(swatchNode, qulonglong(id));
            entry->setData(swatchSource, toQString(material.settings.source));
            entry->setToolTip(id == Id::None ? tr("Click to add it, and then drag on the ground")
                                             : tr("Click, and then drag on the ground"));
        }
        (new QListWidgetItem(themedIcon("open"), tr("A folder…"), this))
            ->setData(swatchNode, qulonglong(Id::None));
    }
    clearSelection();
    for (int row = 0; row < count() && session_.selected(); ++row)
        if (Id(item(row)->data(swatchNode).toULongLong()) == session_.selected()->id)
            setCurrentRow(row);
}

void MaterialPalette::pick(const QListWidgetItem& entry) {
    auto id = Id(entry.data(swatchNode).toULongLong());
    if (id == Id::None) {
        QString source = entry.data(swatchSource).toString();
        if (source.isEmpty())
            source = QFileDialog::getExistingDirectory(this, tr("Choose a folder of a material's pictures"));
        if (source.isEmpty())
            return;
        GroundMaterial material{toPath(source).string()};
        for (const Offer& offer : groundMaterialOffers())
            material = offer.name == material.source ? *offer.settings.as<GroundMaterial>() : material;
        material.isPaintedOnly = true;
        if (!session_.edit(tr("Add a ground material"), [&](const Project& project) {
                return addNode(
                    project, {freeName(project, asPlainText(toPath(source).filename().string())), material});
            }))
            return;
        id = session_.project().newest();
    }
    session_.select(id);
    emit picked();
}

} // namespace tilth
