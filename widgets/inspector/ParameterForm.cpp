#include "inspector/ParameterForm.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "inspector/NumberField.h"
#include "project/Animation.h"
#include "project/Edits.h"
#include "project/IgnoredKeys.h"
#include "project/NodeKinds.h"
#include "terrain/Mask.h"

#include <QFormLayout>
#include <QLabel>

#include <QAction>
#include <algorithm>
#include <ranges>

namespace tilth {

ParameterForm::ParameterForm(Session& session, const Kind& kind, const std::vector<std::string_view>& keys)
    : session_(session), kind_(kind), rows_(new QFormLayout(this)) {
    rows_->setContentsMargins(0, 0, 0, 0);
    rows_->setVerticalSpacing(5);
    for (const Parameter& parameter : kind.parameters)
        if (keys.empty() || std::ranges::count(keys, parameter.key) > 0)
            addRow(parameter);
    connect(&session, &Session::projectChanged, this, &ParameterForm::refresh);
}

void ParameterForm::addRow(const Parameter& parameter) {
    ValueField* field = ValueField::create(parameter);
    if (!field)
        return;
    const QString name = translated(parameter.label);
    if (!parameter.section.empty())
        rows_->addRow(makeHeading(translated(parameter.section)));
    const bool isVector = parameter.holds<glm::dvec3>() && !parameter.unit.empty();
    auto* label = new QLabel(isVector ? QString("%1 (%2)").arg(name, toQString(parameter.unit)) : name);
    label->setMinimumWidth(fontMetrics().horizontalAdvance("Highest height "));
    label->setBuddy(field);
    label->setToolTip(plainTip(translated(parameter.help)));
    field->setToolTip(label->toolTip());
    field->setObjectName(toQString(kind_.name) + '.' + toQString(parameter.key));
    rows_->addRow(label, field);
    if (const NodeKind* rules = findNodeKind(Track::kind().name);
        Track::canHold(parameter) && rules->mayStandIn(kind_)) {
        auto* key = new QAction(themedIcon("track"), tr("Set a key at the timeline's time"), label);
        label->addAction(key);
        label->setContextMenuPolicy(Qt::ActionsContextMenu);
        connect(key, &QAction::triggered, this, [this, &parameter, name] {
            session_.edit(tr("Key %1").arg(name.toLower()), [&](const Project& project) {
                return project.find(node_) ? withKey(project, node_, parameter, session_.seconds()) : project;
            });
        });
    }
    QLabel* reason = makeHintLabel();
    reason->setObjectName(field->objectName() + ".reason");
    rows_->addRow(reason);
    rows_->setRowVisible(reason, false);
    fields_.push_back({&parameter, field, reason});

    connect(field, &ValueField::previewed, this,
            [this, &parameter](const Value& value) { session_.preview(editFor(parameter, value)); });
    connect(field, &ValueField::committed, this, [this, &parameter, name](const Value& value) {
        session_.edit(tr("Change %1").arg(name.toLower()), editFor(parameter, value));
    });
    connect(field, &ValueField::abandoned, &session_, &Session::abandon);
    connect(field, &ValueField::refused, this, [this, name](const QString& cause) {
        refresh();
        emit session_.notice(name + ": " + cause, true);
    });
}

Session::Edit ParameterForm::editFor(const Parameter& parameter, const Value& value) const {
    return [this, change = Assignment{&parameter, value}](const Project& project) -> Result<Project> {
        const Node* node = standIn_ ? project.only(kind_) : project.find(node_);
        // Places differ from node to node; any other value goes to all of this kind that are selected.
        if (node && node == project.find(session_.selected() ? session_.selected()->id : Id::None) &&
            change.parameter->key != "position") {
            Result<Project> changed = project;
            for (const Id id : session_.selection())
                if (const Node* other = project.find(id); changed && other && &other->kind() == &kind_)
                    changed = setValues(*std::move(changed), id, {change});
            return changed;
        }
        if (node || !standIn_)
            return setValues(project, node ? node->id : node_, {change});
        TILTH_TRY(Settings first, standIn_().with({change}));
        return setOnly(project, std::move(first));
    };
}

void ParameterForm::setNode(Id id) {
    node_ = id;
    refresh();
}

void ParameterForm::followOnly(std::function<Settings()> standIn) {
    standIn_ = std::move(standIn);
    refresh();
}

void ParameterForm::setRowVisible(std::string_view key, bool visible) {
    for (Row& row : fields_)
        if (row.parameter->key == key && std::exchange(row.isShown, visible) != visible) {
            rows_->setRowVisible(row.field, visible);
            refresh();
        }
}

void ParameterForm::setCompact() {
    for (const Row& row : fields_)
        rows_->labelForField(row.field)->setMinimumWidth(0);
}

std::optional<Settings> ParameterForm::settings() const {
    const Node* node = standIn_ ? session_.project().only(kind_) : session_.project().find(node_);
    if (node && &node->kind() == &kind_)
        return node->settings;
    return standIn_ ? std::optional(standIn_()) : std::nullopt;
}

void ParameterForm::refresh() {
    const std::optional<Settings> shown = settings();
    setEnabled(shown.has_value());
    const auto* terrain = session_.project().only<Terrain>();
    std::string below;
    for (const auto& [parameter, field, reason, isShown] : fields_ | std::views::reverse) {
        auto* number = qobject_cast<NumberField*>(field);
        if (const Mask* mask = shown ? shown->as<Mask>() : nullptr;
            mask && number && parameter->holds<double>() && parameter->unit.empty())
            number->setUnit(toQString(mask->unit()));
        field->setValue(shown ? shown->get(*parameter) : parameter->initial);
        if (number && terrain && (parameter->key == "east" || parameter->key == "north")) {
            const double half =
                (parameter->key == "east" ? terrain->shape().width : terrain->shape().depth) / 2;
            number->setSliderRange({-half, half});
        }
        const std::string why = shown && isShown ? whyIgnored(session_.project(), *shown, *parameter) : "";
        const QString text = why.empty() ? QString() : tr("No effect while %1.").arg(toQString(why));
        for (QWidget* part : {static_cast<QWidget*>(field), rows_->labelForField(field)}) {
            part->setEnabled(why.empty());
            part->setToolTip(plainTip((translated(parameter->help) + '\n' + text).trimmed()));
        }
        reason->setText(text);
        if (const Node* animator = animatorOf(session_.project(), node_, parameter->key))
            field->setToolTip(plainTip(animator->as<Track>()
                                           ? tr("It has keys. A change sets the one at the timeline's time.")
                                           : tr("%1 sets it.").arg(toQString(animator->name))));
        if (QWidget* label = rows_->labelForField(field);
            label->font().italic() != (animatorOf(session_.project(), node_, parameter->key) != nullptr)) {
            QFont font = label->font();
            font.setItalic(!font.italic());
            label->setFont(font);
            label->setForegroundRole(font.italic() ? QPalette::Link : QPalette::WindowText);
        }
        if (const bool says = std::exchange(below, why) != why && !why.empty();
            says != rows_->isRowVisible(reason))
            rows_->setRowVisible(reason, says);
    }
}

} // namespace tilth
