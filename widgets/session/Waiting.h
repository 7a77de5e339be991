#pragma once

#include "base/Job.h"

#include <QString>

#include <functional>

class QWidget;

namespace tilth {

/// Runs work that the user must wait for, such as opening a scene, off the UI thread. The window goes on
/// drawing. Clicks and keys are kept for afterwards, until it takes so long that a dialog offers to cancel
/// it.
Result<> waitFor(QWidget& window, const QString& label, const std::function<Result<>(const Job&)>& work);

} // namespace tilth
