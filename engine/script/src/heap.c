// Small blocks share a page with others of their size; large ones take runs of whole pages. A page
// that empties is free for any use again, so one runaway script does not spoil the heap for others.
#include "heap.h"

#include <reed/memory.h>

#define HEAP_ALIGNMENT ((size_t)1 << 32)
#define PAGE_SIZE REED_KIB(16)
#define COMMIT_STEP REED_MIB(2)
#define PAGE_LIMIT (REED_MIB(2048) / PAGE_SIZE)
#define NO_PAGE SIZE_MAX

enum {
    GRANULE = 8,
    FINE_LIMIT = 256, ///< Sizes go up by a granule to here, and then in four steps a doubling.
    SMALL_LIMIT = 4096,
    CLASS_COUNT = FINE_LIMIT / GRANULE + 4 * 4 + 1,
};

typedef struct Block {
    struct Block *next;
} Block;

/// The start of a page of small blocks. Those with room are in a list for their size.
typedef struct Page {
    Block *free;
    struct Page *previous, *next;
    size_t used;
} Page;

struct Heap {
    Page *open_pages[CLASS_COUNT];
    size_t page_count, used_pages, lowest_free_page, page_top, committed;
    size_t warning_level;
    volatile bool is_busy;

    void *reservation;
    HeapListener *listener;
    void *user;
    uint64_t taken[PAGE_LIMIT / 64];
};

static size_t class_of(size_t size) {
    if (__builtin_expect(size <= FINE_LIMIT, 1)) {
        return (size + GRANULE - 1) / GRANULE;
    }

    size_t doublings = (size_t)(__builtin_clzll(FINE_LIMIT) - __builtin_clzll(size - 1));
    size_t step = (FINE_LIMIT / 4) << doublings;
    return FINE_LIMIT / GRANULE + 4 * doublings + (size + step - 1) / step - 4;
}

static size_t size_of_class(size_t size_class) {
    if (size_class <= FINE_LIMIT / GRANULE) {
        return size_class * GRANULE;
    }

    size_t coarse = size_class - FINE_LIMIT / GRANULE;
    return ((size_t)(FINE_LIMIT / 4) << coarse / 4) * (4 + coarse % 4);
}

static size_t pages_for(size_t size) {
    return size / PAGE_SIZE + (size % PAGE_SIZE != 0);
}

static void mark_pages(Heap *heap, size_t first, size_t count, bool taken) {
    for (size_t page = first; page < first + count; page++) {
        heap->taken[page / 64] ^= (uint64_t)1 << page % 64;
    }
    heap->used_pages += taken ? count : -count;
}

/// The lowest run of `count` free pages.
static size_t find_run(Heap *heap, size_t count) {
    size_t length = 0;
    bool has_seen_free = false;
    for (size_t page = heap->lowest_free_page; page < heap->page_count; page++) {
        uint64_t word = heap->taken[page / 64];
        if (word >> page % 64 & 1) {
            length = 0;
            page |= word == UINT64_MAX ? 63 : 0;
            continue;
        }

        heap->lowest_free_page = has_seen_free ? heap->lowest_free_page : page;
        has_seen_free = true;
        if (++length == count) {
            return page + 1 - count;
        }
    }
    return NO_PAGE;
}

static void commit(Heap *heap, size_t end) {
    if (end > heap->committed) {
        char *start = (char *)heap + heap->committed;
        size_t size = reed_align(end, COMMIT_STEP) - heap->committed;
        reed_virtual_commit(start, size);
        reed_virtual_prefer_large_pages(start, size);
        heap->committed += size;
    }
}

static void *take_pages(Heap *heap, size_t size) {
    size_t count = pages_for(size);
    size_t first = count <= heap->page_count - heap->used_pages ? find_run(heap, count) : NO_PAGE;
    if (first == NO_PAGE) {
        heap->listener(heap->user, size);
        return NULL;
    }

    mark_pages(heap, first, count, true);
    heap->page_top = REED_MAX(heap->page_top, first + count);
    commit(heap, heap->page_top * PAGE_SIZE);
    if (heap_used(heap) > heap->warning_level) {
        heap->listener(heap->user, 0);
    }
    return (char *)heap + first * PAGE_SIZE;
}

static void release_pages(Heap *heap, void *start, size_t count) {
    size_t first = (size_t)((char *)start - (char *)heap) / PAGE_SIZE;
    mark_pages(heap, first, count, false);
    heap->lowest_free_page = REED_MIN(heap->lowest_free_page, first);
}

static void link_page(Page **list, Page *page) {
    page->previous = NULL;
    page->next = *list;
    if (*list) {
        (*list)->previous = page;
    }
    *list = page;
}

static void unlink_page(Page **list, Page *page) {
    *(page->previous ? &page->previous->next : list) = page->next;
    if (page->next) {
        page->next->previous = page->previous;
    }
}

static Page *open_page(Heap *heap, size_t size_class) {
    Page *page = take_pages(heap, PAGE_SIZE);
    if (!page) {
        return NULL;
    }

    size_t size = size_of_class(size_class);
    page->free = (Block *)(page + 1);
    Block **link = &page->free->next;
    for (size_t offset = sizeof(Page) + size; offset + size <= PAGE_SIZE; offset += size) {
        *link = (Block *)((char *)page + offset);
        link = &(*link)->next;
    }
    *link = NULL;

    page->used = 0;
    link_page(&heap->open_pages[size_class], page);
    return page;
}

static inline void *allocate(Heap *heap, size_t size) {
    if (size > SMALL_LIMIT) {
        return take_pages(heap, size);
    }

    size_t size_class = class_of(size);
    Page *page = heap->open_pages[size_class];
    page = page ? page : open_page(heap, size_class);
    if (!page) {
        return NULL;
    }

    Block *block = page->free;
    page->free = block->next;
    page->used++;
    if (!page->free) {
        unlink_page(&heap->open_pages[size_class], page);
    }
    return block;
}

static inline void release(Heap *heap, void *memory, size_t size) {
    if (size > SMALL_LIMIT) {
        release_pages(heap, memory, pages_for(size));
        return;
    }

    Block *block = memory;
    Page *page = (Page *)((char *)memory - (uintptr_t)memory % PAGE_SIZE);
    if (!page->free) {
        link_page(&heap->open_pages[class_of(size)], page);
    }
    block->next = page->free;
    page->free = block;

    // The last open page of a size stays, or one block coming and going would remake it each time.
    if (--page->used == 0 && (page->previous || page->next)) {
        unlink_page(&heap->open_pages[class_of(size)], page);
        release_pages(heap, page, 1);
    }
}

static bool has_same_place(size_t old_size, size_t size) {
    if (old_size <= SMALL_LIMIT && size <= SMALL_LIMIT) {
        return class_of(old_size) == class_of(size);
    }
    return old_size > SMALL_LIMIT && size > SMALL_LIMIT && pages_for(old_size) == pages_for(size);
}

static __attribute__((noinline)) void *resize(Heap *heap, void *block, size_t old_size,
                                              size_t size) {
    if (has_same_place(old_size, size)) {
        return block;
    }

    heap->is_busy = true;
    void *moved = allocate(heap, size);
    if (moved) {
        memcpy(moved, block, REED_MIN(old_size, size));
        release(heap, block, old_size);
    }
    heap->is_busy = false;
    return moved;
}

void *heap_reallocate(void *user, void *block, size_t old_size, size_t size) {
    if (!block) {
        return size > 0 ? allocate(user, size) : NULL;
    }
    if (size == 0) {
        release(user, block, old_size);
        return NULL;
    }
    return resize(user, block, old_size, size);
}

Heap *heap_create(size_t capacity, HeapListener *listener, void *user) {
    REED_ASSERT(capacity % COMMIT_STEP == 0 && capacity / PAGE_SIZE <= PAGE_LIMIT);
    char *reservation = reed_virtual_reserve(HEAP_ALIGNMENT + capacity);
    Heap *heap = (Heap *)(reservation + -(uintptr_t)reservation % HEAP_ALIGNMENT);

    // The first step has small pages, which is all that a small game ever touches.
    reed_virtual_commit(heap, COMMIT_STEP);
    heap->committed = COMMIT_STEP;
    heap->page_count = capacity / PAGE_SIZE;
    heap->warning_level = capacity;
    heap->reservation = reservation;
    heap->listener = listener;
    heap->user = user;

    take_pages(heap, sizeof(Heap));
    return heap;
}

void heap_destroy(Heap *heap) {
    reed_virtual_release(heap->reservation, HEAP_ALIGNMENT + heap->page_count * PAGE_SIZE);
}

void heap_set_warning_level(Heap *heap, size_t bytes) {
    heap->warning_level = bytes;
}

size_t heap_used(const Heap *heap) {
    return heap->used_pages * PAGE_SIZE;
}

size_t heap_extent(const Heap *heap) {
    return heap->page_top * PAGE_SIZE;
}

bool heap_is_busy(const Heap *heap) {
    return heap->is_busy;
}
