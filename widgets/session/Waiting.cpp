#include "session/Waiting.h"

#include "base/Guard.h"

#include <QEventLoop>
#include <QGuiApplication>
#include <QStatusBar>

#include <thread>

namespace tilth {

Result<> waitFor(QWidget& window, const QString& label, const std::function<Result<>()>& work) {
    auto* status = window.findChild<QStatusBar*>();
    status->showMessage(label);
    QGuiApplication::setOverrideCursor(Qt::BusyCursor);
    QEventLoop loop;
    Result<> outcome;
    std::jthread worker([&] {
        if (const Result<> done = guarded([&] { outcome = work(); }); !done)
            outcome = done;
        QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection);
    });
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    worker.join();
    QGuiApplication::restoreOverrideCursor();
    status->clearMessage();
    return outcome;
}

} // namespace tilth
