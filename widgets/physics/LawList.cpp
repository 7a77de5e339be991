#include "physics/LawList.h"

#include "common/Strings.h"
#include "project/LawEdits.h"

#include <QFrame>
#include <QSignalBlocker>
#include <QTreeWidgetItem>

namespace tilth {

LawList::LawList(Session& session, PhysicsRun& run) : session_(session), run_(run) {
    setHeaderLabels({tr("Law"), tr("Cost a step"), tr("State")});
    setRootIsDecorated(false);
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Laws"));
    setColumnWidth(0, 110);
    setColumnWidth(1, 85);
    setColumnWidth(2, 60);
    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        session_.edit(tr("Switch %1").arg(item->text(0)), [&](const Project& project) {
            return switchLaw(project, item->text(0).toStdString(), item->checkState(0) == Qt::Checked);
        });
    });
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        if (const Node* node = lawNamed(session_.project(), item->text(0).toStdString()))
            session_.select(node->id);
    });
    connect(&session, &Session::projectChanged, this, &LawList::refresh, Qt::QueuedConnection);
    connect(&run, &PhysicsRun::advanced, this, &LawList::refresh, Qt::QueuedConnection);
}

void LawList::refresh() {
    if (!isVisible())
        return;
    Warnings toldAtTheStart;
    const Project project = *withImpliedLaws(session_.project(), toldAtTheStart);
    const LawLibrary& library = LawLibrary::installed();
    std::vector<const Node*> nodes = project.all(Law::kind());
    std::ranges::sort(nodes, {}, &Node::order);
    std::vector<std::string> names(nodes.size());
    std::ranges::transform(nodes, names.begin(), &Node::name);
    for (const auto& [name, law] : library.all())
        if (!lawNamed(project, name))
            names.push_back(name);

    const QSignalBlocker quiet(this);
    while (topLevelItemCount() > std::ssize(names))
        delete topLevelItem(0);
    for (int row = 0; row < std::ssize(names); ++row) {
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        const LoadedLaw* law = library.find(names[row]);
        const bool isOn = row < std::ssize(nodes) && nodes[row]->as<Law>()->enabled;
        const auto status = run_.snapshot().laws.find(names[row]);
        const bool isKnown = isOn && status != run_.snapshot().laws.end();
        const bool runs = isKnown && status->second.missing.empty();
        item->setText(0, toQString(names[row]));
        item->setCheckState(0, isOn ? Qt::Checked : Qt::Unchecked);
        item->setToolTip(0, law && law->calls->help ? plainTip(law->calls->help) : "");
        item->setText(1, runs ? tr("%1 µs").arg(status->second.cost * 1e6, 0, 'f', 1) : "");
        item->setText(
            2, !law   ? tr("Not installed")
               : runs ? tr("Running")
               : isKnown
                   ? tr("Needs %1").arg(toQString(fmt::format("{}", fmt::join(status->second.missing, ", "))))
                   : "");
    }
}

} // namespace tilth
