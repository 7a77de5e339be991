#pragma once

#include "session/LiveResults.h"

#include <QWidget>

namespace tilth {

/// The gradient bar, with the current band's fields under it.
class BandEditor : public QWidget {
    Q_OBJECT
public:
    BandEditor(Session& session, LiveResults& results);
};

} // namespace tilth
