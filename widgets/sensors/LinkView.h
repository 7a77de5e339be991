#pragma once

#include "common/LineChart.h"
#include "session/LiveResults.h"

#include <QLabel>
#include <QShowEvent>

namespace tilth {

/// The ground under the selected sensor's link, or else under the weakest, with its first Fresnel zone.
class LinkView : public QWidget {
    Q_OBJECT
public:
    LinkView(Session& session, LiveResults& results);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();

    Session& session_;
    LiveResults& results_;
    LineChart* chart_;
    QLabel* facts_;
};

} // namespace tilth
