#pragma once

#include "physics/PhysicsRun.h"
#include "session/Session.h"

#include <QShowEvent>
#include <QTreeWidget>

namespace tilth {

/// Every law with its switch, its cost, and what it is waiting for. Choosing one selects its node.
class LawList : public QTreeWidget {
    Q_OBJECT
public:
    LawList(Session& session, PhysicsRun& run);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();

    Session& session_;
    PhysicsRun& run_;
};

} // namespace tilth
