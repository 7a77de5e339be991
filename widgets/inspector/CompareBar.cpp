#include "inspector/CompareBar.h"

#include <QButtonGroup>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace tilth {

CompareBar::CompareBar(Session& session, LiveResults& results) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 8);
    row->setSpacing(2);
    auto* label = new QLabel(tr("Show"));
    label->setMinimumWidth(fontMetrics().horizontalAdvance("Highest height ") + 4);
    row->addWidget(label);

    auto* buttons = new QButtonGroup(this);
    const auto offer = [&](Comparison comparison, const char* name, const QString& text, const QString& tip) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setText(text);
        button->setToolTip(tip);
        button->setCheckable(true);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(button, &QToolButton::toggled, this, [this, button](bool isOn) {
            QPalette marked; // The style alone hardly tells which is down.
            marked.setColor(QPalette::Button, palette().highlight().color());
            marked.setColor(QPalette::ButtonText, palette().highlightedText().color());
            button->setPalette(isOn ? marked : QPalette());
        });
        buttons->addButton(button, int(comparison));
        row->addWidget(button);
    };
    offer(Comparison::WithIt, "withIt", tr("With it"), tr("The scene as it is"));
    offer(Comparison::Without, "without", tr("Without"), tr("The scene without this. Only the view changes"));
    offer(Comparison::Alone, "alone", tr("Alone"),
          tr("This, without the others of its sort. Only the view changes"));
    connect(buttons, &QButtonGroup::idClicked, this, [&results](int id) { results.compare(Comparison(id)); });

    const auto refresh = [this, buttons, &session, &results] {
        const Node* node = session.selected();
        setVisible(node && allows(*node, Comparison::Without));
        buttons->button(int(Comparison::Alone))->setEnabled(node && allows(*node, Comparison::Alone));
        buttons->button(int(results.comparison()))->setChecked(true);
    };
    connect(&session, &Session::selectionChanged, this, refresh);
    connect(&session, &Session::projectChanged, this, refresh);
    connect(&results, &LiveResults::comparisonChanged, this, refresh);
    hide();
}

} // namespace tilth
