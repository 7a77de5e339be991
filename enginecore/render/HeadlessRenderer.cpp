#include "render/HeadlessRenderer.h"

#define EGL_NO_X11
#include <epoxy/egl.h>

namespace tilth {
namespace {

/// Graphics cards come first in the device list, and Mesa's software renderer last.
std::vector<EGLDisplay> headlessDisplays() {
    std::vector<EGLDisplay> displays;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (int index = 0; index < count; ++index)
            displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr));
    }
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

/// Makes it current too.
EGLContext coreContextOn(EGLDisplay display) {
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return EGL_NO_CONTEXT;
    const std::array<EGLint, 9> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                       3,
                                       EGL_CONTEXT_MINOR_VERSION,
                                       3,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                       EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                       EGL_CONTEXT_FLAGS_KHR,
                                       Renderer::isDebugged() ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0,
                                       EGL_NONE};
    EGLContext context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, wanted.data());
    if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return context;
    eglDestroyContext(display, context);
    return EGL_NO_CONTEXT;
}

} // namespace

Result<std::unique_ptr<HeadlessRenderer>> HeadlessRenderer::create() {
    std::unique_ptr<HeadlessRenderer> headless(new HeadlessRenderer);
    for (EGLDisplay display : epoxy_has_egl() ? headlessDisplays() : std::vector<EGLDisplay>{}) {
        headless->display_ = display;
        headless->context_ = coreContextOn(display);
        if (headless->context_) {
            TILTH_TRY(headless->renderer_, Renderer::create());
            return headless;
        }
    }
    return fail(
        "drawing needs OpenGL 3.3 through EGL, and no driver here offers it. Mesa's does (libegl-mesa0 and "
        "libgl1-mesa-dri). Exports work without it");
}

HeadlessRenderer::~HeadlessRenderer() {
    if (!context_)
        return;
    renderer_.reset();
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

Result<Picture> HeadlessRenderer::draw(const DrawList& list, const View& view) {
    return renderer_->picture(list, view);
}

} // namespace tilth
