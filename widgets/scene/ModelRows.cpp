#include "scene/ModelRows.h"

#include "base/Text.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "inspector/ClipField.h"
#include "inspector/Inspector.h"
#include "project/Edits.h"

#include <QFormLayout>
#include <QLabel>

namespace tilth {

ModelRows::ModelRows(Session& session, LiveResults& results, Inspector& inspector)
    : session_(session), results_(results), inspector_(inspector), rows_(new QFormLayout(this)) {
    rows_->setContentsMargins(0, 0, 0, 0);
    connect(&session, &Session::selectionChanged, this, &ModelRows::refresh, Qt::QueuedConnection);
    connect(&results, &LiveResults::changed, this, &ModelRows::refresh);
}

void ModelRows::addRow(const ShaderUniform& uniform) {
    const std::string& name = names_.emplace_back(uniform.name);
    const Parameter& parameter = parameters_.emplace_back(Parameter{
        {.label = name, .slider = uniform.slider}, name, uniform.isColour ? Value(Colour{}) : Value(0.0)});
    ValueField* field = fields_.emplace_back(ValueField::create(parameter));
    field->setObjectName("shader." + toQString(name));
    rows_->addRow(makeTextLabel(toQString(name)), field);
    const auto editFor = [this, &parameter](const Value& value) {
        return [id = material_, key = std::string(parameter.key) + '=',
                text = parameter.format(value)](const Project& project) -> Result<Project> {
            if (!project.find(id))
                return project;
            MaterialOverride finish = *project.find(id)->as<MaterialOverride>();
            std::string values;
            for (const std::string_view word : words(finish.shaderValues))
                values += word.starts_with(key) ? "" : std::string(word) + ' ';
            finish.shaderValues = values + key + text;
            return setSettings(project, id, finish);
        };
    };
    connect(field, &ValueField::previewed, this,
            [=, this](const Value& value) { session_.preview(editFor(value)); });
    connect(field, &ValueField::committed, this, [=, this](const Value& value) {
        session_.edit(tr("Change the shader's values"), editFor(value));
    });
    connect(field, &ValueField::abandoned, &session_, &Session::abandon);
}

void ModelRows::refresh() {
    const Node* node = session_.selected();
    const SceneInstances* instances = results_.latest().instances.get();
    const Id entity = !node ? Id::None : node->as<MaterialOverride>() ? node->parent : node->id;
    const ResolvedEntity* resolved = instances ? instances->entity(entity) : nullptr;
    QStringList clips;
    for (const Asset::Clip& clip : resolved ? resolved->clips() : std::span<const Asset::Clip>())
        clips << toQString(clip.name);
    for (ClipField* field : inspector_.findChildren<ClipField*>())
        field->setClips(clips);

    const std::string source = resolved && resolved->shader ? resolved->shader->source : "";
    for (const Node* child : resolved ? session_.project().children(entity) : std::vector<const Node*>())
        material_ = child->as<MaterialOverride>() ? child->id : material_;
    if (std::exchange(source_, source) != source) {
        while (rows_->rowCount() > 0)
            rows_->removeRow(0);
        fields_.clear();
        parameters_.clear();
        names_.clear();
        if (!source.empty() && !resolved->uniforms.empty())
            rows_->addRow(makeHeading(tr("Shader")));
        for (const ShaderUniform& uniform :
             source.empty() ? std::span<const ShaderUniform>() : resolved->uniforms)
            addRow(uniform);
        rows_->setContentsMargins(0, 0, 0, fields_.empty() ? 0 : 12);
    }
    for (size_t index = 0; index < fields_.size(); ++index) {
        const ShaderUniform& uniform = resolved->uniforms[index];
        fields_[index]->setValue(uniform.isColour ? Value(fromLinear(uniform.value))
                                                  : Value(uniform.value.x));
    }
}

} // namespace tilth
