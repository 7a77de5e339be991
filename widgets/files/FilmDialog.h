#pragma once

#include "session/Session.h"

#include <QDialog>

namespace tilth {

/// Asks what film to make, and makes it in the background.
class FilmDialog : public QDialog {
    Q_OBJECT
public:
    /// `camera` may be null.
    FilmDialog(Session& session, const Node* camera, double length, bool allowsShaders, QWidget* parent);
};

} // namespace tilth
