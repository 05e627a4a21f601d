// Opens a pack, and finds paths in its index.
#include "pack.h"

#include <reed/hash.h>
#include <reed/memory.h>

#include <zstd.h>

uint64_t reed_pack_checksum(const ReedPackHeader *header, ReedString index) {
    uint64_t seed = reed_hash_bytes(header, offsetof(ReedPackHeader, checksum), 0);
    return reed_hash_bytes(index.text, index.length, seed);
}

static int rank_of(char letter) {
    return letter == '\0' ? 0 : letter == '/' ? 1 : (uint8_t)letter + 1;
}

int reed_pack_compare_paths(const char *a, const char *b) {
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return rank_of(*a) - rank_of(*b);
}

static const char *path_at(const ReedPack *pack, uint32_t index) {
    return pack->paths + pack->entries[index].path_offset;
}

static bool fail_as_damaged(const ReedPack *pack, const char *cause, ReedError *error) {
    return reed_error_set(error, pack->path.text, "the pack is damaged: %s; install the game again",
                          cause);
}

static bool read_header(ReedPack *pack, ReedError *error) {
    ReedPackHeader *header = &pack->header;
    if (reed_file_reader_read(pack->file, 0, header, sizeof *header) != sizeof *header ||
        memcmp(header->magic, REED_PACK_MAGIC, sizeof header->magic) != 0) {
        return fail_as_damaged(pack, "it does not start as a pack does", error);
    }
    return header->version == REED_PACK_VERSION ||
           reed_error_set(error, pack->path.text, "the pack has format %u, and this Reed reads %d",
                          header->version, REED_PACK_VERSION);
}

static bool read_index(ReedPack *pack, ReedError *error) {
    const ReedPackHeader *header = &pack->header;
    uint64_t file_size = reed_file_reader_size(pack->file);
    uint64_t size = header->entry_count * sizeof(ReedPackEntry) +
                    header->block_count * sizeof(uint32_t) + header->paths_size;
    if (size > file_size || header->index_offset != file_size - size) {
        return fail_as_damaged(pack, "it is not as long as it says", error);
    }
    if (size > REED_PACK_INDEX_SIZE_LIMIT) {
        return reed_error_set(error, pack->path.text,
                              "its index is too large; the limit is %zu MiB",
                              REED_PACK_INDEX_SIZE_LIMIT / REED_MIB(1));
    }

    pack->entries = reed_allocate(size + 1);
    ReedString index = {(const char *)pack->entries, size};
    pack->paths = index.text + size - header->paths_size;
    return (reed_file_reader_read(pack->file, header->index_offset, pack->entries, size) == size &&
            reed_pack_checksum(header, index) == header->checksum) ||
           fail_as_damaged(pack, "its index does not match its checksum", error);
}

/// False unless the blocks fill the space between the header and the index.
static bool place_blocks(ReedPack *pack) {
    const uint32_t *sizes = (const uint32_t *)(pack->entries + pack->header.entry_count);
    uint32_t count = pack->header.block_count;
    pack->block_offsets = REED_NEW_ARRAY(uint64_t, count + 1);
    pack->block_offsets[0] = sizeof(ReedPackHeader);

    for (uint32_t i = 0; i < count; i++) {
        if (sizes[i] == 0 || sizes[i] > ZSTD_COMPRESSBOUND(REED_PACK_BLOCK_SIZE)) {
            return false;
        }
        pack->block_offsets[i + 1] = pack->block_offsets[i] + sizes[i];
    }
    return pack->block_offsets[count] == pack->header.index_offset;
}

static bool is_sound_entry(const ReedPack *pack, uint32_t index) {
    const ReedPackEntry *entry = &pack->entries[index];
    if (entry->size > REED_PACK_ENTRY_SIZE_LIMIT || entry->path_offset >= pack->header.paths_size) {
        return false;
    }

    ReedPath tidy;
    const char *path = path_at(pack, index);
    uint64_t block_count = reed_align(entry->size, REED_PACK_BLOCK_SIZE) / REED_PACK_BLOCK_SIZE;
    return entry->first_block + block_count <= pack->header.block_count &&
           reed_path_confine(path, &tidy, NULL) && strcmp(tidy.text, path) == 0 &&
           (index == 0 || reed_pack_compare_paths(path_at(pack, index - 1), path) < 0);
}

/// Anyone can compute a checksum, so nothing in the index is taken on trust.
static bool check_index(ReedPack *pack, ReedError *error) {
    bool is_sound = place_blocks(pack);
    for (uint32_t i = 0; i < pack->header.entry_count && is_sound; i++) {
        is_sound = is_sound_entry(pack, i);
    }
    return is_sound || fail_as_damaged(pack, "its index makes no sense", error);
}

ReedPack *reed_pack_open(const char *path, ReedError *error) {
    ReedFileReader *file = reed_file_reader_open(path, error);
    if (!file) {
        return NULL;
    }

    ReedPack *pack = REED_NEW(ReedPack);
    pack->users = 1;
    pack->path = reed_path_absolute(path);
    pack->file = file;
    if (!read_header(pack, error) || !read_index(pack, error) || !check_index(pack, error)) {
        reed_pack_close(pack);
        return NULL;
    }
    return pack;
}

ReedPack *reed_pack_share(ReedPack *pack) {
    pack->users++;
    return pack;
}

void reed_pack_close(ReedPack *pack) {
    if (--pack->users == 0) {
        reed_file_reader_close(pack->file);
        reed_free(pack->entries);
        reed_free(pack->block_offsets);
        reed_free(pack);
    }
}

const char *reed_pack_path(const ReedPack *pack) {
    return pack->path.text;
}

/// The first entry that is not before `path`: that file, or else the first in that folder.
static uint32_t seek(const ReedPack *pack, const char *path) {
    uint32_t low = 0;
    for (uint32_t high = strcmp(path, ".") == 0 ? 0 : pack->header.entry_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (reed_pack_compare_paths(path_at(pack, middle), path) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// What follows `folder` in an entry's path. Null when it is elsewhere, or there is no such entry.
static const char *rest_at(const ReedPack *pack, uint32_t index, const char *folder) {
    if (index >= pack->header.entry_count) {
        return NULL;
    }
    const char *path = path_at(pack, index);
    return strcmp(folder, ".") == 0 ? path : reed_path_inside(folder, path);
}

const ReedPackEntry *pack_find(const ReedPack *pack, const char *path) {
    uint32_t index = seek(pack, path);
    const char *rest = rest_at(pack, index, path);
    return rest && *rest == '\0' ? &pack->entries[index] : NULL;
}

ReedFileKind reed_pack_kind(const ReedPack *pack, const char *path) {
    const char *rest = rest_at(pack, seek(pack, path), path);
    return !rest ? REED_FILE_MISSING : *rest == '\0' ? REED_FILE_REGULAR : REED_FILE_FOLDER;
}

void reed_pack_walk(const ReedPack *pack, const char *folder, ReedFileVisitor *visit, void *user) {
    const char *rest;
    for (uint32_t i = seek(pack, folder); (rest = rest_at(pack, i, folder)); i++) {
        if (*rest != '\0' && !(pack->entries[i].flags & REED_PACK_UNLISTED)) {
            visit(user, rest);
        }
    }
}

static bool has_path(const void *pack, const char *path) {
    return *path != '\0' &&
           reed_pack_kind(pack, reed_path_normalize(path).text) != REED_FILE_MISSING;
}

static void list_folder(const void *pack, const char *folder, ReedFileVisitor *visit, void *user) {
    char name[REED_PATH_CAPACITY] = "";
    const char *rest;
    for (uint32_t i = seek(pack, folder); (rest = rest_at(pack, i, folder)); i++) {
        ReedString first_part = {rest, strcspn(rest, "/")};
        if (!reed_string_equal(first_part, reed_string(name))) {
            memcpy(name, first_part.text, first_part.length);
            name[first_part.length] = '\0';
            visit(user, name);
        }
    }
}

bool reed_pack_resolve(const ReedPack *pack, const char *folder, const char *path, ReedPath *found,
                       ReedError *error) {
    ReedFileTree tree = {pack, has_path, list_folder};
    if (!reed_path_resolve_in(&tree, folder, path, found, error)) {
        return false;
    }

    *found = reed_path_normalize(found->text);
    return true;
}
