#include "io/Gdal.h"

#include <mutex>

namespace tilth {

GdalScope::GdalScope() {
    static std::once_flag started;
    std::call_once(started, GDALAllRegister);
    CPLPushErrorHandlerEx(
        [](CPLErr level, CPLErrorNum, const char* message) {
            auto* scope = static_cast<GdalScope*>(CPLGetErrorHandlerUserData());
            if (level >= CE_Failure && !scope->failed())
                scope->firstFailure_ = message;
        },
        this);
}

GdalScope::~GdalScope() {
    CPLPopErrorHandler();
}

int reportGdalProgress(double fraction, const char*, void* job) {
    const Job& own = *static_cast<const Job*>(job);
    own.report(fraction);
    return own.stopped() ? FALSE : TRUE;
}

GDALDriver& gdalDriver(const char* name) {
    return *GetGDALDriverManager()->GetDriverByName(name);
}

} // namespace tilth
