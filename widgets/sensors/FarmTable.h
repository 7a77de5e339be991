#pragma once

#include "session/BackgroundTask.h"

#include <QTableWidget>

namespace tilth {

class LiveResults;
class Session;

/// The plan's figures by field and in all. A click on a row selects its field.
class FarmTable : public QTableWidget {
    Q_OBJECT
public:
    FarmTable(Session& session, LiveResults& results);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void refresh();

    Session& session_;
    BackgroundTask task_;
};

} // namespace tilth
