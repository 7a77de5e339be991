// What the sanitizers need to be told about system libraries, which they cannot see into.
#ifdef TILTH_SANITIZED
/// Keeps the graphics driver loaded. What its globals hold would otherwise be reported as leaked.
extern "C" int dlclose(void*) noexcept {
    return 0;
}
#endif

#ifdef __SANITIZE_THREAD__
#include <QCoreApplication>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

namespace {

/// Qt's event queue orders a posted call after what its sender did before. This marks the receiving end.
class Arrivals : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* receiver, QEvent* event) override {
        if (event->type() == QEvent::MetaCall)
            __tsan_acquire(receiver);
        return false;
    }
};

void watchArrivals() {
    qApp->installEventFilter(new Arrivals(qApp));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(watchArrivals)

/// The sending end. It stands in front of Qt's own function.
bool QMetaObject::invokeMethodImpl(QObject* receiver, QtPrivate::QSlotObjectBase* call,
                                   Qt::ConnectionType type, void* result) {
    static const auto qts = reinterpret_cast<decltype(&invokeMethodImpl)>(dlsym(
        RTLD_NEXT,
        "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"));
    __tsan_release(receiver);
    return qts(receiver, call, type, result);
}
#endif
