#include "internal.h"

#include <reed/crash.h>

static void create(void *user) {
    ReedGpu *gpu = user;
    ReedNativeWindow native = reed_window_native(gpu->surface.window);
    WGPUSurfaceSourceXlibWindow x11 = {
        {.sType = WGPUSType_SurfaceSourceXlibWindow}, native.display, native.number};
    WGPUSurfaceSourceWaylandSurface wayland = {
        {.sType = WGPUSType_SurfaceSourceWaylandSurface}, native.display, native.surface};

    WGPUSurfaceDescriptor descriptor = {
        .nextInChain = native.system == REED_WINDOW_SYSTEM_X11 ? &x11.chain : &wayland.chain};
    gpu->surface.native = wgpuInstanceCreateSurface(gpu->instance, &descriptor);
}

/// wgpu-native aborts if no driver has the window system's extension, and offers no way to ask.
bool surface_create(ReedGpu *gpu) {
    if (reed_crash_try(create, gpu)) {
        return true;
    }

    bool is_x11 = reed_window_native(gpu->surface.window).system == REED_WINDOW_SYSTEM_X11;
    gpu->has_aborted = true;
    gpu_fail(gpu, "the Vulkan driver cannot draw to %s windows; install one that has %s",
             is_x11 ? "X11" : "Wayland", is_x11 ? "VK_KHR_xlib_surface" : "VK_KHR_wayland_surface");
    return false;
}

static ReedFormat choose_format(const WGPUSurfaceCapabilities *offered) {
    static const ReedFormat preferred[] = {REED_FORMAT_BGRA8, REED_FORMAT_RGBA8,
                                           REED_FORMAT_BGRA8_SRGB, REED_FORMAT_RGBA8_SRGB};
    for (size_t i = 0; i < REED_COUNT(preferred); i++) {
        for (size_t j = 0; j < offered->formatCount; j++) {
            if (offered->formats[j] == native_format(preferred[i])) {
                return preferred[i];
            }
        }
    }
    return REED_FORMAT_NONE;
}

/// Every surface has Fifo, which waits for the display.
static WGPUPresentMode choose_present_mode(const WGPUSurfaceCapabilities *offered, bool vsync) {
    WGPUPresentMode choice = WGPUPresentMode_Fifo;
    for (size_t i = 0; i < offered->presentModeCount && !vsync; i++) {
        if (offered->presentModes[i] == WGPUPresentMode_Immediate) {
            return WGPUPresentMode_Immediate;
        }
        if (offered->presentModes[i] == WGPUPresentMode_Mailbox) {
            choice = WGPUPresentMode_Mailbox;
        }
    }
    return choice;
}

void surface_choose_modes(ReedGpu *gpu, bool vsync) {
    WGPUSurfaceCapabilities offered = {0};
    if (wgpuSurfaceGetCapabilities(gpu->surface.native, gpu->adapter, &offered) ==
        WGPUStatus_Success) {
        gpu->surface.format = choose_format(&offered);
        gpu->surface.present_mode = choose_present_mode(&offered, vsync);
        wgpuSurfaceCapabilitiesFreeMembers(offered);
    }

    if (gpu->surface.format == REED_FORMAT_NONE) {
        gpu_fail(gpu, "%s cannot show eight-bit colour in this window", gpu->info.name);
    }
}

void reed_surface_set_vsync(ReedGpu *gpu, bool vsync) {
    REED_ASSERT(gpu->surface.window);
    if (gpu->failed) {
        return;
    }

    WGPUPresentMode before = gpu->surface.present_mode;
    surface_choose_modes(gpu, vsync);
    if (gpu->surface.present_mode != before) {
        gpu->surface.width = 0;
    }
}

ReedFormat reed_surface_format(const ReedGpu *gpu) {
    return gpu->surface.format;
}

static void configure(void *user) {
    ReedGpu *gpu = user;
    Surface *surface = &gpu->surface;
    WGPUSurfaceConfiguration configuration = {.device = gpu->device,
                                              .format = native_format(surface->format),
                                              .usage = WGPUTextureUsage_RenderAttachment,
                                              .width = surface->width,
                                              .height = surface->height,
                                              .alphaMode = WGPUCompositeAlphaMode_Auto,
                                              .presentMode = surface->present_mode};
    wgpuSurfaceConfigure(surface->native, &configuration);
}

/// Configuring a lost surface would abort. It offers no formats.
static bool is_lost(const ReedGpu *gpu) {
    WGPUSurfaceCapabilities offered = {0};
    wgpuSurfaceGetCapabilities(gpu->surface.native, gpu->adapter, &offered);
    bool offers_none = offered.formatCount == 0;
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    return offers_none;
}

static void release(void *user) {
    Surface *surface = user;
    wgpuSurfaceRelease(surface->native);
    surface->native = NULL;
}

/// A lost surface never recovers, but the device is sound and the window may take another.
static void renew(ReedGpu *gpu) {
    Surface *surface = &gpu->surface;
    if (surface->is_renewed) {
        gpu_fail(gpu, "the window system no longer lets the GPU draw to the window");
        return;
    }

    reed_gpu_wait(gpu);
    gpu_guard(gpu, release, surface);
    surface->is_renewed = !gpu->failed && surface_create(gpu);
    surface->width = 0;
}

/// Acts on what a request for an image has told of the surface. True if it gave one.
static bool heed_status(ReedGpu *gpu, WGPUSurfaceGetCurrentTextureStatus status) {
    Surface *surface = &gpu->surface;
    switch (status) {
    case WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal:
        surface->is_suboptimal = surface->is_renewed = false;
        return true;
    case WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal:
        // Only once: configuring waits for the GPU, and some surfaces stay suboptimal.
        if (!surface->is_suboptimal) {
            surface->width = 0;
        }
        surface->is_suboptimal = true;
        surface->is_renewed = false;
        return true;
    case WGPUSurfaceGetCurrentTextureStatus_Timeout:
        return false;
    case WGPUSurfaceGetCurrentTextureStatus_Outdated:
        surface->width = 0;
        return false;
    case WGPUSurfaceGetCurrentTextureStatus_Lost:
        renew(gpu);
        return false;
    default:
        gpu_fail(gpu, "the GPU can no longer draw to the window");
        return false;
    }
}

typedef struct Acquisition {
    WGPUSurface surface;
    WGPUSurfaceTexture next;
} Acquisition;

static void acquire(void *user) {
    Acquisition *acquisition = user;
    wgpuSurfaceGetCurrentTexture(acquisition->surface, &acquisition->next);
}

ReedTexture reed_surface_acquire(ReedGpu *gpu, uint32_t width, uint32_t height) {
    Surface *surface = &gpu->surface;
    REED_ASSERT(surface->window && !surface->image.generation);

    // wgpu-native aborts on a size that it cannot configure.
    if (gpu->failed || width == 0 || height == 0 ||
        REED_MAX(width, height) > gpu->info.texture_side_limit) {
        return (ReedTexture){0};
    }
    if (width != surface->width || height != surface->height) {
        if (is_lost(gpu)) {
            renew(gpu);
            return (ReedTexture){0};
        }
        surface->width = width;
        surface->height = height;
        gpu_guard(gpu, configure, gpu);
    }

    Acquisition acquisition = {surface->native};
    gpu_guard(gpu, acquire, &acquisition);
    WGPUSurfaceTexture next = acquisition.next;
    if (!heed_status(gpu, next.status)) {
        if (next.texture) {
            wgpuTextureRelease(next.texture);
        }
        return (ReedTexture){0};
    }

    Texture texture = {next.texture, wgpuTextureCreateView(next.texture, NULL)};
    ReedHandle handle = object_add(gpu, (Object){OBJECT_TEXTURE, .texture = texture});
    surface->image = REED_HANDLE_AS(ReedTexture, handle);
    return surface->image;
}

/// An image that was not presented is discarded, which a lost device cannot do either.
static void present(void *user) {
    ReedGpu *gpu = user;
    if (!gpu->failed) {
        wgpuSurfacePresent(gpu->surface.native);
    }
    reed_texture_destroy(gpu, gpu->surface.image);
}

void reed_surface_present(ReedGpu *gpu) {
    gpu_guard(gpu, present, gpu);
    gpu->surface.image = (ReedTexture){0};
}
