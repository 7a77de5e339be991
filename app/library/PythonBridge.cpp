// The functions that the Python package calls through ctypes. No header declares them, and they are not
// stable.
#include "PythonRequests.h"
#include "base/Guard.h"
#include "io/SharedGdal.h"

using namespace tilth;

/// One request. What it makes lives as long as it does, so it also stands for that scene, run or array.
struct TilthPythonCall {
    std::stop_source stop;
    std::string reply;
    python::Handle handle;
};

extern "C" {
#pragma GCC visibility push(default)

/// Null if there is no memory.
TilthPythonCall* tilthPythonCreate() {
    TilthPythonCall* call = nullptr;
    shareGdal();
    std::ignore = guarded([&] { call = new TilthPythonCall; });
    return call;
}

void tilthPythonDestroy(TilthPythonCall* call) {
    delete call;
}

/// From any thread, while the call runs.
void tilthPythonStop(TilthPythonCall* call) {
    call->stop.request_stop();
}

/// Gives a JSON object with "warnings", and "value" or "error"; null if there is no memory for that.
const char* tilthPythonRun(TilthPythonCall* call, TilthPythonCall* about, const char* request,
                           const float* values) {
    const Result<> replied = guarded([&] {
        Warnings warnings;
        Result<Json> value = Json();
        const Result<> ran = guarded([&] {
            value = python::answer({Json::parse(request), values, about->handle, call->handle, warnings,
                                    Job(call->stop.get_token())});
        });
        Json reply{{"warnings", warnings}};
        if (ran && value)
            reply["value"] = *std::move(value);
        else
            reply["error"] = (ran ? value.error() : ran.error()).message;
        call->reply = reply.dump(-1, ' ', false, Json::error_handler_t::replace);
    });
    return replied ? call->reply.c_str() : nullptr;
}

#pragma GCC visibility pop
}
