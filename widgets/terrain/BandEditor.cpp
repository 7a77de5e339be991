#include "terrain/BandEditor.h"

#include "common/Theme.h"
#include "inspector/ParameterForm.h"
#include "project/Edits.h"
#include "terrain/BandBar.h"

#include <QBoxLayout>
#include <QToolButton>

namespace tilth {
namespace {

/// The middle of a band, where adding one splits it.
double middleOf(const Project& project, Id id) {
    const Node* band = project.find(id);
    if (!band)
        return 1;
    const double upper = band->as<Band>()->upper;
    double lower = 0;
    for (const Node* other : project.all(Band::kind()))
        if (const double bound = other->as<Band>()->upper; bound < upper)
            lower = std::max(lower, bound);
    return std::round((lower + upper) * 500) / 1000;
}

} // namespace

BandEditor::BandEditor(Session& session, LiveResults& results) {
    auto* bar = new BandBar(session);
    auto* colour = new ParameterForm(session, Band::kind(), {"colour"});
    auto* upper = new ParameterForm(session, Band::kind(), {"upper"});
    auto* blend = new ParameterForm(session, Bands::kind(), {"blend"});
    blend->followOnly([] { return Bands{}; });

    auto* top = new QHBoxLayout;
    top->addWidget(bar, 1);
    const auto addButton = [&](const char* icon, const QString& purpose) {
        auto* button = new QToolButton;
        button->setObjectName(QString(icon) + "-band");
        button->setIcon(themedIcon(icon));
        button->setToolTip(purpose);
        button->setAccessibleName(purpose);
        button->setFixedSize(30, 30);
        top->addWidget(button, 0, Qt::AlignTop);
        return button;
    };
    QToolButton* add = addButton("add", tr("Split the current band in two"));
    QToolButton* remove = addButton("remove", tr("Remove the current band"));

    auto* fields = new QHBoxLayout;
    fields->setContentsMargins(8, 0, 0, 0);
    fields->setSpacing(18);
    for (ParameterForm* form : {colour, upper, blend}) {
        form->setCompact();
        fields->addWidget(form, form == colour ? 0 : 1);
    }
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addLayout(fields);
    column->addStretch();

    const auto showCurrent = [=] {
        colour->setNode(bar->current());
        upper->setNode(bar->current());
        remove->setEnabled(bar->current() != Id::None);
    };
    // A typed bound may carry the lowest band past another; it must stay the current one.
    connect(&session, &Session::projectChanged, this, [=] { bar->setCurrent(bar->current()); });
    connect(bar, &BandBar::currentChanged, this, showCurrent);
    connect(&session, &Session::selectionChanged, this, [=, &session] {
        if (const Node* node = session.selected(); node && node->as<Band>())
            bar->setCurrent(node->id);
    });
    connect(&results, &LiveResults::changed, this, [=, &results] {
        bar->setRange(results.latest().ground() ? results.latest().ground()->range() : Range{});
    });
    connect(add, &QToolButton::clicked, this,
            [=, &session] { bar->addBand(middleOf(session.project(), bar->current())); });
    connect(remove, &QToolButton::clicked, this, [=, &session] {
        session.edit(tr("Remove a colour band"),
                     [band = bar->current()](const Project& project) { return removeNode(project, band); });
    });
}

} // namespace tilth
