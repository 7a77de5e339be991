#pragma once

#include "terrain/Profile.h"
#include "viewport/Viewport.h"

namespace tilth {

/// Lies over the viewport, and draws a measured line on the ground with its height profile under it.
class ProfileView : public QWidget {
    Q_OBJECT
public:
    ProfileView(LiveResults& results, Viewport& viewport);

    void setLine(Point from, Point to);
    const Profile& profile() const { return profile_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintLine(QPainter& painter) const;
    void paintChart(QPainter& painter) const;

    LiveResults& results_;
    Viewport& viewport_;
    Point from_{};
    Point to_{};
    Profile profile_;
};

} // namespace tilth
