// Linked into sanitized programs alone. A leak report can name, and so pass over, a library only
// while it is loaded, and both SDL and the Vulkan loader unload theirs before the check.
#include <reed/base.h>

#include <dlfcn.h>

REED_API int dlclose(void *handle) {
    (void)handle;
    return 0;
}
