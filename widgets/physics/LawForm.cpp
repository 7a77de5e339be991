#include "physics/LawForm.h"

#include "common/Strings.h"
#include "common/Theme.h"
#include "inspector/ValueField.h"
#include "physics/LawLibrary.h"
#include "project/LawEdits.h"
#include "scene/Bodies.h"

#include <QFormLayout>

namespace tilth {

LawForm::LawForm(Session& session, Id node) {
    auto* rows = new QFormLayout(this);
    rows->setContentsMargins(0, 0, 0, 0);
    const Result<const LoadedLaw*> found =
        LawLibrary::installed().require(session.project().find(node)->name);
    rows->addRow(makeHintLabel(!found                  ? asSentence(toQString(found.error().message))
                               : (*found)->calls->help ? (*found)->calls->help
                                                       : ""));
    for (size_t index = 0; found && index < (*found)->parameters.size(); ++index) {
        const LoadedLaw* law = *found;
        const Parameter* parameter = &law->parameters[index];
        ValueField* field = ValueField::create(*parameter);
        field->setObjectName("law." + toQString(parameter->key));
        field->setToolTip(plainTip(translated(parameter->help)));
        auto* label = makeTextLabel(translated(parameter->label));
        label->setMinimumWidth(fontMetrics().horizontalAdvance("Highest height "));
        rows->addRow(label, field);
        const auto editFor = [=](const Value& value) {
            return [=](const Project& project) {
                return setLawValue(project, node, parameter->key, parameter->format(value));
            };
        };
        const auto refresh = [=, &session] {
            const Node* shown = session.project().find(node);
            if (const auto values = valuesOf(shown && shown->as<Law>() ? *shown->as<Law>() : Law{}, *law))
                field->setValue(law->valueOf(*values, index));
        };
        connect(field, &ValueField::previewed, this,
                [=, &session](const Value& value) { session.preview(editFor(value)); });
        connect(field, &ValueField::committed, this, [=, &session](const Value& value) {
            session.edit(tr("Change %1").arg(label->text().toLower()), editFor(value));
        });
        connect(field, &ValueField::abandoned, &session, &Session::abandon);
        connect(field, &ValueField::refused, this, [=, &session](const QString& cause) {
            refresh();
            emit session.notice(label->text() + ": " + cause, true);
        });
        connect(&session, &Session::projectChanged, this, refresh);
        refresh();
    }
}

} // namespace tilth
