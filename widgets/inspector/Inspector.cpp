#include "inspector/Inspector.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "inspector/NumberField.h"
#include "inspector/ParameterForm.h"
#include "physics/LawForm.h"
#include "scene/Bodies.h"
#include "scene/Entity.h"

#include <QFrame>
#include <QLabel>
#include <QVBoxLayout>

namespace tilth {

Inspector::Inspector(Session& session) : session_(session) {
    setWidget(new QWidget);
    setWidgetResizable(true);
    setAccessibleName(tr("Inspector"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(fontMetrics().averageCharWidth() * 30 + 100);
    column_ = new QVBoxLayout(widget());
    column_->setContentsMargins(12, 8, 12, 8);
    column_->setSpacing(0);
    column_->addStretch();

    connect(&session, &Session::selectionChanged, this, &Inspector::rebuild);
    connect(&session, &Session::projectChanged, this, [this] {
        if (shown_ != (session_.selected() ? session_.selected()->id : Id::None))
            rebuild();
    });
    rebuild();
}

void Inspector::setPanel(const Kind& kind, QWidget* panel) {
    panels_[&kind] = panel;
    column_->insertWidget(column_->count() - 1, panel);
    rebuild();
}

void Inspector::addHeader(QWidget* header) {
    column_->insertWidget(0, header);
    ++headers_;
}

void Inspector::setNote(const Kind& kind, QWidget* note) {
    notes_[&kind] = note;
    column_->insertWidget(0, note);
    rebuild();
}

void Inspector::showPanel(const Kind* kind) {
    panelKind_ = kind;
    rebuild();
}

void Inspector::showSpread(Id id, const ValueSpread& spread) {
    const Node* node = session_.selected();
    if (!node || node->id != id || shown_ != id)
        return;
    const auto fit = [&](std::string_view key, Range range, std::span<const float> counts) {
        if (auto* field =
                sections_->findChild<NumberField*>(toQString(node->kind().name) + '.' + toQString(key)))
            field->setSliderRange(range, counts);
    };
    for (const std::string_view key : keysWithSpread(*node))
        fit(key, spread.range, spread.counts);
    fit("softness", {0, spread.range.span() / 4}, {});
}

void Inspector::addSection(QVBoxLayout& column, const Node& node) {
    auto* form = new ParameterForm(session_, node.kind());
    form->setNode(node.id);
    column.addWidget(makeHeading(node.as<Law>() ? tr("Law: %1").arg(toQString(node.name))
                                                : translated(node.kind().label)));
    if (!node.as<Law>())
        column.addWidget(makeHintLabel(translated(node.kind().help)));
    column.addWidget(form);
    if (node.as<Law>())
        column.addWidget(new LawForm(session_, node.id));
    column.addSpacing(12);
}

void Inspector::rebuild() {
    if (sections_) {
        sections_->hide();
        sections_->deleteLater(); // One of its fields may be sending the signal that led here.
    }
    sections_ = new QWidget;
    auto* column = new QVBoxLayout(sections_);
    column->setContentsMargins(0, 0, 0, 0);
    column_->insertWidget(headers_ + int(notes_.size()), sections_);

    const Node* node = session_.selected();
    const Node* parent = node ? session_.project().find(node->parent) : nullptr;
    shown_ = node ? node->id : Id::None;
    for (const auto& [kind, note] : notes_)
        note->setVisible(node && kind == &node->kind());
    for (const auto& [kind, panel] : panels_)
        panel->setVisible(kind == panelKind_);
    if (node && !panels_.contains(&node->kind()) && !panels_.contains(&parent->kind()))
        addSection(*column, *node);
    for (const Node* child :
         node && node->as<Entity>() ? session_.project().children(node->id) : std::vector<const Node*>{})
        if (child->as<MaterialOverride>())
            addSection(*column, *child);
    if (parent && parent->as<Terrain>())
        addSection(*column, *parent);
    if (!node && !panelKind_)
        column->addWidget(makeHintLabel(
            tr("Select something in the outliner to change it, or use the Add menu to make something new.")));
}

} // namespace tilth
