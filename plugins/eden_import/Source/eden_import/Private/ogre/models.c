#include "materials.h"
#include "rig.h"

#include <reed/hash.h>

/// Gives the surface a plain list of the triangles in a strip or a fan.
static void unfold(const Submesh *submesh, ReedArena *arena, ReedGlbSurface *surface) {
    uint32_t count = submesh->indices ? submesh->index_count : submesh->vertices->count;
    uint32_t *indices = REED_ARENA_NEW(arena, uint32_t, 3 * (size_t)count);
    surface->indices = indices;
    surface->index_count = 0;
    for (uint32_t i = 2; i < count; i++) {
        bool is_fan = submesh->primitive == PRIMITIVE_FAN, is_turned = !is_fan && i % 2 == 1;
        uint32_t corners[] = {is_fan ? 0 : i - 2 + is_turned, i - 1 - is_turned, i};
        for (size_t j = 0; j < REED_COUNT(corners); j++) {
            indices[surface->index_count++] =
                submesh->indices ? submesh->indices[corners[j]] : corners[j];
        }
    }
}

static uint32_t add_material(Conversion *conversion, const char *name, const Material *material,
                             ReedMap *numbers) {
    uint64_t key = reed_hash_text(name, 0);
    if (!reed_map_get(numbers, key)) {
        reed_map_set(
            numbers, key,
            reed_glb_add_material(conversion->glb, name, &material->look, material->sampler));
    }
    if (material->is_additive) {
        reed_import_lose(conversion->game->job, conversion->label,
                         "material \"%s\" blends by alpha, since a mesh cannot add light", name);
    }
    return (uint32_t)reed_map_get(numbers, key);
}

static bool add_submesh(Conversion *conversion, const Submesh *submesh, ReedMap *materials,
                        ReedError *error) {
    Vertices *vertices = submesh->vertices;
    if (submesh->primitive < PRIMITIVE_TRIANGLES || submesh->primitive > PRIMITIVE_FAN) {
        return reed_error_set(error, NULL, "it is of points or lines");
    }
    if (!vertices->positions || (submesh->indices ? submesh->index_count : vertices->count) < 3) {
        return reed_error_set(error, NULL, "it has no triangles");
    }

    REED_ARRAY_EACH(element, &vertices->elements) {
        if (vertices_is_further_set(element)) {
            reed_import_lose(conversion->game->job, conversion->label,
                             "only the first set of texture coordinates, and of colours, is kept");
        }
    }

    const Material *material =
        material_named(conversion->game, submesh->material, conversion->label);
    ReedGlbSurface surface = {
        .node = conversion->node,
        .material = add_material(conversion, submesh->material, material, materials),
        .vertex_count = vertices->count,
        .positions = vertices->positions,
        .normals = vertices->normals,
        .coordinates = vertices->coordinates,
        .colors = material->has_vertex_colors ? vertices->colors : NULL,
        .indices = submesh->indices,
        .index_count = submesh->index_count,
    };
    if (submesh->primitive != PRIMITIVE_TRIANGLES) {
        unfold(submesh, conversion->arena, &surface);
    }
    rig_bind(conversion, vertices, &surface);
    return reed_glb_add_surface(conversion->glb, &surface, error);
}

static bool add_submeshes(Conversion *conversion) {
    ReedMap materials = {0};
    bool has_any = false;
    for (uint32_t i = 0; i < conversion->mesh.submeshes.count; i++) {
        ReedError error;
        if (add_submesh(conversion, &conversion->mesh.submeshes.items[i], &materials, &error)) {
            has_any = true;
        } else {
            reed_import_lose(conversion->game->job, conversion->label, "submesh %u is left out: %s",
                             i, error.message);
        }
    }
    reed_map_free(&materials);
    return has_any;
}

static void write_model(Conversion *conversion, const char *name) {
    Game *game = conversion->game;
    const char *path = reed_import_path(game->job, game_folder(game, "models"), name, ".glb");
    conversion->glb = reed_glb_create(path);
    conversion->node = reed_glb_add_node(conversion->glb, &(ReedGlbNode){name});
    rig_add(conversion);
    if (!add_submeshes(conversion)) {
        reed_import_lose(game->job, conversion->label,
                         "the mesh has nothing to draw; a cube takes its place");
        reed_glb_finish(conversion->glb, NULL);
        return;
    }

    ReedText bytes = {0};
    rig_add_clips(conversion);
    reed_glb_finish(conversion->glb, &bytes);
    reed_import_write(game->job, path, reed_text_string(&bytes));
    reed_text_free(&bytes);
    conversion->model->path = path;
}

/// The result has no path when the file cannot be used.
static Model *convert(Game *game, const char *file) {
    ReedArena arena = {0};
    Conversion conversion = {game, &arena, game_label(game, file),
                             .model = REED_ARENA_NEW(game->arena, Model, 1)};

    ReedError error;
    ReedString bytes = game_read(game, file, &arena);
    if (bytes.text && mesh_read(bytes, &arena, &conversion.mesh, &error)) {
        write_model(&conversion, stem_of(game->arena, file));
    } else if (bytes.text) {
        reed_import_lose(game->job, conversion.label, "%s; a cube takes its place", error.message);
    }

    reed_arena_free(&arena);
    return conversion.model;
}

const Model *model_named(Game *game, const char *name, const char *user) {
    const char *file = game_find(game, "mesh", name, user);
    if (!file) {
        return NULL;
    }

    Model *model = game_recall(game, TOPIC_MODEL, file);
    if (!model) {
        model = convert(game, file);
        game_note(game, TOPIC_MODEL, file, model);
    }
    return model->path ? model : NULL;
}

void models_bring_all(Game *game) {
    uint32_t count = game->files->count;
    for (uint32_t i = 0; i < count; i++) {
        const char *path = game->files->paths[i];
        float fraction = PLAIN_ASSET_SHARE + MODEL_SHARE * (float)i / (float)count;
        if (reed_path_has_suffix(path, ".mesh") &&
            reed_import_progress(game->job, path, fraction)) {
            model_named(game, path, NULL);
        }
    }
}
