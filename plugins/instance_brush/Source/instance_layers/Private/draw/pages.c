#include "pages.h"

#include <stdlib.h>

enum {
    PAGE_LIMIT = 1 << 25,
    SMALL_PAGE = 1 << 20, ///< Up to here a page doubles when it is full.
    SPARE_SHARE = 64,     ///< A new page has this share of spare room, for edits.
};

#define RUN_SIZE_LIMIT REED_MIB(4)

/// As packing.wgsl declares it.
typedef struct GpuCell {
    Steps place;
    uint32_t first;
    ReedVec3 low;
    uint32_t count;
    ReedVec3 high;
    float largest_scale;
    uint32_t seed, has_customs, padding[2];
} GpuCell;

/// Writes to neighbouring places, gathered, because each costs the driver microseconds.
typedef struct Run {
    ReedBuffer buffer;
    size_t offset;
    ReedText bytes;
} Run;

typedef struct Upload {
    Pages *pages;
    Run instances, customs, cells;
    uint32_t waiting; ///< Instances that have no place yet.
    uint64_t size;
} Upload;

static void flush(Upload *upload, Run *run) {
    if (run->bytes.length > 0) {
        reed_buffer_write(upload->pages->gpu, run->buffer, run->offset, run->bytes.text,
                          run->bytes.length);
    }
    upload->size += run->bytes.length;
    run->bytes.length = 0;
}

static void send(Upload *upload, Run *run, ReedBuffer buffer, size_t offset, ReedString bytes) {
    if (run->buffer.index != buffer.index || run->offset + run->bytes.length != offset ||
        run->bytes.length >= RUN_SIZE_LIMIT) {
        flush(upload, run);
        run->buffer = buffer;
        run->offset = offset;
    }
    reed_text_append(&run->bytes, bytes);
}

/// Few enough that all of them can be drawn at once, with a quarter as many again in shadows.
static uint32_t page_limit(const ReedGpu *gpu) {
    return (uint32_t)REED_MIN(reed_gpu_info(gpu)->storage_size_limit / DRAWN_SIZE * 4 / 5,
                              PAGE_LIMIT);
}

static void add_room(Upload *upload) {
    Pages *pages = upload->pages;
    ReedGpu *gpu = pages->gpu;
    uint32_t wanted = upload->waiting + upload->waiting / SPARE_SHARE;
    Page *page = pages->list.count > 0 ? pages->list.items[pages->list.count - 1] : NULL;

    if (page && page->capacity <= SMALL_PAGE / 2) {
        wanted = page->capacity + REED_MAX(wanted, page->capacity);
    } else {
        wanted = REED_MAX(wanted, pages->table->count / 8);
        page = REED_NEW(Page);
        page->instances = reed_buffer_create(gpu, "instances", REED_BUFFER_STORAGE, 0);
        page->customs = reed_buffer_create(gpu, "custom values", REED_BUFFER_STORAGE, 0);
        page->cells = reed_buffer_create(gpu, "cells", REED_BUFFER_STORAGE, 0);
        REED_ARRAY_PUSH(&pages->list, page);
    }

    page->capacity = REED_MIN(wanted, page_limit(gpu));
    reed_buffer_reserve(gpu, page->instances, page->capacity * sizeof(Packed));
}

static Berth find_berth(Upload *upload, uint32_t count) {
    for (;; add_room(upload)) {
        REED_ARRAY_EACH(item, &upload->pages->list) {
            Page *page = *item;
            ReedRange range = reed_ranges_take(&page->ranges, count);
            if (range.first + count <= page->capacity) {
                uint32_t slot = reed_ranges_take(&page->slots, 1).first;
                reed_buffer_reserve(upload->pages->gpu, page->cells, (slot + 1) * sizeof(GpuCell));
                page->count += count;
                upload->waiting -= count;
                return (Berth){page, slot, range.first};
            }
            reed_ranges_return(&page->ranges, range);
        }
    }
}

static void send_slot(Upload *upload, Berth berth, const GpuCell *slot) {
    send(upload, &upload->cells, berth.page->cells, berth.slot * sizeof *slot,
         (ReedString){(const char *)slot, sizeof *slot});
}

static size_t instance_size(const Pages *pages, const Cell *cell) {
    return sizeof(Packed) + (pages->wants_customs && cell->customs ? sizeof(ReedVec3) : 0);
}

static size_t missing_size(const Pages *pages, uint32_t entry) {
    const Cell *cell = pages->table->entries.items[entry].cell;
    uint32_t count = cell->count - pages->berths.items[entry].sent;
    return count > 0 ? sizeof(GpuCell) + count * instance_size(pages, cell) : 0;
}

/// Sends at most `size` bytes more. Any first part of a cell is a fair sample, and shows at once.
static void send_cell(Upload *upload, uint32_t entry, size_t size) {
    Pages *pages = upload->pages;
    const Cell *cell = pages->table->entries.items[entry].cell;
    Berth *berth = &pages->berths.items[entry];
    Page *page = berth->page;
    size_t room = (size - REED_MIN(size, sizeof(GpuCell))) / instance_size(pages, cell);
    uint32_t count = (uint32_t)REED_MIN(room, cell->count - berth->sent);
    if (count == 0) {
        return;
    }

    size_t first = (size_t)berth->first + berth->sent;
    send(upload, &upload->instances, page->instances, first * sizeof(Packed),
         (ReedString){(const char *)(cell->items + berth->sent), count * sizeof(Packed)});

    bool has_customs = pages->wants_customs && cell->customs;
    if (has_customs) {
        page->has_customs = true;
        reed_buffer_reserve(pages->gpu, page->customs, page->capacity * sizeof(ReedVec3));
        send(upload, &upload->customs, page->customs, first * sizeof(ReedVec3),
             (ReedString){(const char *)(cell->customs + berth->sent), count * sizeof(ReedVec3)});
    }

    pages->missing -= missing_size(pages, entry);
    berth->sent += count;
    pages->missing += missing_size(pages, entry);
    send_slot(upload, *berth,
              &(GpuCell){key_cell(cell->key), berth->first, steps_position((Steps){0}, cell->low),
                         berth->sent, steps_position((Steps){0}, cell->high),
                         scale_decode(cell->largest_scale), rank_seed(cell->key), has_customs});
}

static void drop_cell(Upload *upload, const Cell *cell, Berth berth) {
    send_slot(upload, berth, &(GpuCell){0});
    reed_ranges_return(&berth.page->ranges, (ReedRange){berth.first, cell->count});
    reed_ranges_return(&berth.page->slots, (ReedRange){berth.slot, 1});
    berth.page->count -= cell->count;
}

/// Gives each entry of the pages' table the berth that its cell has had, if any, and frees the
/// rest. An entry whose cell has changed gets no page, but keeps the count of what was sent.
static Berths carry_over(Upload *upload, const Table *old) {
    const Entries *entries = &upload->pages->table->entries;
    Berths berths = {0};
    REED_ARRAY_EXTEND(&berths, entries->count);

    uint32_t next = 0;
    for (uint32_t i = 0; old && i < old->entries.count; i++) {
        Entry entry = old->entries.items[i];
        while (next < entries->count && entries->items[next].key < entry.key) {
            next++;
        }

        Berth berth = upload->pages->berths.items[i];
        bool stays = berths.items && next < entries->count && entries->items[next].key == entry.key;
        if (!stays || entries->items[next].cell != entry.cell) {
            drop_cell(upload, entry.cell, berth);
            berth.page = NULL;
        }
        if (stays) {
            berths.items[next] = berth;
        }
    }
    return berths;
}

static void destroy_page(ReedGpu *gpu, Page *page) {
    reed_buffer_destroy(gpu, page->instances);
    reed_buffer_destroy(gpu, page->customs);
    reed_buffer_destroy(gpu, page->cells);
    reed_buffer_destroy(gpu, page->uniforms);
    reed_ranges_free(&page->ranges);
    reed_ranges_free(&page->slots);
    reed_free(page);
}

static void finish(Upload *upload) {
    Run *runs[] = {&upload->instances, &upload->customs, &upload->cells};
    for (size_t i = 0; i < REED_COUNT(runs); i++) {
        flush(upload, runs[i]);
        reed_text_free(&runs[i]->bytes);
    }

    Pages *pages = upload->pages;
    for (uint32_t i = pages->list.count; i-- > 0;) {
        if (pages->list.items[i]->count == 0) {
            destroy_page(pages->gpu, pages->list.items[i]);
            REED_ARRAY_REMOVE_SWAP(&pages->list, i);
        }
    }
}

static void take_table(Upload *upload, Table *table, ReedUploadBudget *budget) {
    Pages *pages = upload->pages;
    Table *old = pages->table;
    pages->table = table_share(table);
    Berths berths = carry_over(upload, old);
    table_release(old);
    REED_ARRAY_FREE(&pages->berths);
    pages->berths = berths;

    upload->waiting = table->count;
    REED_ARRAY_EACH(page, &pages->list) {
        upload->waiting -= (*page)->count;
    }

    pages->missing = pages->queue.count = 0;
    pages->is_sorted = false;
    for (uint32_t i = 0; i < berths.count; i++) {
        Berth *berth = &berths.items[i];
        bool would_blink = !berth->page && berth->sent > 0;
        if (!berth->page) {
            *berth = find_berth(upload, table->entries.items[i].cell->count);
        }

        size_t size = missing_size(pages, i);
        pages->missing += size;
        if (would_blink) {
            reed_upload_budget_take(budget, size);
            send_cell(upload, i, size);
        } else if (size > 0) {
            REED_ARRAY_PUSH(&pages->queue, (Awaited){i});
        }
    }
}

static int farthest_first(const void *left, const void *right) {
    const Awaited *a = left;
    const Awaited *b = right;
    return (a->distance < b->distance) - (a->distance > b->distance);
}

static int by_entry(const void *left, const void *right) {
    const Awaited *a = left;
    const Awaited *b = right;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

static void sort_queue(Pages *pages, ReedVec3 eye) {
    if (pages->is_sorted && reed_vec3_distance(eye, pages->eye) < REED_LAYER_CELL_SIZE) {
        return;
    }

    REED_ARRAY_EACH(awaited, &pages->queue) {
        ReedBounds bounds = cell_bounds(pages->table->entries.items[awaited->entry].cell);
        awaited->distance = fminf(reed_vec3_distance(reed_bounds_center(bounds), eye), INFINITY);
    }
    qsort(pages->queue.items, pages->queue.count, sizeof(Awaited), farthest_first);
    pages->is_sorted = true;
    pages->eye = eye;
}

static void send_nearest(Upload *upload, ReedVec3 eye, size_t size) {
    Pages *pages = upload->pages;
    if (size < pages->missing) {
        sort_queue(pages, eye);
    }

    Awaited *queue = pages->queue.items;
    uint32_t left = pages->queue.count;
    while (left > 0 && missing_size(pages, queue[left - 1].entry) <= size) {
        size -= missing_size(pages, queue[--left].entry);
    }

    // In the order of their berths, neighbours share a write.
    if (pages->is_sorted) {
        qsort(queue + left, pages->queue.count - left, sizeof *queue, by_entry);
    }
    for (uint32_t i = left; i < pages->queue.count; i++) {
        send_cell(upload, queue[i].entry, SIZE_MAX);
    }
    if (left > 0) {
        send_cell(upload, queue[left - 1].entry, size);
    }
    pages->queue.count = left;
}

static bool has_customs(const Table *table) {
    for (uint32_t i = 0; table && i < table->entries.count; i++) {
        if (table->entries.items[i].cell->customs) {
            return true;
        }
    }
    return false;
}

uint64_t pages_update(Pages *pages, Table *table, bool wants_customs, ReedVec3 eye,
                      ReedUploadBudget *budget) {
    if (wants_customs != pages->wants_customs && has_customs(pages->table)) {
        pages_clear(pages);
    }
    pages->wants_customs = wants_customs;

    Upload upload = {pages};
    if (table != pages->table) {
        take_table(&upload, table, budget);
    }
    if (pages->missing > 0) {
        send_nearest(&upload, eye, reed_upload_budget_take(budget, pages->missing));
    }
    finish(&upload);
    return upload.size;
}

uint64_t pages_size(const Pages *pages) {
    uint64_t size = 0;
    REED_ARRAY_EACH(page, &pages->list) {
        size += (*page)->capacity * (sizeof(Packed) + (*page)->has_customs * sizeof(ReedVec3)) +
                (*page)->slots.end * sizeof(GpuCell);
    }
    return size;
}

void pages_clear(Pages *pages) {
    REED_ARRAY_EACH(page, &pages->list) {
        destroy_page(pages->gpu, *page);
    }
    table_release(pages->table);
    REED_ARRAY_FREE(&pages->list);
    REED_ARRAY_FREE(&pages->queue);
    REED_ARRAY_FREE(&pages->berths);
    *pages = (Pages){pages->gpu};
}
