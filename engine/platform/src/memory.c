#include "crash_internal.h"

#include <reed/memory.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define LARGE_PAGE_SIZE REED_MIB(2)

static _Noreturn void run_out(size_t size) {
    char text[128];
    snprintf(text, sizeof text, "error: out of memory: the system refused %zu more bytes\n", size);
    crash_announce(text);
    _exit(1);
}

void *reed_allocate(size_t size) {
    void *memory = calloc(1, REED_MAX(size, 1));
    if (!memory) {
        run_out(size);
    }
    return memory;
}

void *reed_reallocate(void *memory, size_t size) {
    void *moved = realloc(memory, REED_MAX(size, 1));
    if (!moved) {
        run_out(size);
    }
    return moved;
}

void reed_free(void *memory) {
    free(memory);
}

char *reed_duplicate(ReedString string) {
    char *copy = reed_allocate(string.length + 1);
    if (string.length > 0) {
        memcpy(copy, string.text, string.length);
    }
    return copy;
}

void *reed_virtual_reserve(size_t size) {
    // Large pages need an aligned start: map more than is asked for and trim both ends.
    size_t padded = size + LARGE_PAGE_SIZE;
    char *mapped =
        mmap(NULL, padded, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED) {
        run_out(size);
    }

    size_t before = reed_align((size_t)mapped, LARGE_PAGE_SIZE) - (size_t)mapped;
    if (before > 0) {
        munmap(mapped, before);
    }
    munmap(mapped + before + size, LARGE_PAGE_SIZE - before);
    return mapped + before;
}

void reed_virtual_commit(void *address, size_t size) {
    if (mprotect(address, size, PROT_READ | PROT_WRITE) != 0) {
        run_out(size);
    }
}

void reed_virtual_prefer_large_pages(void *address, size_t size) {
    madvise(address, size, MADV_HUGEPAGE);
}

void reed_virtual_release(void *address, size_t size) {
    munmap(address, size);
}

size_t reed_memory_resident(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file) {
        return 0;
    }

    const char *second_field = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    fclose(file);
    return second_field ? strtoull(second_field, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}
