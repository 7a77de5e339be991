#pragma once

#include "session/Session.h"

#include <QScrollArea>

class QVBoxLayout;

namespace tilth {

/// The parameters of the selected node. Under a layer stand those of its terrain.
class Inspector : public QScrollArea {
    Q_OBJECT
public:
    explicit Inspector(Session& session);

    /// Shows `panel` instead of a plain form whenever a node of this kind, or one inside it, is selected.
    void setPanel(const Kind& kind, QWidget* panel);
    /// The kind whose panel is shown while nothing is selected; null for none.
    void setIdleKind(const Kind* kind);

private:
    void rebuild();
    void addSection(QVBoxLayout& column, const Node& node);

    Session& session_;
    QVBoxLayout* column_;
    QWidget* sections_ = nullptr;
    Id shown_ = Id::None;
    std::map<const Kind*, QWidget*> panels_;
    const Kind* idleKind_ = nullptr;
};

} // namespace tilth
