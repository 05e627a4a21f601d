#include <reed/array.h>
#include <reed/pack_writer.h>
#include <reed/text.h>

#include <zstd.h>

#include <stdlib.h>

/// So many blocks are compressed side by side.
#define BATCH_SIZE 64

typedef struct Block {
    size_t size, stored_size;
    char bytes[REED_PACK_BLOCK_SIZE];
    char stored[ZSTD_COMPRESSBOUND(REED_PACK_BLOCK_SIZE)];
} Block;

typedef struct File {
    char *path;
    ReedPackEntry entry;
} File;

struct ReedPackWriter {
    ReedFileDraft *draft;
    ReedJobs *jobs;
    int level;
    uint64_t offset; ///< Where the next stored block goes.
    REED_ARRAY(File) files;
    ReedIndexArray stored_sizes;
    uint32_t batch_count;
    Block batch[BATCH_SIZE];
};

ReedPackWriter *reed_pack_writer_open(const char *path, int level, ReedJobs *jobs,
                                      ReedError *error) {
    ReedFileDraft *draft = reed_file_draft_open(path, error);
    if (!draft) {
        return NULL;
    }

    ReedPackWriter *writer = REED_NEW(ReedPackWriter);
    writer->draft = draft;
    writer->jobs = jobs;
    writer->level = level;
    writer->offset = sizeof(ReedPackHeader);
    return writer;
}

static void compress_blocks(void *user, uint32_t begin, uint32_t end) {
    ReedPackWriter *writer = user;
    ZSTD_CCtx *context = ZSTD_createCCtx();
    REED_ASSERT(context);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, writer->level);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);

    for (Block *block = &writer->batch[begin]; block < &writer->batch[end]; block++) {
        block->stored_size =
            ZSTD_compress2(context, block->stored, sizeof block->stored, block->bytes, block->size);
        REED_ASSERT(!ZSTD_isError(block->stored_size));
    }
    ZSTD_freeCCtx(context);
}

static void write_batch(ReedPackWriter *writer) {
    reed_jobs_parallel_for(writer->jobs, writer->batch_count, 1, compress_blocks, writer);

    for (Block *block = writer->batch; block < &writer->batch[writer->batch_count]; block++) {
        reed_file_draft_write(writer->draft, writer->offset,
                              (ReedString){block->stored, block->stored_size});
        REED_ARRAY_PUSH(&writer->stored_sizes, (uint32_t)block->stored_size);
        writer->offset += block->stored_size;
        block->size = 0;
    }
    writer->batch_count = 0;
}

void reed_pack_writer_begin(ReedPackWriter *writer, const char *path, uint32_t flags) {
    ReedPackEntry entry = {.flags = flags,
                           .first_block = writer->stored_sizes.count + writer->batch_count};
    REED_ARRAY_PUSH(&writer->files, (File){reed_duplicate(reed_string(path)), entry});
}

void reed_pack_writer_append(ReedPackWriter *writer, ReedString bytes) {
    REED_ASSERT(writer->files.count > 0);
    ReedPackEntry *entry = &writer->files.items[writer->files.count - 1].entry;

    for (size_t done = 0, part; done < bytes.length; done += part) {
        if (entry->size % REED_PACK_BLOCK_SIZE == 0) {
            if (writer->batch_count == BATCH_SIZE) {
                write_batch(writer);
            }
            writer->batch_count++;
        }

        Block *block = &writer->batch[writer->batch_count - 1];
        part = REED_MIN(bytes.length - done, REED_PACK_BLOCK_SIZE - block->size);
        memcpy(block->bytes + block->size, bytes.text + done, part);
        block->size += part;
        entry->size += part;
    }
}

static int compare_files(const void *a, const void *b) {
    return reed_pack_compare_paths(((const File *)a)->path, ((const File *)b)->path);
}

static ReedText build_index(ReedPackWriter *writer, ReedPackHeader *header) {
    if (writer->files.count > 0) {
        qsort(writer->files.items, writer->files.count, sizeof(File), compare_files);
    }

    ReedText index = {0};
    ReedText paths = {0};
    REED_ARRAY_EACH(file, &writer->files) {
        file->entry.path_offset = (uint32_t)paths.length;
        reed_text_append(&index, (ReedString){(const char *)&file->entry, sizeof file->entry});
        reed_text_append(&paths, (ReedString){file->path, strlen(file->path) + 1});
    }
    reed_text_append(&index, (ReedString){(const char *)writer->stored_sizes.items,
                                          writer->stored_sizes.count * sizeof(uint32_t)});
    reed_text_append(&index, reed_text_string(&paths));

    *header = (ReedPackHeader){.version = REED_PACK_VERSION,
                               .entry_count = writer->files.count,
                               .block_count = writer->stored_sizes.count,
                               .paths_size = (uint32_t)paths.length,
                               .index_offset = writer->offset};
    memcpy(header->magic, REED_PACK_MAGIC, sizeof header->magic);
    header->checksum = reed_pack_checksum(header, reed_text_string(&index));
    reed_text_free(&paths);
    return index;
}

static bool check_sizes(const ReedPackWriter *writer, ReedError *error) {
    size_t index_size = writer->stored_sizes.count * sizeof(uint32_t);
    REED_ARRAY_EACH(file, &writer->files) {
        index_size += sizeof file->entry + strlen(file->path) + 1;
        if (!reed_file_check_size(file->path, file->entry.size, REED_PACK_ENTRY_SIZE_LIMIT,
                                  error)) {
            return false;
        }
    }
    return index_size <= REED_PACK_INDEX_SIZE_LIMIT ||
           reed_error_set(error, NULL,
                          "%u files are too many for one pack: the limit of its index is %zu MiB",
                          writer->files.count, REED_PACK_INDEX_SIZE_LIMIT / REED_MIB(1));
}

static void release(ReedPackWriter *writer) {
    REED_ARRAY_EACH(file, &writer->files) {
        reed_free(file->path);
    }
    REED_ARRAY_FREE(&writer->files);
    REED_ARRAY_FREE(&writer->stored_sizes);
    reed_free(writer);
}

bool reed_pack_writer_commit(ReedPackWriter *writer, ReedError *error) {
    write_batch(writer);
    if (!check_sizes(writer, error)) {
        reed_pack_writer_discard(writer);
        return false;
    }

    ReedPackHeader header;
    ReedText index = build_index(writer, &header);
    reed_file_draft_write(writer->draft, writer->offset, reed_text_string(&index));
    reed_file_draft_write(writer->draft, 0, (ReedString){(const char *)&header, sizeof header});
    reed_text_free(&index);

    bool is_written = reed_file_draft_commit(writer->draft, error);
    release(writer);
    return is_written;
}

void reed_pack_writer_discard(ReedPackWriter *writer) {
    reed_file_draft_discard(writer->draft);
    release(writer);
}
