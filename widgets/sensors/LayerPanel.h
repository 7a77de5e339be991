#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QLabel;
class QListWidget;
class QSpinBox;

namespace tilth {

class LineChart;
class LiveResults;
class Session;

/// The map layers, each with its histogram, and the making of zones from those that are ticked.
class LayerPanel : public QWidget {
    Q_OBJECT
public:
    LayerPanel(Session& session, LiveResults& results);

private:
    void listLayers();
    void showHistogram();
    void makeZones();

    Session& session_;
    LiveResults& results_;
    QListWidget* layers_;
    LineChart* histogram_;
    QSpinBox* count_;
    QDoubleSpinBox* least_;
    QLabel* indices_;
    std::vector<std::string> names_;
};

} // namespace tilth
