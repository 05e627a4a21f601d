// Runs inputs, and gathers seeds.
#include "fuzz.h"

#include <reed/hash.h>
#include <reed/json_reflect.h>

#include <stdio.h>

#define SEED_SIZE_LIMIT REED_KIB(12)
#define LOG_SIZE_LIMIT REED_KIB(64)

enum {
    PATH_LENGTH_LIMIT = 100
};

static ReedPath scratch;
static ReedArena arena;
static ReedHost *host;
static ReedJobs *jobs;
static ReedText log_text;
static const char *seed_folder;
static uint32_t seed_count;
static volatile uint64_t touched;

static void keep_line(void *user, ReedLogLevel level, const char *category, const char *line) {
    (void)user, (void)level, (void)category;
    if (log_text.length < LOG_SIZE_LIMIT && !strstr(line, "no entity has a camera")) {
        reed_text_format(&log_text, "%s\n", line);
    }
}

void fuzz_start(void) {
    reed_log_set_sink(keep_line, NULL);
    host = reed_host_create();
    jobs = reed_jobs_create(1);
    REED_ASSERT(reed_engine_start(host, NULL) && reed_folder_create_temporary(&scratch, NULL));
}

void fuzz_stop(void) {
    reed_jobs_destroy(jobs);
    reed_host_destroy(host);
    reed_file_remove(scratch.text, NULL);
    reed_log_set_sink(NULL, NULL);
    reed_text_free(&log_text);
}

static void empty_folder(void) {
    reed_arena_free(&arena);
    REED_ASSERT(reed_file_remove(scratch.text, NULL) && reed_folder_create(scratch.text, NULL));
}

static bool is_plain_path(const char *path) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    ReedPath tidy;
    return strlen(path) < PATH_LENGTH_LIMIT && path[strspn(path, letters)] == '\0' &&
           reed_path_confine(path, &tidy, NULL) && strcmp(tidy.text, path) == 0;
}

/// How far it is to `text`, or else to the end.
static size_t find(ReedString bytes, const char *text) {
    const char *end = bytes.text + bytes.length;
    for (const char *at = bytes.text; (at = memchr(at, *text, (size_t)(end - at))); at++) {
        if ((size_t)(end - at) >= strlen(text) && memcmp(at, text, strlen(text)) == 0) {
            return (size_t)(at - bytes.text);
        }
    }
    return bytes.length;
}

FuzzInput fuzz_split(ReedString bytes, ReedArena *storage) {
    FuzzInput input = {0};
    for (size_t start = strlen(FUZZ_MARK) - 1, length;
         start < bytes.length && input.count < FUZZ_FILE_LIMIT;
         start += length + strlen(FUZZ_MARK)) {
        const char *text = bytes.text + start;
        length = find((ReedString){text, bytes.length - start}, FUZZ_MARK);

        const char *line_end = memchr(text, '\n', length);
        size_t name_length = line_end ? (size_t)(line_end - text) : 0;
        const char *path = reed_arena_string(storage, (ReedString){text, name_length});
        if (line_end && is_plain_path(path)) {
            input.files[input.count++] = (FuzzFile){path, {line_end + 1, length - name_length - 1}};
        }
    }
    return input;
}

void fuzz_join(const FuzzInput *input, ReedText *bytes) {
    for (uint32_t i = 0; i < input->count; i++) {
        reed_text_format(bytes, "%s%s\n", &FUZZ_MARK[i == 0], input->files[i].path);
        reed_text_append(bytes, input->files[i].bytes);
    }
}

bool fuzz_run(const FuzzTarget *target, ReedString bytes) {
    log_text.length = 0;
    FuzzInput input = fuzz_split(bytes, &arena);
    for (FuzzFile *file = input.files; file < input.files + input.count; file++) {
        file->bytes.text = reed_arena_copy(&arena, file->bytes.text, file->bytes.length);
        fuzz_write(file->path, file->bytes);
    }

    bool is_good = input.count > 0 && target->run(&input);
    empty_folder();
    return is_good;
}

const char *fuzz_log(void) {
    return reed_text_string(&log_text).text;
}

const char *fuzz_folder(void) {
    return scratch.text;
}

ReedArena *fuzz_arena(void) {
    return &arena;
}

ReedHost *fuzz_host(void) {
    return host;
}

ReedJobs *fuzz_jobs(void) {
    return jobs;
}

void fuzz_need(const char *module) {
    ReedError error;
    if (!reed_host_start(host, module, &error)) {
        fprintf(stderr, "error: %s\n", error.message);
    }
    REED_ASSERT(reed_host_is_running(host, module));
}

void fuzz_need_editor(void) {
    REED_API extern const ReedModule reed_module_assets, reed_module_document, reed_module_gui,
        reed_module_viewport;
    if (!reed_host_is_running(host, "viewport")) {
        reed_host_add(host, &reed_module_assets);
        reed_host_add(host, &reed_module_document);
        reed_host_add(host, &reed_module_gui);
        reed_host_add(host, &reed_module_viewport);
    }
    fuzz_need("viewport");
    fuzz_need("instance_layers");
    fuzz_need("instance_brush");
}

const char *fuzz_path(const char *path) {
    return reed_arena_format(&arena, "%s/%s", scratch.text, path);
}

void fuzz_write(const char *path, ReedString bytes) {
    reed_file_write_cache(fuzz_path(path), bytes, NULL);
}

static ReedString read_whole(const char *path) {
    ReedBytes bytes;
    if (!reed_file_read(path, SIZE_MAX, &bytes, NULL)) {
        fprintf(stderr, "error: cannot read %s\n", path);
    }
    REED_ASSERT(bytes.data);

    ReedString copy = {reed_arena_string(&arena, reed_bytes_string(bytes)), bytes.size};
    reed_free(bytes.data);
    return copy;
}

ReedString fuzz_read(const char *path) {
    return read_whole(fuzz_path(path));
}

ReedString fuzz_source(const char *path) {
    return read_whole(reed_path_join(REED_SOURCE_FOLDER, path).text);
}

void fuzz_write_seeds(const FuzzTarget *target, const char *folder) {
    seed_folder = folder;
    seed_count = 0;
    target->seed();
    empty_folder();
}

void fuzz_seed(const FuzzInput *input) {
    ReedText bytes = {0};
    fuzz_join(input, &bytes);
    const char *path = reed_arena_format(&arena, "%s/%03u-%s", seed_folder, seed_count++,
                                         reed_path_name(input->files[0].path));
    REED_ASSERT(reed_file_write_cache(path, reed_text_string(&bytes), NULL));
    reed_text_free(&bytes);
}

void fuzz_add(FuzzInput *input, const char *path, ReedString bytes) {
    REED_ASSERT(input->count < FUZZ_FILE_LIMIT);
    input->files[input->count++] = (FuzzFile){reed_arena_string(&arena, reed_string(path)), bytes};
}

FuzzInput fuzz_stored_seed(const char *name) {
    return fuzz_split(fuzz_source(reed_arena_format(&arena, FUZZ_SEEDS "/%s.txt", name)), &arena);
}

void fuzz_seed_text(const char *path, const char *text) {
    fuzz_seed(&(FuzzInput){{{path, reed_string(text)}}, 1});
}

void fuzz_add_files(FuzzInput *input, const char *folder, const char *const *paths) {
    for (; *paths; paths++) {
        fuzz_add(input, *paths, fuzz_source(reed_path_join(folder, *paths).text));
    }
}

void fuzz_seed_files(const char *folder, const char *const *paths) {
    FuzzInput input = {0};
    fuzz_add_files(&input, folder, paths);
    fuzz_seed(&input);
}

typedef struct Search {
    const char *folder, *suffix;
} Search;

static void seed_if_wanted(void *user, const char *path) {
    const Search *search = user;
    if (reed_path_has_suffix(path, search->suffix)) {
        FuzzFile file = {path, fuzz_source(reed_path_join(search->folder, path).text)};
        if (file.bytes.length <= SEED_SIZE_LIMIT) {
            fuzz_seed(&(FuzzInput){{file}, 1});
        }
    }
}

void fuzz_seed_each(const char *folder, const char *suffix) {
    uint32_t count_before = seed_count;
    reed_folder_walk(reed_path_join(REED_SOURCE_FOLDER, folder).text, seed_if_wanted,
                     &(Search){folder, suffix});
    REED_ASSERT(seed_count > count_before);
}

const char *fuzz_every_field(const ReedType *type) {
    char *value = reed_arena_allocate(&arena, type->size);
    type->layered ? reed_type_initialize_base(type, value) : reed_type_initialize(type, value);

    // Those that a preset would fill are still zero.
    for (const ReedField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (type->layered && field->min > 0 &&
            !memcmp(value + field->offset, &(int){0}, sizeof(int))) {
            reed_field_unset(field, value + field->offset);
        }
    }

    ReedJsonWriter writer = {0};
    reed_json_write_struct(&writer, type, value, NULL, NULL);
    const char *text = reed_arena_format(&arena, "\"%s\": %s", type->name, writer.text.text);
    reed_text_free(&writer.text);
    return text;
}

ReedString fuzz_edit(ReedString bytes, const char *from, const char *to) {
    size_t at = find(bytes, from);
    REED_ASSERT(at < bytes.length);

    ReedText text = {0};
    reed_text_append(&text, (ReedString){bytes.text, at});
    reed_text_add(&text, to);
    at += strlen(from);
    reed_text_append(&text, (ReedString){bytes.text + at, bytes.length - at});
    ReedString edited = {reed_arena_string(&arena, reed_text_string(&text)), text.length};
    reed_text_free(&text);
    return edited;
}

void fuzz_touch(const void *bytes, size_t size) {
    touched = size > 0 ? reed_hash_bytes(bytes, size, 0) : 0;
}

bool fuzz_check(bool is_done, const ReedError *error) {
    if (!is_done) {
        REED_ASSERT(error->message[0] != '\0');
        reed_log_error(REED_LOG_ERROR, "fuzz", error);
    }
    return is_done;
}

bool fuzz_check_problems(ReedProblems *problems) {
    bool is_good = problems->error_count == 0;
    reed_problems_flush(problems, "fuzz");
    reed_problems_free(problems);
    return is_good;
}

ReedProject *fuzz_project(void) {
    ReedProject *project = reed_project_create(scratch.text, reed_host_types(host));
    REED_PROJECT_SETTINGS(project, ReedProjectSettings)->threads = 1;
    return project;
}
