#pragma once

#include "base/Id.h"
#include "session/Session.h"

namespace tilth {

/// Rows for a law's own parameters, from the table that its library gives.
class LawForm : public QWidget {
    Q_OBJECT
public:
    LawForm(Session& session, Id node);
};

} // namespace tilth
