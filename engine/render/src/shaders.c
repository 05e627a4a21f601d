#include "shaders.h"

#include <reed/text.h>

#define INCLUDE "#include \""

enum {
    FILE_LIMIT = 64,
    TILE_SIZE = 8
};

typedef struct Expansion {
    ReedText source;
    bool included[FILE_LIMIT];
} Expansion;

static void expand(Expansion *expansion, ReedString name) {
    size_t index = 0;
    while (!reed_string_like(name, shader_files[index].name)) {
        index++;
        REED_ASSERT(shader_files[index].name && index < FILE_LIMIT);
    }
    if (expansion->included[index]) {
        return;
    }
    expansion->included[index] = true;

    for (const char *line = shader_files[index].text; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';

        if (strncmp(line, INCLUDE, strlen(INCLUDE)) == 0) {
            const char *included = line + strlen(INCLUDE);
            expand(expansion, (ReedString){included, strcspn(included, "\"")});
        } else {
            reed_text_append(&expansion->source, (ReedString){line, length});
        }
        line += length;
    }
}

ReedShader shader_load(ReedGpu *gpu, const char *name) {
    Expansion expansion = {0};
    expand(&expansion, reed_string(name));

    ReedShader shader = reed_shader_create(gpu, name, expansion.source.text);
    reed_text_free(&expansion.source);
    return shader;
}

void dispatch_texels(ReedGpu *gpu, uint32_t width, uint32_t height, uint32_t layer_count) {
    reed_pass_dispatch(gpu, (width + TILE_SIZE - 1) / TILE_SIZE,
                       (height + TILE_SIZE - 1) / TILE_SIZE, layer_count);
}
