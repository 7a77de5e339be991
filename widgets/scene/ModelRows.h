#pragma once

#include "inspector/ValueField.h"
#include "session/LiveResults.h"

#include <QWidget>
#include <deque>

class QFormLayout;

namespace tilth {

class Inspector;

/// What the inspector can show only once the selected entity's files are read: the names of its clips, and a
/// row for each uniform of its material's shader.
class ModelRows : public QWidget {
    Q_OBJECT
public:
    ModelRows(Session& session, LiveResults& results, Inspector& inspector);

private:
    void refresh();
    void addRow(const ShaderUniform& uniform);

    Session& session_;
    LiveResults& results_;
    Inspector& inspector_;
    QFormLayout* rows_;
    Id material_ = Id::None;
    std::string source_;
    std::deque<std::string> names_; // The parameters point into these, and the fields into those.
    std::deque<Parameter> parameters_;
    std::vector<ValueField*> fields_;
};

} // namespace tilth
