#pragma once

#include "inspector/ValueField.h"
#include "session/Session.h"

class QFormLayout;
class QLabel;

namespace tilth {

/// Rows made from a kind's parameter table, and tied to one node of that kind. Each field's object name is
/// "KIND.KEY".
class ParameterForm : public QWidget {
    Q_OBJECT
public:
    /// With no keys given, it has a row for each parameter.
    ParameterForm(Session& session, const Kind& kind, const std::vector<std::string_view>& keys = {});

    void setNode(Id id);
    /// Ties it to the project's only node of its kind. While there is none it shows `standIn`, and the first
    /// edit adds the node.
    void followOnly(std::function<Settings()> standIn);

    void setRowVisible(std::string_view key, bool visible);
    /// Lets the labels be as narrow as they are, rather than line up with other forms.
    void setCompact();

    /// What the form shows; nothing if its node is gone.
    std::optional<Settings> settings() const;

private:
    void addRow(const Parameter& parameter);
    Session::Edit editFor(const Parameter& parameter, const Value& value) const;
    void refresh();

    Session& session_;
    const Kind& kind_;
    Id node_ = Id::None;
    std::function<Settings()> standIn_;
    QFormLayout* rows_;
    struct Row {
        const Parameter* parameter;
        ValueField* field;
        QLabel* reason; ///< Why it has no effect. Of several rows with one reason, the last says it.
        bool isShown = true;
    };
    std::vector<Row> fields_;
};

} // namespace tilth
