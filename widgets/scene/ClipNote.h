#pragma once

#include "session/LiveResults.h"

#include <QWidget>

namespace tilth {

/// Says which number is which clip of the selected entity. It takes no room for one that has none.
class ClipNote : public QWidget {
    Q_OBJECT

public:
    ClipNote(Session& session, LiveResults& results);
};

} // namespace tilth
