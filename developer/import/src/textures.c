// Finds, decodes and combines the images of a model's materials.
#include "draft.h"
#include "images.h"

#include <reed/hash.h>
#include <reed/map.h>

typedef struct Image {
    const char *name; ///< Null when there is none.
    ReedString bytes;
    uint64_t hash;
} Image;

/// One texture, which several maps may share.
typedef struct Recipe {
    Image image, channels[4];
    TextureUse use;
    bool may_be_height;
    bool stays_exact; ///< It is magnified without blending, as pixel art is.
    uint64_t key;

    ReedArena arena;
    ReedTextureData cooked;
    ReedError *error;              ///< Set when cooking failed.
    const ReedTextureData *result; ///< Null until it is the model's.
} Recipe;

typedef struct Batch {
    Recipe **recipes;
    ReedJobs *jobs;
} Batch;

static bool find_file(Draft *draft, const ImageSource *source, ReedString *bytes) {
    ReedError error;
    if (draft_read(draft, source->name, bytes, &error)) {
        return true;
    }

    // The FBX SDK unpacks embedded images into a folder named after the model.
    ReedPath model_path = reed_path_normalize(draft->path);
    const char *model = reed_path_name(model_path.text);
    const char *unpacked =
        reed_arena_format(draft->arena, "%.*s.fbm", (int)(strrchr(model, '.') - model), model);
    ReedPath path = reed_path_normalize(source->name);
    ReedPath parent = reed_path_parent(path.text);
    const char *folders[] = {".", reed_path_name(parent.text), "textures", "../textures", unpacked};

    for (size_t i = 0; source->search && i < REED_COUNT(folders); i++) {
        ReedPath nearby = reed_path_join(folders[i], reed_path_name(path.text));
        if (draft_read(draft, nearby.text, bytes, NULL)) {
            return true;
        }
    }
    reed_cook_warn(draft->cook, "the texture \"%s\" is left out: %s", source->name, error.message);
    return false;
}

/// `known` holds the images met so far, so that each is read, hashed and warned about once.
static Image find_image(Draft *draft, ReedMap *known, const ImageSource *source) {
    if (!source->name) {
        return (Image){0};
    }

    uint64_t id = reed_hash_text(source->name, (uintptr_t)source->bytes.text);
    Image *image = reed_map_get_pointer(known, id);
    if (!image) {
        image = REED_ARENA_NEW(draft->arena, Image, 1);
        reed_map_set_pointer(known, id, image);

        ReedString bytes = source->bytes;
        if (bytes.text || find_file(draft, source, &bytes)) {
            *image = (Image){source->name, bytes, reed_hash_bytes(bytes.text, bytes.length, 0) | 1};
        }
    }
    return *image;
}

static TextureUse use_of(const ReedMaterialData *material, ReedMapKind kind) {
    if (kind != REED_MAP_BASE_COLOR) {
        return (TextureUse){reed_material_map_is_color(kind)    ? REED_MAP_BASE_COLOR
                            : reed_material_map_is_normal(kind) ? REED_MAP_NORMAL
                                                                : REED_MAP_OCCLUSION};
    }

    bool cuts = material->alpha_mode == REED_ALPHA_CUTOUT && material->base_color.a > 0;
    return (TextureUse){kind, material->alpha_mode,
                        cuts ? material->alpha_cutoff / material->base_color.a : 0};
}

/// The key is zero when none of its images was found.
static Recipe write_recipe(Draft *draft, ReedMap *known, const MapSource *map) {
    const ReedMaterialData *material = &draft->materials.items[map->material].data;
    Recipe recipe = {.image = find_image(draft, known, &map->image),
                     .use = use_of(material, map->kind),
                     .may_be_height = map->may_be_height,
                     .stays_exact = material->maps[map->kind].nearest != 0};
    uint64_t inputs[] = {
        0, 0, 0, 0, recipe.image.hash, map->may_be_height, recipe.stays_exact, REED_COOK_VERSION};
    bool has_image = recipe.image.name != NULL;

    for (size_t i = 0; i < REED_COUNT(recipe.channels); i++) {
        recipe.channels[i] = find_image(draft, known, &map->channels[i]);
        inputs[i] = recipe.channels[i].hash;
        has_image |= recipe.channels[i].name != NULL;
    }

    uint64_t key = reed_hash_bytes(inputs, sizeof inputs, 0);
    recipe.key = has_image ? reed_hash_bytes(&recipe.use, sizeof recipe.use, key) | 1 : 0;
    return recipe;
}

static bool decode(const Image *image, bool allow_hdr, Picture *picture, ReedError *error) {
    return picture_decode(image->name, image->bytes, picture, error) &&
           (allow_hdr || !picture->is_hdr ||
            reed_error_set(error, image->name, "an HDR image can only be used as plain colour"));
}

static bool compose(const Recipe *recipe, Picture *picture, ReedError *error) {
    bool allow_hdr = recipe->use.kind == REED_MAP_BASE_COLOR && !recipe->channels[3].name;
    bool done = !recipe->image.name || decode(&recipe->image, allow_hdr, picture, error);

    for (int i = 0; done && i < (int)REED_COUNT(recipe->channels); i++) {
        Picture channel = {0};
        if (recipe->channels[i].name &&
            (done = decode(&recipe->channels[i], false, &channel, error))) {
            image_replace_channel(&picture->image, i, &channel.image);
        }
        reed_image_free(&channel.image);
    }

    if (done && recipe->may_be_height && image_is_grey(&picture->image)) {
        image_turn_heights_to_normals(&picture->image);
    }
    return done;
}

static void cook_recipes(void *user, uint32_t begin, uint32_t end) {
    const Batch *batch = user;
    for (uint32_t i = begin; i < end; i++) {
        Recipe *recipe = batch->recipes[i];
        Picture picture = {0};
        ReedError error;
        if (compose(recipe, &picture, &error)) {
            recipe->cooked = texture_with_mips(&picture, recipe->use, &recipe->arena, batch->jobs);
            if (!recipe->stays_exact) {
                recipe->cooked =
                    texture_compressed(&recipe->cooked, recipe->use, &recipe->arena, batch->jobs);
            }
            recipe->cooked.key = recipe->key;
        } else {
            recipe->error = reed_arena_copy(&recipe->arena, &error, sizeof error);
        }
        reed_image_free(&picture.image);
    }
}

/// Cooks as many at a time as there are threads, which bounds the memory in use.
static void cook_in_batches(Draft *draft, Recipe **recipes, uint32_t count) {
    ReedJobs *jobs = reed_cook_jobs(draft->cook);
    for (uint32_t first = 0, size; first < count; first += size) {
        reed_cook_progress(draft->cook, reed_lerp(PROGRESS_TEXTURES, PROGRESS_LEVELS,
                                                  (float)first / (float)count));
        size = REED_MIN(reed_jobs_thread_count(jobs), count - first);
        reed_jobs_parallel_for(jobs, size, 1, cook_recipes, &(Batch){recipes + first, jobs});

        for (uint32_t i = first; i < first + size; i++) {
            Recipe *recipe = recipes[i];
            if (recipe->error) {
                reed_cook_warn(draft->cook, "the texture \"%s\" is left out: %s",
                               recipe->error->file, recipe->error->message);
            } else {
                recipe->result = reed_cook_add_texture(draft->cook, &recipe->cooked);
            }
            reed_arena_free(&recipe->arena);
        }
    }
}

void draft_cook_textures(Draft *draft) {
    Recipe **of_map = REED_ARENA_NEW(draft->arena, Recipe *, draft->maps.count);
    Recipe **uncooked = REED_ARENA_NEW(draft->arena, Recipe *, draft->maps.count);
    uint32_t uncooked_count = 0;
    ReedMap images = {0};
    ReedMap by_key = {0};

    for (uint32_t i = 0; i < draft->maps.count; i++) {
        Recipe recipe = write_recipe(draft, &images, &draft->maps.items[i]);
        of_map[i] = reed_map_get_pointer(&by_key, recipe.key);
        if (!of_map[i] && recipe.key != 0) {
            recipe.result = reed_cook_reuse_texture(draft->cook, recipe.key);
            of_map[i] = reed_arena_copy(draft->arena, &recipe, sizeof recipe);
            reed_map_set_pointer(&by_key, recipe.key, of_map[i]);
            if (!recipe.result) {
                uncooked[uncooked_count++] = of_map[i];
            }
        }
    }
    cook_in_batches(draft, uncooked, uncooked_count);

    for (uint32_t i = 0; i < draft->maps.count; i++) {
        const MapSource *map = &draft->maps.items[i];
        Material *material = &draft->materials.items[map->material];
        if (of_map[i] && of_map[i]->result) {
            material->textures[map->kind] = of_map[i]->result;
            material->data.maps[map->kind].texture = of_map[i]->key;
        }
    }
    reed_map_free(&images);
    reed_map_free(&by_key);
}
