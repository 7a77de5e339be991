#pragma once

#include <QDialog>

namespace tilth {

class Session;
class Viewport;

/// Saves what the viewport shows as a PNG file, at any size.
class PictureDialog : public QDialog {
    Q_OBJECT

public:
    PictureDialog(Session& session, Viewport& viewport, const QString& suggestedFile, QWidget* parent);

private:
    void save(const QString& file, QSize size);

    Session& session_;
    Viewport& viewport_;
};

} // namespace tilth
