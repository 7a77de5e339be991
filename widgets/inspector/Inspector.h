#pragma once

#include "evaluation/ValueSpread.h"
#include "session/Session.h"

#include <QScrollArea>

#include <map>

class QVBoxLayout;

namespace tilth {

/// The parameters of the selected node. Under a layer stand those of its terrain.
class Inspector : public QScrollArea {
    Q_OBJECT
public:
    explicit Inspector(Session& session);

    /// Nodes of this kind, and those inside them, get no plain form: `panel` serves them.
    void setPanel(const Kind& kind, QWidget* panel);
    /// The kind whose panel is shown, whatever is selected; null for none.
    void showPanel(const Kind* kind);

    /// Shown above every form. It has no height while it has nothing to say.
    void addHeader(QWidget* header);
    /// Shown above the form of a selected node of this kind.
    void setNote(const Kind& kind, QWidget* note);

    /// Fits the sliders of the node's bounds to the values that they are bounds on, if it is the one that is
    /// shown.
    void showSpread(Id id, const ValueSpread& spread);

private:
    void rebuild();
    void addSection(QVBoxLayout& column, const Node& node);

    Session& session_;
    QVBoxLayout* column_;
    int headers_ = 0;
    QWidget* sections_ = nullptr;
    Id shown_ = Id::None;
    std::map<const Kind*, QWidget*> panels_;
    std::map<const Kind*, QWidget*> notes_;
    const Kind* panelKind_ = nullptr;
};

} // namespace tilth
