// Linked into sanitized programs alone. A leak report can name, and so pass over, a library only
// while it is loaded, and both SDL and the Vulkan loader unload theirs before the check. A
// project's modules do go, so that a use of one that has been swapped is caught.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#endif

#include <reed/base.h>

#include <dlfcn.h>
#include <link.h>

REED_API int dlclose(void *handle) {
    const struct link_map *map;
    if (dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map) != 0 || !strstr(map->l_name, "/.reed/")) {
        return 0;
    }

    int (*unload)(void *) = dlsym(RTLD_NEXT, "dlclose");
    return unload(handle);
}

/// Takes the place of LLVM's listener for Intel's profiler, which lavapipe leaks with each shader.
/// To pass over even one leak, the check reads every library's debug information, which costs each
/// run 0.4 s. Null is what an LLVM built without that listener gives.
REED_API void *
no_jit_listener(void) __asm__("_ZN4llvm16JITEventListener27createIntelJITEventListenerEv");

void *no_jit_listener(void) {
    return NULL;
}
