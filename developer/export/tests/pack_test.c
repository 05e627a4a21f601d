// The pack, written by the exporter's writer and read as a game reads it.
#include "testing.h"

#include <reed/hash.h>
#include <reed/pack_writer.h>
#include <reed/project.h>
#include <reed/text.h>

#define PACK "game.pack"

typedef struct File {
    const char *path;
    ReedString bytes;
    uint32_t flags;
} File;

static void write_pack(const File *files, size_t count) {
    ReedPackWriter *writer = reed_pack_writer_open(PACK, 1, NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        reed_pack_writer_begin(writer, files[i].path, files[i].flags);
        ReedString bytes = files[i].bytes;
        reed_pack_writer_append(writer, (ReedString){bytes.text, bytes.length / 3});
        reed_pack_writer_append(
            writer, (ReedString){bytes.text + bytes.length / 3, bytes.length - bytes.length / 3});
    }
    assert_true(reed_pack_writer_commit(writer, NULL));
}

static ReedProject *open_packed(void) {
    ReedPack *pack = reed_pack_open(PACK, NULL);
    assert_non_null(pack);
    ReedProject *project = reed_project_create_packed(pack, reed_resource_types);
    reed_pack_close(pack);
    return project;
}

/// Four bits of noise in each byte, so that it compresses to about a half.
static ReedString noise(size_t size, uint64_t seed) {
    ReedRandom random = {seed};
    char *bytes = reed_arena_allocate(test_arena(), size + 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (char)('a' + reed_random_below(&random, 16));
    }
    return (ReedString){bytes, size};
}

static void check_pieces(const ReedProject *project, const File *file) {
    ReedProjectStream *stream = reed_project_stream_open(project, file->path, NULL);
    size_t size = file->bytes.length;
    assert_int_equal(reed_project_stream_size(stream), size);

    ReedRandom random = {size};
    char *piece = reed_arena_allocate(test_arena(), 3 * REED_PACK_BLOCK_SIZE);
    for (int i = 0; i < 20; i++) {
        size_t offset = reed_random_below(&random, (uint32_t)size + 1);
        size_t wanted = reed_random_below(&random, i % 2 ? 100 : 3 * REED_PACK_BLOCK_SIZE);
        size_t count = reed_project_stream_read(stream, offset, piece, wanted);
        assert_int_equal(count, REED_MIN(wanted, size - offset));
        assert_true(memcmp(piece, file->bytes.text + offset, count) == 0);
    }
    assert_int_equal(reed_project_stream_read(stream, UINT64_MAX, piece, 1), 0);
    reed_project_stream_close(stream);
}

static void files_come_back_whole_and_in_pieces(void **state) {
    (void)state;
    const size_t block = REED_PACK_BLOCK_SIZE;
    const size_t sizes[] = {1, 0, block - 1, block, block + 1, 70 * block + 5, 0, 2 * block};
    File files[REED_COUNT(sizes)];
    size_t total = 0;
    for (size_t i = 0; i < REED_COUNT(sizes); i++) {
        files[i] = (File){test_format("data/%zu", REED_COUNT(sizes) - i), noise(sizes[i], i)};
        total += sizes[i];
    }
    write_pack(files, REED_COUNT(files));
    assert_true(reed_file_info(PACK).size < total * 6 / 10);

    ReedProject *project = open_packed();
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        ReedBytes bytes;
        assert_true(reed_project_read(project, files[i].path, sizes[i], &bytes, NULL));
        assert_true(reed_string_equal(reed_bytes_string(bytes), files[i].bytes));
        assert_int_equal(bytes.data[bytes.size], '\0');
        reed_free(bytes.data);
        check_pieces(project, &files[i]);
    }
    reed_project_close(project);
}

static void note_path(void *user, const char *path) {
    reed_text_format(user, "%s;", path);
}

/// All that a project says about a path.
static const char *answers(const ReedProject *project, const char *path) {
    ReedText text = {0};
    ReedPath found;
    if (reed_project_resolve(project, path, &found, NULL)) {
        reed_text_format(&text, "%s is of kind %d. ",
                         reed_project_path_of(project, found.text).text,
                         reed_project_kind_of(project, found.text));
    }

    ReedBytes bytes;
    ReedError error;
    bool is_read = reed_project_read(project, path, 40, &bytes, &error);
    reed_text_format(&text, "%s: %s. ", is_read ? path : error.file,
                     is_read ? bytes.data : error.message);
    reed_project_walk(project, path, note_path, &text);

    const char *kept = test_format("%s", text.text);
    reed_text_free(&text);
    reed_free(bytes.data);
    return kept;
}

static void paths_mean_what_they_mean_on_the_disk(void **state) {
    (void)state;
    const char *paths[] = {"a/b.txt",
                           "a.txt",
                           "a b/c",
                           "a-b",
                           "a/B/deep/x.lua",
                           "Twin",
                           "twin",
                           "año/Ñu.png",
                           "mure\u0301",
                           "plugins/Sky/Content/cloud",
                           "zebra.scene.json",
                           "a file with a name that is over the limit"};
    File files[REED_COUNT(paths)];
    for (size_t i = 0; i < REED_COUNT(paths); i++) {
        files[i] = (File){paths[i], reed_string(paths[i])};
        test_write(test_format("disk/%s", paths[i]), paths[i]);
    }
    write_pack(files, REED_COUNT(files));

    ReedProject *projects[] = {reed_project_create("disk", reed_resource_types), open_packed()};
    for (size_t i = 0; i < REED_COUNT(projects); i++) {
        const char *mount = "plugins/Sky/Content";
        reed_project_mount(projects[i], mount,
                           reed_path_join(reed_project_root(projects[i]), mount).text);
    }

    const char *questions[] = {".",
                               "",
                               "a",
                               "A",
                               "a/",
                               "a\\b.TXT",
                               "./a//b/../B.txt",
                               "a/b",
                               "A/b/DEEP",
                               "a.txt/x",
                               "TWIN",
                               "twin",
                               "AÑO/ñU.PNG",
                               "a b",
                               "zebra.scen.json",
                               "x.lua",
                               "missing/x",
                               "..",
                               "../disk/a.txt",
                               "/a.txt",
                               "C:\\a.txt",
                               "plugins",
                               "PLUGINS/sky/content/Cloud",
                               "plugins/Sky/Content",
                               "plugins/Sky/Content/rain",
                               "plugins/Sea/x",
                               paths[REED_COUNT(paths) - 1],
                               noise(4090, 0).text,
                               noise(5000, 0).text};
    for (size_t i = 0; i < REED_COUNT(questions); i++) {
        assert_string_equal(answers(projects[1], questions[i]), answers(projects[0], questions[i]));
    }
    assert_contains(answers(projects[1], "AÑO\\ñU.PNG"), "año/Ñu.png is of kind 1");
    assert_contains(answers(projects[1], "an\u0303o/N\u0303u.png"), "año/Ñu.png is of kind 1");
    assert_contains(answers(projects[1], "mur\u00e9"), "mure\u0301 is of kind 1");
    reed_project_close(projects[0]);
    reed_project_close(projects[1]);
}

static void flags_hide_a_file_from_walks_or_from_reading(void **state) {
    (void)state;
    File files[] = {{"hidden", reed_string("here"), REED_PACK_UNLISTED},
                    {"model.glb", reed_string(""), REED_PACK_COOKED_ONLY}};
    write_pack(files, REED_COUNT(files));

    ReedProject *project = open_packed();
    assert_contains(answers(project, "."), "not a file. model.glb;");
    assert_contains(answers(project, "hidden"), "hidden: here");
    assert_contains(answers(project, "model.glb"), "export.keep_sources");

    ReedPath target;
    assert_false(reed_project_locate(project, "new", &target, NULL));
    reed_project_close(project);
}

static const File samples[] = {
    {"a/one", {"first first first first", 23}}, {"a/two", {"", 0}}, {"b", {"third", 5}}};

static ReedBytes sample_pack(void) {
    write_pack(samples, REED_COUNT(samples));
    ReedString bytes = test_read(PACK);
    return (ReedBytes){reed_arena_string(test_arena(), bytes), bytes.length};
}

/// Opens these bytes and reads every sample. Each failure must name the pack. Gives whether there
/// was one, and notes whether anything that was read is wrong.
static bool is_refused(ReedString bytes, bool *is_wrong) {
    // Replacing a file would make some file systems wait for the disk.
    reed_file_remove(PACK, NULL);
    assert_true(reed_file_write_cache(PACK, bytes, NULL));
    ReedError error;
    ReedPack *pack = reed_pack_open(PACK, &error);
    if (!pack) {
        assert_contains(error.file, PACK);
        return true;
    }

    bool has_failed = false;
    for (size_t i = 0; i < REED_COUNT(samples); i++) {
        ReedPath found;
        ReedBytes read;
        ReedText listing = {0};
        reed_pack_walk(pack, ".", note_path, &listing);
        reed_text_free(&listing);

        if (!reed_pack_resolve(pack, ".", samples[i].path, &found, NULL)) {
            *is_wrong = true;
        } else if (reed_pack_read(pack, found.text, REED_MIB(1), &read, &error)) {
            *is_wrong |= !reed_string_equal(reed_bytes_string(read), samples[i].bytes);
            reed_free(read.data);
        } else {
            *is_wrong |= !strstr(error.message, PACK " is damaged");
            has_failed = true;
        }
    }
    reed_pack_close(pack);
    return has_failed;
}

static void no_flipped_bit_or_lost_end_gives_wrong_bytes(void **state) {
    (void)state;
    ReedBytes pack = sample_pack();
    bool is_wrong = false;
    assert_false(is_refused(reed_bytes_string(pack), &is_wrong));

    // A Zstandard frame has a few bits that mean nothing.
    size_t harmless_count = 0;
    for (size_t bit = 0; bit < 8 * pack.size; bit++) {
        pack.data[bit / 8] = (char)(pack.data[bit / 8] ^ 1 << bit % 8);
        harmless_count += !is_refused(reed_bytes_string(pack), &is_wrong);
        pack.data[bit / 8] = (char)(pack.data[bit / 8] ^ 1 << bit % 8);
    }
    assert_true(harmless_count < 16);

    for (size_t size = 0; size <= pack.size + 1; size++) {
        assert_true(is_refused((ReedString){pack.data, size}, &is_wrong) == (size != pack.size));
    }
    assert_false(is_wrong);
}

static void mend_checksum(ReedBytes pack, uint64_t index_offset) {
    ReedPackHeader *header = (ReedPackHeader *)pack.data;
    header->checksum = reed_pack_checksum(
        header, (ReedString){pack.data + index_offset, pack.size - index_offset});
}

/// The sanitizers watch this one above all.
static void a_forged_index_is_refused_or_stays_in_bounds(void **state) {
    (void)state;
    ReedBytes pack = sample_pack();
    uint64_t index_offset = ((ReedPackHeader *)pack.data)->index_offset;
    const uint32_t values[] = {0, 1, 2, 7, '/', '.' | '.' << 8, 1 << 18, INT32_MAX, UINT32_MAX};

    size_t refused_count = 0;
    size_t count = 0;
    for (size_t offset = 0; offset + sizeof(uint32_t) <= pack.size; offset++) {
        for (size_t i = 0; i < REED_COUNT(values); i++, count++) {
            ReedBytes forged = {reed_arena_copy(test_arena(), pack.data, pack.size), pack.size};
            memcpy(forged.data + offset, &values[i], sizeof values[i]);
            mend_checksum(forged, index_offset);
            refused_count += is_refused(reed_bytes_string(forged), &(bool){false});
        }
    }
    assert_true(refused_count > count / 2);
}

static void paths_that_lead_out_and_later_formats_are_refused(void **state) {
    (void)state;
    ReedError error;
    const char *paths[] = {"../up", "/root", "a//b", "a\\b", "a/../b", "", "b"};
    for (size_t i = 0; i < REED_COUNT(paths); i++) {
        write_pack((File[]){{paths[i], {"x", 1}}, {"b", {"y", 1}}}, 2);
        assert_null(reed_pack_open(PACK, &error));
        assert_contains(error.message, "damaged");
    }

    ReedBytes pack = sample_pack();
    ((ReedPackHeader *)pack.data)->version = 2;
    test_write_bytes(PACK, reed_bytes_string(pack));
    assert_null(reed_pack_open(PACK, &error));
    assert_contains(error.message, "format 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_come_back_whole_and_in_pieces),
        cmocka_unit_test(paths_mean_what_they_mean_on_the_disk),
        cmocka_unit_test(flags_hide_a_file_from_walks_or_from_reading),
        cmocka_unit_test(no_flipped_bit_or_lost_end_gives_wrong_bytes),
        cmocka_unit_test(a_forged_index_is_refused_or_stays_in_bounds),
        cmocka_unit_test(paths_that_lead_out_and_later_formats_are_refused),
    };
    return RUN_TESTS(tests);
}
