#pragma once

#include "inspector/ParameterForm.h"
#include "session/LiveResults.h"

class QCheckBox;
class QLabel;
class QPushButton;

namespace tilth {

/// The planner's question, the button that runs it, and how the present sensors cover the field.
class PlannerPanel : public QWidget {
    Q_OBJECT
public:
    PlannerPanel(Session& session, LiveResults& results);

private:
    QWidget* makeDisplayChoices();
    void plan();
    void showQuestion();
    void showFigures();

    Session& session_;
    LiveResults& results_;
    ParameterForm* form_;
    QCheckBox* watch_;
    QPushButton* run_;
    QLabel* headline_;
    QLabel* details_;
};

} // namespace tilth
