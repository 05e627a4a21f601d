#include "shader_source.h"

#include <reed/unicode.h>

#define INCLUDE "#include"

typedef struct Joining {
    const ReedProject *project;
    ReedShaderData *shader;
    ReedText *joined;
    ReedError *error;
} Joining;

void shader_place(const ReedShaderData *shader, ReedError *error) {
    const ReedShaderFile *file = shader->files;
    while (file + 1 < shader->files + shader->file_count && file[1].first_line != 0 &&
           file[1].first_line <= error->line) {
        file++;
    }

    error->line = error->line > 0 ? error->line - file->first_line + 1 : 0;
    reed_error_blame(error, reed_name_text(file->path));
}

/// Blames the line that is being joined.
static bool blame_line(const Joining *joining) {
    joining->error->line = joining->shader->line_count + 1;
    joining->error->column = 1;
    shader_place(joining->shader, joining->error);
    return false;
}

/// `line` is what follows the directive. A file is looked for beside `from`, and then in the root.
static bool add_include(const Joining *joining, const char *from, ReedString line) {
    const char *open = memchr(line.text, '"', line.length);
    const char *close =
        open ? memchr(open + 1, '"', (size_t)(line.text + line.length - open - 1)) : NULL;
    if (!close || !joining->project || close - open >= REED_PATH_CAPACITY) {
        reed_error_set(joining->error, NULL, "write " INCLUDE " \"assets/name.wgsl\"");
        return blame_line(joining);
    }

    const char *name = reed_name_text(reed_name_intern((ReedString){open + 1, close - open - 1}));
    ReedPath beside = reed_path_join(reed_path_parent(from).text, name);
    ReedPath found;
    if (!reed_project_resolve(joining->project, beside.text, &found, NULL) &&
        !reed_project_resolve(joining->project, name, &found, joining->error)) {
        reed_error_set(joining->error, NULL, "it includes \"%s\": %s", name,
                       joining->error->message);
        return blame_line(joining);
    }

    ReedShaderData *shader = joining->shader;
    ReedName path = reed_name(reed_project_path_of(joining->project, found.text).text);
    for (uint32_t i = 0; i < shader->file_count; i++) {
        if (reed_string_like(reed_name_string(shader->files[i].path), reed_name_text(path))) {
            return true;
        }
    }
    if (shader->file_count == REED_SHADER_FILE_LIMIT) {
        reed_error_set(joining->error, NULL, "a shader can be made of %d files at most",
                       REED_SHADER_FILE_LIMIT);
        return blame_line(joining);
    }
    shader->files[shader->file_count++].path = path;
    return true;
}

static bool add_lines(const Joining *joining, const char *path, ReedString text) {
    for (; text.length > 0; joining->shader->line_count++) {
        ReedString line = reed_string_take_line(&text);
        bool includes = reed_string_starts_with(line, INCLUDE);
        if (includes && !add_include(joining, path, line)) {
            return false;
        }
        reed_text_append(joining->joined, (ReedString){line.text, includes ? 0 : line.length});
        reed_text_add(joining->joined, "\n");
    }
    return true;
}

static bool add_file(const Joining *joining, ReedShaderFile *file, ReedString bytes) {
    const char *path = reed_name_text(file->path);
    file->first_line = joining->shader->line_count + 1;

    ReedText storage = {0};
    ReedString text = reed_unicode_decode(bytes, &storage);
    bool is_text = reed_utf8_valid_length(text) == text.length &&
                   (text.length == 0 || !memchr(text.text, 0, text.length));
    bool is_added = is_text
                        ? add_lines(joining, path, text)
                        : reed_error_set(joining->error, path, "it is not text; save it as UTF-8");
    reed_text_free(&storage);
    return is_added;
}

bool shader_join(const ReedProject *project, const char *path, ReedString bytes,
                 ReedShaderData *shader, ReedText *joined, ReedError *error) {
    Joining joining = {project, shader, joined, error};
    shader->files[shader->file_count++].path = reed_name(path);
    bool is_joined = add_file(&joining, shader->files, bytes);

    for (uint32_t i = 1; is_joined && i < shader->file_count; i++) {
        ReedBytes more = {0};
        is_joined = reed_project_read(project, reed_name_text(shader->files[i].path),
                                      SHADER_SIZE_LIMIT, &more, error) &&
                    add_file(&joining, &shader->files[i], reed_bytes_string(more));
        reed_free(more.data);
    }
    return is_joined;
}
