#pragma once

#include "tools/Tool.h"
#include "viewport/Viewport.h"

#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>

namespace tilth {

/// Lies over the viewport, gives the current tool the first go at the mouse, and draws its marks.
class ToolHost : public QWidget {
    Q_OBJECT
public:
    ToolHost(Session& session, Viewport& viewport);

    /// The tool that goes with the workspace and the selection; null for none.
    void setUsualTool(std::shared_ptr<Tool> tool);
    /// Takes over until it finishes, or Escape is pressed.
    void begin(std::shared_ptr<Tool> tool);
    QString hint() const;

signals:
    void hintChanged();
    /// One that was begun.
    void toolEnded();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Tool* tool() const { return special_ ? special_.get() : usual_.get(); }
    bool onMouse(const QMouseEvent& event);
    bool onKey(int key);
    void commit(const ToolStep& step);
    void letGo();
    void paintStrokes(QPainter& painter, const ToolMarks& marks) const;

    Session& session_;
    Viewport& viewport_;
    std::shared_ptr<Tool> usual_;
    std::shared_ptr<Tool> special_;
    QPointF pressedAt_;
    QPointF pointerAt_;
    bool pressed_ = false;
    bool moved_ = false;
    bool grabbed_ = false;
    Project grabbedIn_;
    std::optional<ToolStep> lastGoodDrag_;
};

} // namespace tilth
