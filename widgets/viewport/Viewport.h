#pragma once

#include "render/OrbitCamera.h"
#include "render/QualityGovernor.h"
#include "render/Renderer.h"
#include "session/LiveResults.h"
#include "tools/Tool.h"

#include <QMouseEvent>
#include <QOpenGLWidget>
#include <QResizeEvent>
#include <QTimer>
#include <QWheelEvent>

#include <set>

class QLabel;

namespace tilth {

/// Shows the latest result through the Qt-free renderer, and turns the mouse into camera moves. It draws only
/// when something changed.
class Viewport : public QOpenGLWidget {
    Q_OBJECT
public:
    explicit Viewport(LiveResults& results);
    ~Viewport() override;

    Camera camera() const { return fixedCamera_.value_or(orbit_.camera(bounds_)); }
    View view() const;
    const OrbitCamera& orbit() const { return orbit_; }
    void moveCamera(const std::function<void(OrbitCamera&)>& move);
    /// Shown in place of the user's own, which stays as it is.
    void setFixedCamera(const std::optional<Camera>& camera);
    void lookThrough(const Camera& camera);
    void focusOn(const Box& box);
    /// Says whose objects get an outline.
    void setHighlights(std::function<bool(Id)> highlights);
    /// On the ground in the middle of the view.
    glm::dvec3 placeToAdd() const;
    bool isMap() const { return orbit_.isMap(); }
    void setMap(bool map);
    void frameAll();
    /// False while changes follow each other so quickly that quality may give way to speed.
    bool isSettled() const { return !hurried_ && (!refinesInStrips() || refined_.columns >= view().size.x); }
    /// The view at another size, without aids, once the scene is at full detail. `goesOn` gets the share that
    /// is done, and may process events.
    Result<Image> picture(glm::ivec2 size, const std::function<bool(double)>& goesOn);

    /// Lays a child over the whole viewport, out of the mouse's way, and repaints it when the picture
    /// changes.
    void addOverlay(QWidget& overlay);
    void updateOverlays();

    Ray rayAt(QPointF place) const;
    /// The ground that is drawn at a place in the widget.
    std::optional<glm::dvec3> groundAt(QPointF place) const;
    /// Nothing where the pointer is on the sky, unless that is wanted too.
    std::optional<Pointer> pointerAt(QPointF place, bool evenOnSky = false) const;
    std::optional<QPointF> placeOnGround(Point point) const;
    /// Nothing for a point behind the camera.
    std::optional<QPointF> placeOf(glm::dvec3 point) const;

signals:
    void cameraMoved();
    /// One of the scene's own shaders does not compile, or a picture leaves something out.
    void objected(const QString& problem);
    void pictureDrawn(const tilth::FrameStatistics& drawn, double seconds);
    void pointerMoved(std::optional<glm::dvec3> ground);

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    double aspect() const { return double(width()) / std::max(height(), 1); }
    /// The point that a zoom or pan holds on to: the ground, or else one as far off as the camera's target.
    glm::dvec3 anchorAt(QPointF place) const;
    /// Where a still picture takes seconds, it replaces the hurried one strip by strip, with events between.
    bool refinesInStrips() const;
    void drawNextStrip();
    void showResult(bool isFirst);
    void redraw();
    void afterUserMove();
    /// An eye that was above the ground stays so. One that flew under it, as into a cellar, is left there.
    void moveAboveGround(const std::function<void()>& move);
    void releaseRenderer();
    void tellOf(const Warnings& problems);
    void tellOnceOf(const Warnings& caps);
    void showProblem(const QString& text);

    LiveResults& results_;
    std::unique_ptr<Renderer> renderer_;
    bool isSoftware_ = false;
    QualityGovernor governor_;
    std::vector<QWidget*> overlays_;
    OrbitCamera orbit_;
    std::optional<Camera> fixedCamera_;
    std::function<bool(Id)> highlights_;
    Box bounds_;
    Box groundBounds_;
    Point origin_{};
    bool keepFramed_ = true; // Until the user moves the camera.
    QPointF lastPointer_;
    glm::dvec3 panAnchor_{};
    QTimer settling_; // Runs while changes follow each other quickly.
    bool hurried_ = false;
    struct Refined {
        int columns = 0;
        int nextWidth = 64;
        double seconds = 0;
        FrameStatistics drawn;
    } refined_;
    QLabel* problem_;
    Warnings told_;
    std::set<std::string> toldCaps_; // They come and go as the camera turns.
};

} // namespace tilth
