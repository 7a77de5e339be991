#pragma once

#include "base/Date.h"
#include "common/LineChart.h"
#include "io/table/Columns.h"
#include "session/LiveResults.h"

#include <QAction>
#include <QHideEvent>
#include <QLabel>
#include <QShowEvent>
#include <QSlider>
#include <QTimer>

namespace tilth {

/// Plays the simulated season, and charts what the selected sensor reads.
class SeasonPanel : public QWidget {
    Q_OBJECT
public:
    SeasonPanel(Session& session, LiveResults& results);
    void loadWeather(const QString& file, const TableOptions& tables = {});
    void compareWithMeasured(const QString& file, const TableOptions& tables = {});

protected:
    void showEvent(QShowEvent*) override { refresh(); }
    void hideEvent(QHideEvent*) override { setPlaying(false); }

private:
    /// Shows a map of moisture, unless one of the season is up already.
    void showDay(int day);
    void setPlaying(bool playing);
    void editNode(const Settings& first);
    void compare();
    void showTable(const QString& title, const QString& note, const QList<QStringList>& rows);
    void refresh();

    Session& session_;
    LiveResults& results_;
    QAction* play_;
    QSlider* days_;
    QLabel* date_;
    LineChart* moisture_;
    LineChart* temperature_;
    QTimer ticks_;
};

} // namespace tilth
