#pragma once

#include "operations/Brush.h"
#include "session/LiveResults.h"
#include "tools/Tool.h"

#include <QDoubleSpinBox>
#include <QToolBar>

namespace tilth {

class Viewport;

/// The Terrain workspace's brushes, over the viewport.
class BrushBar : public QToolBar {
    Q_OBJECT
public:
    BrushBar(Session& session, LiveResults& results, Viewport& viewport);
    /// Null while no brush is chosen.
    std::shared_ptr<Tool> tool() const { return isOn_ ? tool_ : nullptr; }

    void beginPainting();

signals:
    void toolChanged();

private:
    QDoubleSpinBox* addNumber(const QString& name, const QString& tip, Range limits, double Brush::* value);

    /// A button for what is seldom changed: falloff, spacing, jitter and the picture.
    void addShapeMenu(Session& session);

    Brush brush_;
    bool isOn_ = false;
    std::shared_ptr<Tool> tool_;
};

} // namespace tilth
