#pragma once

#include "viewport/Viewport.h"

namespace tilth {

/// Lies over the viewport, and says what the overlays' colours and lines stand for.
class LegendView : public QWidget {
    Q_OBJECT
public:
    LegendView(LiveResults& results, Viewport& viewport);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    LiveResults& results_;
};

} // namespace tilth
