// The exporter's writer reserves 32 MiB for each pack, which under ASan is most of a run's time.
#include "fuzz.h"

#include <stdlib.h>
#include <zstd.h>

static int compare_files(const void *a, const void *b) {
    return reed_pack_compare_paths(((const FuzzFile *)a)->path, ((const FuzzFile *)b)->path);
}

static void append(ReedText *text, const void *bytes, size_t size) {
    reed_text_append(text, (ReedString){bytes, size});
}

void fuzz_pack(FuzzInput input) {
    qsort(input.files, input.count, sizeof(FuzzFile), compare_files);
    ReedPackHeader header = {.version = REED_PACK_VERSION, .entry_count = input.count};
    memcpy(header.magic, REED_PACK_MAGIC, sizeof header.magic);
    ReedText pack = {0}, index = {0}, sizes = {0}, paths = {0};
    append(&pack, &header, sizeof header);

    for (const FuzzFile *file = input.files; file < input.files + input.count; file++) {
        ReedPackEntry entry = {file->bytes.length, 0, header.block_count, (uint32_t)paths.length};
        append(&index, &entry, sizeof entry);
        append(&paths, file->path, strlen(file->path) + 1);
        for (size_t at = 0; at < entry.size; at += REED_PACK_BLOCK_SIZE, header.block_count++) {
            ReedString frame = fuzz_compress((ReedString){
                file->bytes.text + at, REED_MIN(entry.size - at, REED_PACK_BLOCK_SIZE)});
            reed_text_append(&pack, frame);
            append(&sizes, &(uint32_t){(uint32_t)frame.length}, sizeof(uint32_t));
        }
    }

    reed_text_append(&index, reed_text_string(&sizes));
    reed_text_append(&index, reed_text_string(&paths));
    header.paths_size = (uint32_t)paths.length;
    header.index_offset = pack.length;
    header.checksum = reed_pack_checksum(&header, reed_text_string(&index));
    memcpy(pack.text, &header, sizeof header);
    reed_text_append(&pack, reed_text_string(&index));
    fuzz_write(REED_PACK_FILE, reed_text_string(&pack));

    reed_text_free(&pack);
    reed_text_free(&index);
    reed_text_free(&sizes);
    reed_text_free(&paths);
}

ReedString fuzz_compress(ReedString bytes) {
    size_t room = ZSTD_compressBound(bytes.length);
    char *frame = reed_arena_allocate(fuzz_arena(), room);
    return (ReedString){frame, ZSTD_compress(frame, room, bytes.text, bytes.length, 1)};
}
