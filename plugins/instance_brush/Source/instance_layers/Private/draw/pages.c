#include "pages.h"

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
                page->count += count;
                return (Berth){page, reed_ranges_take(&page->slots, 1).first, range.first};
            }
            reed_ranges_return(&page->ranges, range);
        }
    }
}

static void send_slot(Upload *upload, Berth berth, const GpuCell *slot) {
    Page *page = berth.page;
    reed_buffer_reserve(upload->pages->gpu, page->cells, (berth.slot + 1) * sizeof *slot);
    send(upload, &upload->cells, page->cells, berth.slot * sizeof *slot,
         (ReedString){(const char *)slot, sizeof *slot});
}

static Berth add_cell(Upload *upload, const Cell *cell) {
    Berth berth = find_berth(upload, cell->count);
    Page *page = berth.page;
    upload->waiting -= cell->count;
    send(upload, &upload->instances, page->instances, berth.first * sizeof(Packed),
         (ReedString){(const char *)cell->items, cell->count * sizeof(Packed)});

    bool has_customs = upload->pages->wants_customs && cell->customs;
    if (has_customs) {
        page->has_customs = true;
        reed_buffer_reserve(upload->pages->gpu, page->customs, page->capacity * sizeof(ReedVec3));
        send(upload, &upload->customs, page->customs, berth.first * sizeof(ReedVec3),
             (ReedString){(const char *)cell->customs, cell->count * sizeof(ReedVec3)});
    }

    send_slot(upload, berth,
              &(GpuCell){key_cell(cell->key), berth.first, steps_position((Steps){0}, cell->low),
                         cell->count, steps_position((Steps){0}, cell->high),
                         scale_decode(cell->largest_scale), rank_seed(cell->key), has_customs});
    return berth;
}

static void drop_cell(Upload *upload, const Cell *cell, Berth berth) {
    send_slot(upload, berth, &(GpuCell){0});
    reed_ranges_return(&berth.page->ranges, (ReedRange){berth.first, cell->count});
    reed_ranges_return(&berth.page->slots, (ReedRange){berth.slot, 1});
    berth.page->count -= cell->count;
}

/// Gives each entry of the pages' table the berth that its cell has had, if any, and frees the
/// rest.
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
        if (berths.items && next < entries->count && entries->items[next].cell == entry.cell) {
            berths.items[next] = upload->pages->berths.items[i];
        } else {
            drop_cell(upload, entry.cell, upload->pages->berths.items[i]);
        }
    }
    return berths;
}

static void destroy_page(ReedGpu *gpu, Page *page) {
    reed_buffer_destroy(gpu, page->instances);
    reed_buffer_destroy(gpu, page->customs);
    reed_buffer_destroy(gpu, page->cells);
    reed_buffer_destroy(gpu, page->uniforms);
    REED_ARRAY_FREE(&page->ranges.gaps);
    REED_ARRAY_FREE(&page->slots.gaps);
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

uint64_t pages_update(Pages *pages, Table *table, bool wants_customs) {
    if (wants_customs != pages->wants_customs) {
        pages_clear(pages);
        pages->wants_customs = wants_customs;
    }
    if (table == pages->table) {
        return 0;
    }

    Table *old = pages->table;
    pages->table = table_share(table);
    Upload upload = {pages, .waiting = table->count};
    Berths berths = carry_over(&upload, old);
    REED_ARRAY_EACH(page, &pages->list) {
        upload.waiting -= (*page)->count;
    }
    for (uint32_t i = 0; i < berths.count; i++) {
        if (!berths.items[i].page) {
            berths.items[i] = add_cell(&upload, table->entries.items[i].cell);
        }
    }
    finish(&upload);

    table_release(old);
    REED_ARRAY_FREE(&pages->berths);
    pages->berths = berths;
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
    REED_ARRAY_FREE(&pages->berths);
    *pages = (Pages){pages->gpu};
}
