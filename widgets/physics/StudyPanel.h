#pragma once

#include "session/LiveResults.h"

#include <QWidget>

class QButtonGroup;
class QLabel;
class QPushButton;

namespace tilth {

/// Sets up and runs a rockfall or a flood, tells what came of it, and shows its maps.
class StudyPanel : public QWidget {
    Q_OBJECT
public:
    StudyPanel(Session& session, LiveResults& results, const Kind& study);

private:
    void setUp();
    void run();
    void showMap(const MapKind* map);
    void refresh();
    void chooseFile();

    Session& session_;
    LiveResults& results_;
    const Kind& study_;
    std::vector<const MapKind*> maps_;
    QPushButton* setUp_;
    QPushButton* run_;
    QPushButton* export_;
    QButtonGroup* choices_;
    QLabel* summary_;
    std::uint64_t ranOn_ = 0; // The version of the scene that the summary is of.
};

} // namespace tilth
