// A Vulkan layer that makes lavapipe fail as a real GPU can. Files in the current folder tell it
// how: `lost` loses the device, `full` refuses memory, and `small` and `tiny` lower its limits.
// `suboptimal` holds until the next swapchain and `surface_lost` until the next surface, which
// remove them; `window_lost` loses every surface, and `no_surface` refuses to make one. A sound
// image removes `awaited`. `old` makes it claim to be Mesa 22. It declares the little that it needs
// of vulkan_core.h and vk_layer.h.
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum {
    OUT_OF_DEVICE_MEMORY = -2,
    DEVICE_LOST = -4,
    EXTENSION_NOT_PRESENT = -7,
    SURFACE_LOST = -1000000000,
    SUBOPTIMAL = 1000001003,
    INSTANCE_LINK = 47,
    DEVICE_LINK = 48,
    DRIVER_PROPERTIES = 1000196000,

    /// In 32-bit words of VkPhysicalDeviceProperties.
    LIMITS = 74,
    IMAGE_SIDE = LIMITS + 1,
    STAGE_STORAGE_BUFFERS = LIMITS + 19
};

typedef void (*Function)(void);
typedef Function (*Finder)(void *object, const char *name);

typedef struct Link {
    struct Link *next;
    Finder find_in_instance, find_in_device;
} Link;

typedef struct Chained {
    uint32_t type;
    struct Chained *next;
    uint32_t purpose; ///< Zero for the list of layers.
    Link *link;
} Chained;

typedef struct DriverProperties {
    uint32_t type;
    struct DriverProperties *next;
    uint32_t id;
    char name[256], description[256];
} DriverProperties;

static Finder next_in_instance, next_in_device;
static void (*next_get_properties)(void *adapter, uint32_t *properties);
static void (*next_get_chained_properties)(void *adapter, DriverProperties *chain);
static int (*next_submit)(void *queue, uint32_t count, const void *submits, void *fence);
static int (*next_allocate)(void *device, const void *info, const void *allocator, void *memory);
static int (*next_create_surface)(void *instance, const void *info, const void *allocator,
                                  void *surface);
static int (*next_get_capabilities)(void *adapter, void *surface, void *capabilities);
static int (*next_create_swapchain)(void *device, const void *info, const void *allocator,
                                    void *swapchain);
static int (*next_acquire)(void *device, void *swapchain, uint64_t timeout, void *semaphore,
                           void *fence, uint32_t *index);

static int is_asked(const char *fault) {
    return access(fault, F_OK) == 0;
}

static Link *take_link(Chained *info, uint32_t type) {
    while (info->type != type || info->purpose != 0) {
        info = info->next;
    }
    Link *link = info->link;
    info->link = link->next;
    return link;
}

static int create_instance(Chained *info, const void *allocator, void **instance) {
    next_in_instance = take_link(info, INSTANCE_LINK)->find_in_instance;
    int result = ((__typeof__(&create_instance))next_in_instance(NULL, "vkCreateInstance"))(
        info, allocator, instance);
    if (result == 0) {
        next_get_properties = (__typeof__(next_get_properties))next_in_instance(
            *instance, "vkGetPhysicalDeviceProperties");
        next_get_chained_properties = (__typeof__(next_get_chained_properties))next_in_instance(
            *instance, "vkGetPhysicalDeviceProperties2");
        next_create_surface =
            (__typeof__(next_create_surface))next_in_instance(*instance, "vkCreateXlibSurfaceKHR");
        next_get_capabilities = (__typeof__(next_get_capabilities))next_in_instance(
            *instance, "vkGetPhysicalDeviceSurfaceCapabilitiesKHR");
    }
    return result;
}

static int create_device(void *adapter, Chained *info, const void *allocator, void **device) {
    Link *link = take_link(info, DEVICE_LINK);
    next_in_device = link->find_in_device;
    int result = ((__typeof__(&create_device))link->find_in_instance(NULL, "vkCreateDevice"))(
        adapter, info, allocator, device);
    if (result == 0) {
        next_submit = (__typeof__(next_submit))next_in_device(*device, "vkQueueSubmit");
        next_allocate = (__typeof__(next_allocate))next_in_device(*device, "vkAllocateMemory");
        next_create_swapchain =
            (__typeof__(next_create_swapchain))next_in_device(*device, "vkCreateSwapchainKHR");
        next_acquire = (__typeof__(next_acquire))next_in_device(*device, "vkAcquireNextImageKHR");
    }
    return result;
}

static void get_properties(void *adapter, uint32_t *properties) {
    next_get_properties(adapter, properties);
    if (is_asked("small")) {
        properties[IMAGE_SIDE] = 2048;
    }
    if (is_asked("tiny")) {
        properties[STAGE_STORAGE_BUFFERS] = 8;
    }
}

static void get_chained_properties(void *adapter, DriverProperties *chain) {
    static const char old[] = "Mesa 22.3.6 (LLVM 15.0.6)";
    next_get_chained_properties(adapter, chain);
    for (; chain && is_asked("old"); chain = chain->next) {
        if (chain->type == DRIVER_PROPERTIES) {
            memcpy(chain->description, old, sizeof old);
        }
    }
}

static int submit(void *queue, uint32_t count, const void *submits, void *fence) {
    return is_asked("lost") ? DEVICE_LOST : next_submit(queue, count, submits, fence);
}

/// `info` is a VkMemoryAllocateInfo, whose third word is the size.
static int allocate(void *device, const uint64_t *info, const void *allocator, void *memory) {
    static uint64_t total;
    total += info[2];
    return is_asked("full") && total > 400 << 20 ? OUT_OF_DEVICE_MEMORY
                                                 : next_allocate(device, info, allocator, memory);
}

static int create_surface(void *instance, const void *info, const void *allocator, void *surface) {
    unlink("surface_lost");
    return is_asked("no_surface") ? EXTENSION_NOT_PRESENT
                                  : next_create_surface(instance, info, allocator, surface);
}

static int get_capabilities(void *adapter, void *surface, void *capabilities) {
    return is_asked("window_lost") ? SURFACE_LOST
                                   : next_get_capabilities(adapter, surface, capabilities);
}

static int create_swapchain(void *device, const void *info, const void *allocator,
                            void *swapchain) {
    unlink("suboptimal");
    return next_create_swapchain(device, info, allocator, swapchain);
}

static int acquire(void *device, void *swapchain, uint64_t timeout, void *semaphore, void *fence,
                   uint32_t *index) {
    if (is_asked("surface_lost") || is_asked("window_lost")) {
        return SURFACE_LOST;
    }
    int result = next_acquire(device, swapchain, timeout, semaphore, fence, index);
    if (result != 0 || is_asked("suboptimal")) {
        return result != 0 ? result : SUBOPTIMAL;
    }
    unlink("awaited");
    return 0;
}

__attribute__((visibility("default"))) Function vkGetInstanceProcAddr(void *instance,
                                                                      const char *name);
__attribute__((visibility("default"))) Function vkGetDeviceProcAddr(void *device, const char *name);

static Function find_own(const char *name) {
    static const struct {
        const char *name;
        Function function;
    } own[] = {{"vkCreateInstance", (Function)create_instance},
               {"vkCreateDevice", (Function)create_device},
               {"vkGetPhysicalDeviceProperties", (Function)get_properties},
               {"vkGetPhysicalDeviceProperties2", (Function)get_chained_properties},
               {"vkGetPhysicalDeviceProperties2KHR", (Function)get_chained_properties},
               {"vkQueueSubmit", (Function)submit},
               {"vkCreateXlibSurfaceKHR", (Function)create_surface},
               {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", (Function)get_capabilities},
               {"vkCreateSwapchainKHR", (Function)create_swapchain},
               {"vkAcquireNextImageKHR", (Function)acquire},
               {"vkAllocateMemory", (Function)allocate}};

    for (size_t i = 0; i < sizeof own / sizeof *own; i++) {
        if (strcmp(own[i].name, name) == 0) {
            return own[i].function;
        }
    }
    return NULL;
}

Function vkGetInstanceProcAddr(void *instance, const char *name) {
    return find_own(name) || !next_in_instance ? find_own(name) : next_in_instance(instance, name);
}

Function vkGetDeviceProcAddr(void *device, const char *name) {
    return find_own(name) ? find_own(name) : next_in_device(device, name);
}
