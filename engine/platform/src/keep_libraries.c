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
