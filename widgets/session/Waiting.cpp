#include "session/Waiting.h"

#include "base/Guard.h"
#include "common/Theme.h"

#include <QEventLoop>
#include <QGuiApplication>
#include <QLabel>
#include <QProgressDialog>
#include <QTimer>
#include <thread>

namespace tilth {

Result<> waitFor(QWidget& window, const QString& label, const std::function<Result<>(const Job&)>& work) {
    QGuiApplication::setOverrideCursor(Qt::BusyCursor);
    QEventLoop loop;
    Result<> outcome;
    bool isDone = false;
    std::jthread worker([&](const std::stop_token& stop) {
        if (const Result<> done = guarded([&] { outcome = work(Job(stop)); }); !done)
            outcome = done;
        QMetaObject::invokeMethod(&loop, [&] {
            isDone = true;
            loop.quit();
        });
    });
    constexpr int patienceMs = 700;
    QTimer::singleShot(patienceMs, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    QGuiApplication::restoreOverrideCursor();
    if (!isDone) {
        QProgressDialog dialog({}, QObject::tr("Cancel"), 0, 0, &window);
        dialog.setLabel(makeTextLabel(label));
        dialog.setWindowModality(Qt::ApplicationModal);
        QObject::connect(&dialog, &QProgressDialog::canceled, &loop, &QEventLoop::quit);
        dialog.show();
        loop.exec();
        worker.request_stop();
    }
    while (!isDone)
        loop.exec(QEventLoop::ExcludeUserInputEvents);
    worker.join();
    return outcome;
}

} // namespace tilth
