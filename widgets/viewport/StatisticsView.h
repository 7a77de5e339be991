#pragma once

#include <QLabel>

namespace tilth {

class Viewport;

/// What the last picture cost, in the viewport's corner. It is hidden at first.
class StatisticsView : public QLabel {
    Q_OBJECT
public:
    explicit StatisticsView(Viewport& viewport);
};

} // namespace tilth
