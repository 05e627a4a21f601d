// A layer's file: a header, and then Zstandard frames, each with a checksum. They hold the
// settings, the list of cells, and blocks of whole cells, which threads pack and unpack apart.
#include "file.h"
#include "planes.h"
#include "settings.h"

#include <reed/file.h>
#include <reed/jobs.h>

#include <zstd.h>
#include <zstd_errors.h>

#define DAMAGED "the layer is damaged: "
#define CUT_SHORT "the layer is cut short"
#define CURE "; restore it from a backup or from version control"

enum {
    BLOCK_INSTANCES = 65536, ///< A block ends with the cell that brings it to this many.
    LIST_PLANE_COUNT = sizeof(uint64_t) + sizeof(uint32_t),
    THREADED_BLOCK_COUNT = 4,
    BEST_RATIO = ZSTD_BLOCKSIZE_MAX / 4, ///< A block of one repeated byte takes four.
    SHORTEST_MATCH = 7, ///< Shorter ones are mostly chance, and cost more than they save.
};

typedef struct Header {
    char magic[sizeof REED_LAYER_MAGIC - 1];
    uint32_t format, cell_count;
} Header;

typedef struct Block {
    uint32_t first_cell, cell_count, count;
    ReedString frame; ///< When reading.
    ReedText packed;  ///< When writing.
} Block;

/// A layer on its way into or out of a file.
typedef struct Passage {
    Entries entries;
    ReedIndexArray counts; ///< Of each cell.
    REED_ARRAY(Block) blocks;
    atomic_bool has_failed;
} Passage;

static void divide(Passage *passage) {
    Block block = {0};
    for (uint32_t i = 0; i < passage->counts.count; i++) {
        block.cell_count++;
        block.count += passage->counts.items[i];
        if (block.count >= BLOCK_INSTANCES || i + 1 == passage->counts.count) {
            REED_ARRAY_PUSH(&passage->blocks, block);
            block = (Block){i + 1};
        }
    }
}

static void run_blocks(Passage *passage, ReedRangeFunction *function) {
    ReedJobs *jobs = passage->blocks.count >= THREADED_BLOCK_COUNT ? reed_jobs_create(0) : NULL;
    reed_jobs_parallel_for(jobs, passage->blocks.count, THREADED_BLOCK_COUNT, function, passage);
    if (jobs) {
        reed_jobs_destroy(jobs);
    }
}

/// Each plane ends a block of Zstandard's, and so gets a code table of its own.
static void write_frame(ReedText *bytes, Planes planes) {
    size_t size = (size_t)planes.plane_count * planes.length;
    ZSTD_CCtx *context = ZSTD_createCCtx();
    REED_ASSERT(context);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, SHORTEST_MATCH);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context, size);

    size_t room = ZSTD_compressBound(planes.length) * planes.plane_count;
    ZSTD_outBuffer out = {reed_reallocate(NULL, room), room, 0};
    for (size_t i = 0; i < planes.plane_count; i++) {
        ZSTD_inBuffer in = {planes.bytes + i * planes.length, planes.length, 0};
        size_t left = ZSTD_compressStream2(context, &out, &in,
                                           i + 1 < planes.plane_count ? ZSTD_e_flush : ZSTD_e_end);
        REED_ASSERT(left == 0);
    }

    reed_text_append(bytes, (ReedString){out.dst, out.pos});
    reed_free(out.dst);
    ZSTD_freeCCtx(context);
}

static void write_blocks(void *user, uint32_t begin, uint32_t end) {
    const Passage *passage = user;
    for (Block *block = passage->blocks.items + begin; block < passage->blocks.items + end;
         block++) {
        const Entry *entries = passage->entries.items + block->first_cell;
        Planes planes = {NULL, PLAIN_PLANE_COUNT, block->count};
        for (uint32_t i = 0; i < block->cell_count; i++) {
            planes.plane_count = entries[i].cell->customs ? CUSTOM_PLANE_COUNT : planes.plane_count;
        }

        planes.bytes = reed_reallocate(NULL, (size_t)planes.plane_count * planes.length);
        for (uint32_t i = 0, first = 0; i < block->cell_count; first += entries[i++].cell->count) {
            planes_put(planes, first, entries[i].cell);
        }
        write_frame(&block->packed, planes);
        reed_free(planes.bytes);
    }
}

static void write_list(ReedText *bytes, const Entries *entries) {
    Planes planes = {reed_allocate((size_t)LIST_PLANE_COUNT * entries->count), LIST_PLANE_COUNT,
                     entries->count};
    for (uint32_t i = 0; i < entries->count; i++) {
        uint64_t gap = entries->items[i].key - (i > 0 ? entries->items[i - 1].key : 0);
        uint8_t row[LIST_PLANE_COUNT];
        memcpy(row, &gap, sizeof gap);
        memcpy(row + sizeof gap, &entries->items[i].cell->count, sizeof(uint32_t));
        for (size_t plane = 0; plane < LIST_PLANE_COUNT; plane++) {
            planes.bytes[plane * planes.length + i] = row[plane];
        }
    }

    write_frame(bytes, planes);
    reed_free(planes.bytes);
}

void reed_layer_write(const ReedLayer *layer, ReedText *bytes) {
    Passage passage = {layer->table->entries};
    Header header = {.format = REED_LAYER_FORMAT, .cell_count = passage.entries.count};
    memcpy(header.magic, REED_LAYER_MAGIC, sizeof header.magic);
    reed_text_append(bytes, (ReedString){(const char *)&header, sizeof header});

    ReedText settings = {0};
    layer_settings_write(&layer->settings, &settings);
    write_frame(bytes, (Planes){(uint8_t *)settings.text, 1, (uint32_t)settings.length});
    reed_text_free(&settings);
    if (passage.entries.count == 0) {
        return;
    }

    write_list(bytes, &passage.entries);
    REED_ARRAY_EACH(entry, &passage.entries) {
        REED_ARRAY_PUSH(&passage.counts, entry->cell->count);
    }
    divide(&passage);
    run_blocks(&passage, write_blocks);
    REED_ARRAY_EACH(block, &passage.blocks) {
        reed_text_append(bytes, reed_text_string(&block->packed));
        reed_text_free(&block->packed);
    }

    REED_ARRAY_FREE(&passage.counts);
    REED_ARRAY_FREE(&passage.blocks);
}

/// Takes a whole frame from the front of `rest`.
static bool take_frame(ReedString *rest, ReedString *frame, ReedError *error) {
    size_t size = ZSTD_findFrameCompressedSize(rest->text, rest->length);
    if (ZSTD_isError(size)) {
        bool is_short = ZSTD_getErrorCode(size) == ZSTD_error_srcSize_wrong;
        return reed_error_set(error, NULL, is_short ? CUT_SHORT : DAMAGED "a part is unreadable");
    }

    *frame = (ReedString){rest->text, size};
    *rest = (ReedString){rest->text + size, rest->length - size};
    return true;
}

/// No bytes when the frame is damaged, or holds more than `limit`.
static ReedBytes unpack_frame(ReedString frame, size_t limit) {
    unsigned long long size = ZSTD_getFrameContentSize(frame.text, frame.length);
    if (size > REED_MIN(limit, frame.length * BEST_RATIO) || size == 0) {
        return (ReedBytes){0};
    }

    ReedBytes bytes = {reed_reallocate(NULL, size), size};
    if (ZSTD_decompress(bytes.data, size, frame.text, frame.length) != size) {
        reed_free(bytes.data);
        return (ReedBytes){0};
    }
    return bytes;
}

static bool read_settings(ReedString *rest, ReedLayerSettings *settings, ReedError *error) {
    ReedString frame;
    if (!take_frame(rest, &frame, error)) {
        return false;
    }

    ReedBytes text = unpack_frame(frame, SETTINGS_SIZE_LIMIT);
    bool is_sound = text.data ? layer_settings_read(reed_bytes_string(text), settings, error)
                              : reed_error_set(error, NULL, DAMAGED "its settings are unreadable");
    reed_free(text.data);
    return is_sound;
}

/// The number whose bytes are in `size` planes from `first` on.
static uint64_t number_in_list(ReedBytes planes, size_t first, size_t size, size_t cell) {
    size_t cell_count = planes.size / LIST_PLANE_COUNT;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number |= (uint64_t)(uint8_t)planes.data[(first + i) * cell_count + cell] << 8 * i;
    }
    return number;
}

static uint32_t count_in_list(ReedBytes planes, size_t cell) {
    return (uint32_t)number_in_list(planes, sizeof(uint64_t), sizeof(uint32_t), cell);
}

static bool refuse_counts(ReedError *error) {
    return reed_error_set(error, NULL, DAMAGED "it claims more than %d instances, or %d in a cell",
                          REED_LAYER_INSTANCE_LIMIT, REED_LAYER_CELL_LIMIT);
}

static bool refuse_list(ReedError *error) {
    return reed_error_set(error, NULL, DAMAGED "its list of cells is unreadable");
}

static bool check_counts(ReedBytes planes, uint32_t cell_count, ReedError *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < cell_count; i++) {
        uint32_t count = count_in_list(planes, i);
        total += count;
        if (count > REED_LAYER_CELL_LIMIT || total > REED_LAYER_INSTANCE_LIMIT) {
            return refuse_counts(error);
        }
    }
    return true;
}

static bool take_list(Passage *passage, ReedBytes planes, uint32_t cell_count, ReedError *error) {
    uint64_t key = 0;
    for (size_t i = 0; i < cell_count; i++) {
        uint64_t gap = number_in_list(planes, 0, sizeof gap, i);
        uint32_t count = count_in_list(planes, i);
        if (key + gap <= key || !key_is_sound(key + gap) || count == 0) {
            return refuse_list(error);
        }

        key += gap;
        REED_ARRAY_PUSH(&passage->entries, (Entry){key});
        REED_ARRAY_PUSH(&passage->counts, count);
    }
    return true;
}

static bool read_list(ReedString *rest, uint32_t cell_count, Passage *passage, ReedError *error) {
    ReedString frame;
    if (cell_count == 0 || !take_frame(rest, &frame, error)) {
        return cell_count == 0;
    }
    if (cell_count > REED_LAYER_INSTANCE_LIMIT) {
        return refuse_counts(error);
    }

    size_t size = (size_t)LIST_PLANE_COUNT * cell_count;
    ReedBytes planes = unpack_frame(frame, size);
    bool is_sound = ((planes.data && planes.size == size) || refuse_list(error)) &&
                    check_counts(planes, cell_count, error) &&
                    take_list(passage, planes, cell_count, error);
    reed_free(planes.data);
    return is_sound;
}

static bool read_block(Passage *passage, const Block *block) {
    ReedBytes bytes = unpack_frame(block->frame, (size_t)CUSTOM_PLANE_COUNT * block->count);
    Planes planes = {(uint8_t *)bytes.data, (uint32_t)(bytes.size / block->count), block->count};
    bool is_sound = bytes.size % block->count == 0 && (planes.plane_count == PLAIN_PLANE_COUNT ||
                                                       planes.plane_count == CUSTOM_PLANE_COUNT);

    uint32_t first = 0;
    for (uint32_t i = block->first_cell; i < block->first_cell + block->cell_count && is_sound;
         i++) {
        Entry *entry = &passage->entries.items[i];
        entry->cell = planes_take(planes, first, entry->key, passage->counts.items[i]);
        first += passage->counts.items[i];
        is_sound = entry->cell != NULL;
    }

    reed_free(bytes.data);
    return is_sound;
}

static void read_blocks(void *user, uint32_t begin, uint32_t end) {
    Passage *passage = user;
    for (uint32_t i = begin; i < end && !passage->has_failed; i++) {
        if (!read_block(passage, &passage->blocks.items[i])) {
            passage->has_failed = true;
        }
    }
}

static bool read_cells(ReedString rest, Passage *passage, ReedError *error) {
    divide(passage);
    REED_ARRAY_EACH(block, &passage->blocks) {
        if (!take_frame(&rest, &block->frame, error)) {
            return false;
        }
    }
    if (rest.length > 0) {
        return reed_error_set(error, NULL, DAMAGED "%zu bytes follow its end", rest.length);
    }

    run_blocks(passage, read_blocks);
    return !passage->has_failed || reed_error_set(error, NULL, DAMAGED "instances are unreadable");
}

static bool read_header(ReedString bytes, const char *path, Header *header, ReedError *error) {
    if (bytes.length > 0 &&
        memcmp(bytes.text, REED_LAYER_MAGIC, REED_MIN(bytes.length, sizeof header->magic)) != 0) {
        return reed_error_set(error, path, "this is not a layer of instances");
    }
    if (bytes.length < sizeof *header) {
        return reed_error_set(error, path, CUT_SHORT CURE);
    }

    memcpy(header, bytes.text, sizeof *header);
    return header->format == REED_LAYER_FORMAT ||
           reed_error_set(error, path,
                          "the layer has format %u, and this Reed reads %d; use a later Reed",
                          header->format, REED_LAYER_FORMAT);
}

ReedLayer *reed_layer_read(ReedString bytes, const char *path, ReedError *error) {
    Header header = {0};
    if (!read_header(bytes, path, &header, error)) {
        return NULL;
    }

    ReedString rest = {bytes.text + sizeof header, bytes.length - sizeof header};
    Passage passage = {0};
    ReedLayerSettings settings;
    ReedError cause;
    ReedLayer *layer = NULL;
    if (read_settings(&rest, &settings, &cause) &&
        read_list(&rest, header.cell_count, &passage, &cause) &&
        read_cells(rest, &passage, &cause)) {
        layer = REED_NEW(ReedLayer);
        layer->table = table_create(passage.entries);
        reed_layer_configure(layer, &settings);
    } else {
        reed_error_set(error, path, "%s" CURE, cause.message);
        REED_ARRAY_EACH(entry, &passage.entries) {
            cell_release(entry->cell);
        }
        REED_ARRAY_FREE(&passage.entries);
    }

    REED_ARRAY_FREE(&passage.counts);
    REED_ARRAY_FREE(&passage.blocks);
    return layer;
}

/// What is left of a damaged file may be all that its owner has.
static bool may_replace(const char *file, ReedError *error) {
    if (reed_file_info(file).kind != REED_FILE_REGULAR) {
        return true;
    }

    ReedBytes bytes;
    if (!reed_file_read(file, LAYER_FILE_SIZE_LIMIT, &bytes, error)) {
        return false;
    }

    ReedError cause;
    ReedLayer *old = reed_layer_read(reed_bytes_string(bytes), file, &cause);
    bool is_sound = old != NULL;
    reed_layer_destroy(old);
    reed_free(bytes.data);
    return is_sound ||
           reed_error_set(error, file, "it was not replaced, because %s", cause.message);
}

bool reed_layer_save(const ReedLayer *layer, const char *file, ReedError *error) {
    if (!may_replace(file, error)) {
        return false;
    }

    ReedText bytes = {0};
    reed_layer_write(layer, &bytes);
    bool saved = reed_file_write(file, reed_text_string(&bytes), error);
    reed_text_free(&bytes);
    return saved;
}
