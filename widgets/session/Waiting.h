#pragma once

#include "base/Result.h"

#include <QString>

#include <functional>

class QWidget;

namespace tilth {

/// Runs work that the user must wait for, such as opening a scene, off the UI thread. Meanwhile the window
/// goes on drawing, and clicks and keys are kept for afterwards.
Result<> waitFor(QWidget& window, const QString& label, const std::function<Result<>()>& work);

} // namespace tilth
