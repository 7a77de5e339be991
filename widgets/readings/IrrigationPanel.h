#pragma once

#include "evaluation/ReadingProducts.h"
#include "session/BackgroundTask.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace tilth {

class ChartView;
class Session;

/// When to irrigate each field, with the forecast of its moisture.
class IrrigationPanel : public QWidget {
    Q_OBJECT

public:
    explicit IrrigationPanel(Session& session);

    /// It is used until another scene is opened, and is not saved.
    void useForecast(const QString& file);
    void writeWeek(const QString& file);

protected:
    void showEvent(QShowEvent*) override { evaluate(); }

private:
    void evaluate();
    void present();
    void logIrrigation();

    Session& session_;
    QTreeWidget* table_;
    ChartView* chart_;
    QLabel* note_;
    std::optional<Weather> coming_;
    Derived<FittedSoils> fitted_;
    Result<Forecast> forecast_ = Error{};
    BackgroundTask task_;
};

} // namespace tilth
