#include "assets.h"
#include "geometry.h"

static bool is_bound(const ReedGlbBinding *binding) {
    const float *weights = binding->weights;
    return weights[0] > 0 || weights[1] > 0 || weights[2] > 0 || weights[3] > 0;
}

/// Vertices that follow no bone get a joint of their own, which stays put. True if there are any.
static bool bind_loose_vertices(Geometry *geometry, uint32_t joint) {
    bool has_any = false;
    REED_ARRAY_EACH(binding, &geometry->bindings) {
        if (!is_bound(binding)) {
            *binding = (ReedGlbBinding){{(uint16_t)joint}, {1}};
            has_any = true;
        }
    }
    return has_any;
}

/// The model has no nodes yet, so a bone's node is its number plus one.
static uint32_t add_skeleton(ReedGlb *glb, const Skeleton *skeleton, bool needs_still_joint) {
    uint32_t count = skeleton->bone_count + needs_still_joint;
    uint32_t *joints = reed_allocate(count * sizeof *joints);
    ReedAffine *inverse_binds = reed_allocate(count * sizeof *inverse_binds);
    const Bone still = {"unbound", NO_BONE, PLACEMENT_IDENTITY, REED_AFFINE_IDENTITY};

    for (uint32_t i = 0; i < count; i++) {
        const Bone *bone = i < skeleton->bone_count ? &skeleton->bones[i] : &still;
        joints[i] = reed_glb_add_node(
            glb, &(ReedGlbNode){bone->name, bone->parent == NO_BONE ? 0 : bone->parent + 1,
                                bone->rest.position, bone->rest.rotation, bone->rest.scale});
        inverse_binds[i] = bone->inverse_bind;
    }

    uint32_t skin = reed_glb_add_skin(glb, joints, inverse_binds, count);
    reed_free(joints);
    reed_free(inverse_binds);
    return skin;
}

static void add_clips(ReedGlb *glb, const Animation *animation) {
    for (uint32_t i = 0; i < animation->clip_count; i++) {
        const Clip *clip = animation->clips[i].clip;
        reed_glb_add_clip(glb, animation->clips[i].name);
        for (uint32_t j = 0; j < clip->track_count; j++) {
            ReedGlbTrack track = clip->tracks[j];
            track.node++;
            reed_glb_add_track(glb, &track);
        }
    }
}

static bool add_mesh(ReedGlb *glb, const Geometry *geometry, uint32_t skin, ReedError *error) {
    if (geometry->indices.count < 3) {
        return reed_error_set(error, NULL, "it has no triangles");
    }

    // glTF's default material is bare metal.
    ReedMaterial plain;
    reed_type_initialize(REED_TYPE(ReedMaterial), &plain);
    plain.base_color = (ReedColor){0.8f, 0.8f, 0.8f, 1};

    ReedGlbSurface surface = {
        .node = reed_glb_add_node(glb, &(ReedGlbNode){"mesh"}),
        .material = reed_glb_add_material(glb, "default", &plain, (ReedGlbSampler){0}),
        .vertex_count = geometry->positions.count,
        .positions = geometry->positions.items,
        .normals = geometry->normals.items,
        .coordinates = geometry->coordinates.items,
        .bindings = skin ? geometry->bindings.items : NULL,
        .tangents = geometry->tangents.items,
        .indices = geometry->indices.items,
        .index_count = geometry->indices.count,
    };
    reed_glb_set_skin(glb, surface.node, skin);
    return reed_glb_add_surface(glb, &surface, error);
}

/// `geometry` or `animation` may be null.
static const char *write_model(Game *game, const char *file, Geometry *geometry,
                               const Animation *animation) {
    const char *path = reed_import_path(game->job, game_asset_folder(game, "models"),
                                        game_stem(game, file), ".glb");
    ReedGlb *glb = reed_glb_create(path);
    uint32_t skin = 0;
    if (animation) {
        const Skeleton *skeleton = animation->skeleton;
        skin = add_skeleton(glb, skeleton,
                            geometry && bind_loose_vertices(geometry, skeleton->bone_count));
        add_clips(glb, animation);
    }

    ReedError error;
    if (geometry && !add_mesh(glb, geometry, skin, &error)) {
        LOSE(game, file, "the mesh is left out: %s", error.message);
        reed_glb_finish(glb, NULL);
        return NULL;
    }

    ReedText bytes = {0};
    reed_glb_finish(glb, &bytes);
    reed_import_write(game->job, path, reed_text_string(&bytes));
    reed_text_free(&bytes);
    return path;
}

static Model convert(Game *game, const char *path, const Animation *animation) {
    if (!path) {
        return (Model){write_model(game, animation->skeleton->file, NULL, animation), true};
    }

    Geometry geometry = {0};
    bool is_read = false;
    if (reed_path_has_suffix(path, ".obj")) {
        is_read = obj_read(game, path, &geometry);
    } else if (reed_path_has_suffix(path, ".json")) {
        is_read = json_mesh_read(game, path, &geometry);
    } else {
        LOSE(game, game_show(game, path), "the mesh is left out, since it is neither OBJ nor JSON");
    }

    animation = geometry.bindings.count > 0 ? animation : NULL;
    const char *made =
        is_read ? write_model(game, game_show(game, path), &geometry, animation) : NULL;
    geometry_free(&geometry);
    return (Model){made, made && animation};
}

static Memo *use_of(Game *game, const char *path) {
    return game_memo(game, FORMAT(game, "mesh %s", path));
}

bool model_is_imported(Game *game, const char *path) {
    return use_of(game, path)->is_done;
}

Model model_import(Game *game, const char *path, const Animation *animation) {
    const char *source = path ? path : "";
    animation = reed_path_has_suffix(source, ".obj") ? NULL : animation;
    Memo *memo =
        game_memo(game, FORMAT(game, "model %s\n%s", source, animation ? animation->key : ""));
    if (!memo->is_done) {
        Model model = path || animation ? convert(game, path, animation) : (Model){0};
        *memo = (Memo){true, reed_arena_copy(game->job->arena, &model, sizeof model)};
        use_of(game, source)->is_done = true;
    }
    return *(const Model *)memo->result;
}
