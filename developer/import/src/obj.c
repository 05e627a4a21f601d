#include "assimp.h"

#include <reed/unicode.h>

#include <assimp/cimport.h>

/// Everything in an OBJ file is in one space, so one node shows it all.
static bool add_scene(Draft *draft, const struct aiScene *scene) {
    AssimpMeshes meshes = assimp_meshes(draft, scene);
    bool done =
        draft_add_node(draft, "", (ReedNodeData){.parent = REED_NO_NODE}, &REED_AFFINE_IDENTITY);
    for (uint32_t i = 0; done && i < scene->mNumMeshes; i++) {
        done = assimp_add_parts(&meshes, i, (ReedPartData){.offset = REED_AFFINE_IDENTITY},
                                (MeshRig){0});
    }
    return done;
}

/// The next word of a line, or nothing at its end or at a comment.
static ReedString take_word(const char **text) {
    *text += strspn(*text, " \t");
    ReedString word = {*text, strcspn(*text, " \t\r\n#")};
    *text += word.length;
    return word;
}

static uint64_t count_corners(char statement, const char **text) {
    uint64_t count = 0;
    while (take_word(text).length > 0) {
        count++;
    }
    return statement == 'p'   ? count
           : count < 3        ? 2 * (count / 2)
           : statement == 'l' ? 2 * (count - 1)
                              : 3 * (count - 2);
}

/// assimp takes some hundred bytes for each triangle, so they are counted before it starts. Each
/// change of object, group or material begins a part. A NUL follows the text.
static Totals survey(const char *text) {
    static const char *const dividers[] = {"o", "g", "usemtl"};
    ReedString names[] = {{""}, {""}, {""}};
    Totals totals = {0};
    for (bool is_in_part = false; *text; text += strspn(text, "\r\n")) {
        ReedString keyword = take_word(&text);
        if (keyword.length == 1 && strchr("flp", *keyword.text)) {
            totals.corners += count_corners(*keyword.text, &text);
            totals.parts += !is_in_part;
            is_in_part = true;
        }
        for (size_t i = 0; i < REED_COUNT(dividers); i++) {
            if (reed_string_equal(keyword, reed_string(dividers[i]))) {
                ReedString name = {text, strcspn(text, "\r\n")};
                is_in_part = is_in_part && reed_string_equal(name, names[i]);
                names[i] = name;
            }
        }
        text += strcspn(text, "\r\n");
    }
    return totals;
}

static const struct aiScene *import_respelt(Draft *draft, MemoryFile file) {
    ReedText storage = {0};
    uint32_t bad_line = obj_respell(&file.bytes, &storage);
    const struct aiScene *scene = bad_line == 0 ? assimp_import(draft, file) : NULL;
    reed_text_free(&storage);

    if (bad_line > 0) {
        draft_fail(draft, "a vertex needs three numbers, and may add a weight or a colour");
        if (draft->error) {
            draft->error->line = bad_line;
        }
    }
    return scene;
}

bool obj_read(Draft *draft, ReedString source) {
    // The real name matters: when `mtllib` names no file, assimp tries the model's own name.
    ReedText storage = {0};
    ReedPath path = reed_path_normalize(draft->path);
    MemoryFile file = {reed_path_name(path.text), reed_unicode_decode(source, &storage)};
    const struct aiScene *scene =
        draft_check_totals(draft, survey(file.bytes.text)) ? import_respelt(draft, file) : NULL;
    reed_text_free(&storage);
    if (!scene) {
        return false;
    }

    bool done = add_scene(draft, scene);
    aiReleaseImport(scene);
    return done && (draft->parts.count > 0 ||
                    draft_fail(draft, "it has no faces, lines or points; is it an OBJ model?"));
}
