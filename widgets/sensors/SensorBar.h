#pragma once

#include "session/Session.h"

#include <QToolBar>

namespace tilth {

/// The steps from sensors to a printed plan, over the viewport.
class SensorBar : public QToolBar {
    Q_OBJECT
public:
    explicit SensorBar(Session& session);
    /// The plan and its GPX file, side by side.
    void writePlan(const QString& page, bool opens);

signals:
    void gatewayPlaced();

private:
    Session& session_;
};

} // namespace tilth
