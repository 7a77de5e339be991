#pragma once

#include "session/LiveResults.h"

#include <QWidget>

namespace tilth {

/// Shows the land without the selected layer, material or scatter, or with that alone. It changes only the
/// view.
class CompareBar : public QWidget {
    Q_OBJECT
public:
    CompareBar(Session& session, LiveResults& results);
};

} // namespace tilth
