// Leaves out the fields of the engine's types that have no effect, and offers the project's names.
#include "state.h"

#include <reed/audio.h>
#include <reed/camera.h>
#include <reed/material.h>
#include <reed/particle_emitter.h>
#include <reed/physics.h>
#include <reed/render_settings.h>
#include <reed/visuals.h>

bool is_among(const char *field, const char *words) {
    for (const char *word = words; *word; word += strspn(word, " ")) {
        ReedString candidate = {word, strcspn(word, " ")};
        if (reed_string_equal(candidate, reed_string(field))) {
            return true;
        }
        word += candidate.length;
    }
    return false;
}

static bool light_shows(const void *value, const char *field) {
    ReedLightType type = ((const ReedLight *)value)->type;
    return is_among(field, "inner_angle outer_angle") ? type == REED_LIGHT_SPOT
           : is_among(field, "angular_size")          ? type == REED_LIGHT_DIRECTIONAL
           : is_among(field, "range radius")          ? type != REED_LIGHT_DIRECTIONAL
                                                      : true;
}

static bool camera_shows(const void *value, const char *field) {
    bool has_perspective = ((const ReedCamera *)value)->projection == REED_PROJECTION_PERSPECTIVE;
    return !is_among(field, has_perspective ? "size" : "fov");
}

static bool rig_shows(const void *value, const char *field) {
    static const char *const unused[] = {
        [REED_RIG_FREE] = "target height distance layers recovery",
        [REED_RIG_FIRST_PERSON] = "distance layers recovery speed",
        [REED_RIG_THIRD_PERSON] = "speed",
    };
    return !is_among(field, unused[((const ReedCameraRig *)value)->mode]);
}

static bool collider_shows(const void *value, const char *field) {
    static const char *const used[] = {
        [REED_SHAPE_BOX] = "size",
        [REED_SHAPE_SPHERE] = "radius",
        [REED_SHAPE_CAPSULE] = "radius height",
        [REED_SHAPE_CYLINDER] = "radius height",
        [REED_SHAPE_CONVEX] = "model",
        [REED_SHAPE_MESH] = "model",
    };
    return !is_among(field, "size radius height model") ||
           is_among(field, used[((const ReedCollider *)value)->shape]);
}

static bool particles_show(const void *value, const char *field) {
    static const char *const used[] = {
        [REED_EMITTER_POINT] = "",
        [REED_EMITTER_CONE] = "angle radius",
        [REED_EMITTER_BOX] = "angle box_size",
        [REED_EMITTER_SPHERE] = "radius",
        [REED_EMITTER_MESH] = "angle model",
    };
    const ReedParticleEmitter *emitter = value;
    return is_among(field, "angle radius box_size model") ? is_among(field, used[emitter->shape])
           : is_among(field, "bounce friction")           ? emitter->collides
                                                          : true;
}

static bool sound_shows(const void *value, const char *field) {
    const ReedAudioEmitter *emitter = value;
    return is_among(field, "falloff min_distance max_distance doppler") ? emitter->spatial
           : is_among(field, "loop_start")                              ? emitter->loop
                                                                        : true;
}

static bool render_shows(const void *value, const char *field) {
    const ReedRenderSettings *settings = value;
    return is_among(field, "sharpening") ? settings->antialiasing == REED_ANTIALIASING_TEMPORAL
           : is_among(field, "least_exposure most_exposure adaptation_speed")
               ? settings->auto_exposure
           : is_among(field, "bloom_intensity bloom_threshold bloom_spread") ? settings->bloom
           : is_among(field, "color_table_strength") ? settings->color_table.id != 0
                                                     : true;
}

static bool material_shows(const void *value, const char *field) {
    const ReedMaterial *material = value;
    ReedColor sheen = material->sheen;
    const struct {
        const char *fields;
        bool matter;
    } conditions[] = {
        {"alpha_cutoff", material->alpha_mode == REED_ALPHA_CUTOUT},
        {"normal_strength", material->normal_map.id != 0},
        {"occlusion_strength", material->occlusion_map.id != 0},
        {"shader_only", material->shader.id != 0 || material->shader_only},
        {"parameters textures", material->shader.id != 0},
        {"anisotropy_angle anisotropy_map", material->anisotropy > 0},
        {"clear_coat_map clear_coat_roughness clear_coat_roughness_map clear_coat_normal_map",
         material->clear_coat > 0},
        {"clear_coat_normal_strength", material->clear_coat_normal_map.id != 0},
        {"sheen_map sheen_roughness sheen_roughness_map", sheen.r + sheen.g + sheen.b > 0},
        {"transmission_map thickness", material->transmission > 0},
        {"thickness_map attenuation_color attenuation_distance", material->thickness > 0},
    };

    bool shows =
        !material->shader_only || material->shader.id == 0 ||
        is_among(field, "shader shader_only parameters textures alpha_mode alpha_cutoff two_sided");
    for (size_t i = 0; i < REED_COUNT(conditions); i++) {
        shows &= conditions[i].matter || !is_among(field, conditions[i].fields);
    }
    return shows;
}

/// A map multiplies its factors, so at their defaults a new one would seem to do little or nothing.
static void follow_material(ReedSheet *sheet, const void *earlier, void *value) {
    const ReedMaterial *before = earlier;
    ReedMaterial *material = value;
    ReedMaterial usual;
    reed_type_initialize(REED_TYPE(ReedMaterial), &usual);

    ReedColor *glow = &material->emissive;
    if (before->emissive_map.id == 0 && material->emissive_map.id != 0 &&
        glow->r + glow->g + glow->b == 0) {
        *glow = (ReedColor){1, 1, 1, 1};
        reed_sheet_touch(sheet, glow, sizeof *glow, REED_EDIT_AT_ONCE);
    }
    if (before->metallic_roughness_map.id == 0 && material->metallic_roughness_map.id != 0 &&
        material->metallic == usual.metallic && material->roughness == usual.roughness) {
        material->metallic = material->roughness = 1;
        reed_sheet_touch(sheet, &material->metallic, sizeof(float), REED_EDIT_AT_ONCE);
        reed_sheet_touch(sheet, &material->roughness, sizeof(float), REED_EDIT_AT_ONCE);
    }

    // What a shader was given goes with it.
    if (before->shader.id != 0 && material->shader.id == 0) {
        material->shader_only = false;
        material->parameters = material->textures = (ReedList){0};
        reed_sheet_touch(sheet, &material->shader_only, sizeof(bool), REED_EDIT_AT_ONCE);
        reed_sheet_touch(sheet, &material->parameters, sizeof(ReedList), REED_EDIT_AT_ONCE);
        reed_sheet_touch(sheet, &material->textures, sizeof(ReedList), REED_EDIT_AT_ONCE);
    }
}

static const ReedProject *project_of(const ReedSheet *sheet) {
    return reed_editor_project(reed_sheet_workspace(sheet)->editor);
}

static void complete_render(ReedSheet *sheet, void *value) {
    ReedRenderSettings layers = *REED_PROJECT_SETTINGS(project_of(sheet), ReedRenderSettings);
    reed_type_lay_over(REED_TYPE(ReedRenderSettings), &layers, value);
    *(ReedRenderSettings *)value = reed_render_settings_complete(&layers);
}

static void offer_layers(ReedSheet *sheet, const void *value, ReedNameArray *names) {
    (void)value;
    uint32_t count;
    const ReedName *layers =
        reed_list_items(REED_PROJECT_SETTINGS(project_of(sheet), ReedPhysicsSettings)->layers,
                        sizeof(ReedName), &count);
    reed_name_array_include(names, reed_name("default"));
    for (uint32_t i = 0; i < count; i++) {
        reed_name_array_include(names, layers[i]);
    }
}

static void offer_buses(ReedSheet *sheet, const void *value, ReedNameArray *names) {
    (void)value;
    static const char *const usual[] = {"master", "music", "effects"};
    for (size_t i = 0; i < REED_COUNT(usual); i++) {
        reed_name_array_include(names, reed_name(usual[i]));
    }

    uint32_t count;
    const ReedAudioBus *buses = reed_list_items(
        REED_PROJECT_SETTINGS(project_of(sheet), ReedAudioSettings)->buses, sizeof *buses, &count);
    for (uint32_t i = 0; i < count; i++) {
        reed_name_array_include(names, buses[i].name);
    }
}

static void offer_model_materials(ReedSheet *sheet, const void *mesh, ReedNameArray *names) {
    ReedWorld *world;
    reed_sheet_entity(sheet, &world);
    ReedName path = ((const ReedMesh *)mesh)->model;
    if (path.id == 0) {
        return;
    }

    ReedAssets *assets = reed_world_object(world, "ReedAssets");
    ReedAsset asset = reed_asset_load(assets, REED_ASSET_MODEL, path);
    reed_asset_wait(assets, asset);
    const ReedModelData *model = reed_asset_model(assets, asset);
    for (uint32_t i = 0; model && i < model->source_material_count; i++) {
        if (model->strings[model->materials[i].name] != '\0') {
            reed_name_array_include(names, reed_name(model->strings + model->materials[i].name));
        }
    }
    reed_asset_release(assets, asset);
}

static const ReedOffer layer_offers[] = {{"layer", offer_layers}, {"layers", offer_layers}, {NULL}};
static const ReedOffer matrix_offers[] = {
    {"ignore.layer", offer_layers}, {"others", offer_layers}, {NULL}};
static const ReedOffer bus_offers[] = {{"bus", offer_buses}, {"parent", offer_buses}, {NULL}};
static const ReedOffer mesh_offers[] = {{"materials.name", offer_model_materials}, {NULL}};

const ReedInspector engine_inspectors[] = {
    {"ReedLight", .shows = light_shows},
    {"ReedCamera", .shows = camera_shows},
    {"ReedCameraRig", .shows = rig_shows, .offers = layer_offers},
    {"ReedCollider", .shows = collider_shows, .offers = layer_offers},
    {"ReedCharacter", .offers = layer_offers},
    {"ReedPhysicsSettings", .offers = matrix_offers},
    {"ReedParticleEmitter", .shows = particles_show},
    {"ReedAudioEmitter", .shows = sound_shows, .offers = bus_offers},
    {"ReedAudioSettings", .offers = bus_offers},
    {"ReedMesh", .offers = mesh_offers},
    {"ReedMaterial", .shows = material_shows, .follow = follow_material},
    {"ReedRenderSettings", .shows = render_shows, .complete = complete_render},
    {NULL},
};
