#pragma once

#include "evaluation/ReadingProducts.h"
#include "io/table/Columns.h"
#include "session/BackgroundTask.h"

#include <QWidget>

class QComboBox;
class QListWidget;
class QPushButton;
class QSlider;
class QLabel;

namespace tilth {

class ChartView;
class LiveResults;
class Session;

/// The selected sensor, or the sensors of the selected field, or else all; among the record's.
std::vector<int> probesOfSelection(const Session& session, const FittedSoils& fitted);

/// Asks for a file of a table. Empty if the user would rather not.
QString chooseTable(const Session& session, const QString& title, QWidget* window);

/// Charts what the selected probes measured, shows it on the map for any day, and lists the visits or one
/// probe's flags.
class ReadingsPanel : public QWidget {
    Q_OBJECT

public:
    ReadingsPanel(Session& session, LiveResults& results);

    void import(const QString& file, const TableOptions& tables = {});

protected:
    void showEvent(QShowEvent*) override { evaluate(); }

private:
    void evaluate();
    void present();
    void listFlags(const CheckedProbe* probe);
    void showDay(int day);
    void overrule();
    Gauge focus() const;

    Session& session_;
    LiveResults& results_;
    QComboBox* gauges_;
    QComboBox* span_;
    QSlider* days_;
    QLabel* date_;
    QLabel* title_;
    ChartView* chart_;
    QListWidget* list_;
    QPushButton* overrule_;
    Derived<FittedSoils> fitted_;
    std::vector<std::pair<std::string, std::optional<Ruling>>> listed_; // A visit has no ruling.
    BackgroundTask task_;
};

} // namespace tilth
