/* A context with no window, through EGL: on the first GPU that gives one, else on a software renderer. */
#include "base/log.h"
#include "render/gl/gl.h"

#include <epoxy/egl.h>

enum { MAX_DEVICES = 32 };

struct Context {
    efg_allocator allocator;
    EGLenum api;
    EGLDisplay display; /* shared by the whole process, so it is never terminated */
    EGLContext context;
};

bool context_make_current(const Context *context)
{
    return eglBindAPI(context->api) &&
           eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context);
}

bool context_is_current(const Context *context)
{
    return eglGetCurrentContext() == context->context;
}

void context_release(const Context *context)
{
    if (context_is_current(context))
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

static bool open_display(Context *context, EGLDisplay display)
{
    static const EGLint CORE[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    static const EGLint ES[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    bool es = context->api == EGL_OPENGL_ES_API;
    const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_NONE};
    EGLConfig config;
    EGLint count;
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) || !eglBindAPI(context->api) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || !count)
        return false;
    context->display = display;
    context->context = eglCreateContext(display, config, EGL_NO_CONTEXT, es ? ES : CORE);
    if (context->context == EGL_NO_CONTEXT)
        return false;
    if (context_make_current(context))
        return true;
    eglDestroyContext(display, context->context);
    return false;
}

static bool open_device(Context *context, bool software)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count;
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return false;
    for (int i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        if (epoxy_extension_in_string(extensions, "EGL_MESA_device_software") == software &&
            open_display(context, eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)))
            return true;
    }
    return false;
}

static bool open_any(Context *context, bool software)
{
    return (!software && open_device(context, false)) || open_device(context, true) ||
           (!software && open_display(context, eglGetDisplay(EGL_DEFAULT_DISPLAY)));
}

Context *context_create(const efg_device_options *options)
{
    bool es = options->api == EFG_API_GLES;
    Context *context = memory_resize(&options->allocator, NULL, sizeof *context);
    if (!context) {
        log_report(options->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    *context = (Context){.allocator = options->allocator, .api = es ? EGL_OPENGL_ES_API : EGL_OPENGL_API};
    if (epoxy_has_egl() && open_any(context, options->software))
        return context;
    log_report(options->log, EFG_ERROR, NULL, CODE_NO_DEVICE,
               "no EGL device offers %s; install a GPU's driver, or Mesa (libegl1, libegl-mesa0 and libgl1-mesa-dri)",
               es ? "OpenGL ES 3.0" : "OpenGL 3.3");
    memory_free(&options->allocator, context);
    return NULL;
}

void context_destroy(Context *context)
{
    if (!context)
        return;
    context_release(context);
    eglDestroyContext(context->display, context->context);
    efg_allocator allocator = context->allocator;
    memory_free(&allocator, context);
}
