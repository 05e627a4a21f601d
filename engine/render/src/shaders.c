#include "shaders.h"

#include <reed/text.h>

#define INCLUDE "#include \""

enum {
    TILE_SIZE = 8
};

typedef struct Expansion {
    const ReedEmbeddedFile *files;
    ReedText *source;
    REED_ARRAY(const ReedEmbeddedFile *) included;
} Expansion;

static const ReedEmbeddedFile *find_file(const ReedEmbeddedFile *file, ReedString name) {
    while (file && file->name && !reed_string_like(name, file->name)) {
        file++;
    }
    return file && file->name ? file : NULL;
}

static void expand(Expansion *expansion, ReedString name) {
    const ReedEmbeddedFile *file = find_file(expansion->files, name);
    file = file ? file : find_file(shader_files, name);
    REED_ASSERT(file);

    REED_ARRAY_EACH(included, &expansion->included) {
        if (*included == file) {
            return;
        }
    }
    REED_ARRAY_PUSH(&expansion->included, file);

    for (const char *line = file->text; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';

        if (strncmp(line, INCLUDE, strlen(INCLUDE)) == 0) {
            const char *included = line + strlen(INCLUDE);
            expand(expansion, (ReedString){included, strcspn(included, "\"")});
        } else {
            reed_text_append(expansion->source, (ReedString){line, length});
        }
        line += length;
    }
}

void reed_shader_expand(const ReedEmbeddedFile *files, const char *name, ReedText *source) {
    Expansion expansion = {files, source};
    expand(&expansion, reed_string(name));
    REED_ARRAY_FREE(&expansion.included);
}

ReedShader reed_shader_load(ReedGpu *gpu, const ReedEmbeddedFile *files, const char *name) {
    ReedText source = {0};
    reed_shader_expand(files, name, &source);

    ReedShader shader = reed_shader_create(gpu, name, source.text);
    reed_text_free(&source);
    return shader;
}

ReedShader shader_load(ReedGpu *gpu, const char *name) {
    return reed_shader_load(gpu, NULL, name);
}

void dispatch_texels(ReedGpu *gpu, uint32_t width, uint32_t height, uint32_t layer_count) {
    reed_pass_dispatch(gpu, (width + TILE_SIZE - 1) / TILE_SIZE,
                       (height + TILE_SIZE - 1) / TILE_SIZE, layer_count);
}
