#include "looks_review.h"

#include <reed/appearance.h>
#include <reed/camera.h>
#include <reed/material.h>
#include <reed/number.h>
#include <reed/screen_effect.h>
#include <reed/visuals.h>

#define SETTINGS_SIZE_LIMIT REED_MIB(16)

/// An entity of the file.
typedef struct Subject {
    const ReedProject *project;
    ReedSceneReview *review;
    uint32_t record;

    ReedAssets *assets;
    REED_ARRAY(ReedAsset) models; ///< Held to the end, so that each is loaded once.
} Subject;

/// Null unless this file gives or overrides it.
static const void *given(const Subject *subject, const ReedType *type) {
    return reed_review_given(subject->review, subject->record, type);
}

static void report(const Subject *subject, const ReedType *type, const char *field,
                   const char *message) {
    reed_review_report(subject->review, subject->record, type, &(ReedJsonStep){NULL, field},
                       message);
}

/// Null when there is none. What is wrong with the file is reported when it is loaded for itself.
static void *load(const Subject *subject, const ReedAssetType *type, ReedName path) {
    ReedProblems problems = {0};
    void *data =
        path.id != 0 ? type->load(subject->project, reed_name_text(path), &problems) : NULL;
    reed_problems_free(&problems);
    return data;
}

static void review_name(const Subject *subject, const ReedType *type, const ReedShaderData *shader,
                        ReedName name, const ReedShaderValue *value) {
    ReedError error;
    if (!reed_shader_accepts(shader, name, value, &error)) {
        ReedJsonStep step = {&(ReedJsonStep){NULL, value ? "parameters" : "textures"},
                             reed_name_text(name)};
        reed_review_report(subject->review, subject->record, type, &step, error.message);
    }
}

static void review_parameters(const Subject *subject, const ReedType *type,
                              const ReedShaderData *shader, ReedList parameters) {
    uint32_t count;
    const ReedShaderArgument *arguments = reed_list_items(parameters, sizeof *arguments, &count);
    for (uint32_t i = 0; i < count; i++) {
        review_name(subject, type, shader, arguments[i].name, &arguments[i].value);
    }
}

static void review_effect(const Subject *subject) {
    const ReedType *type = REED_TYPE(ReedScreenEffect);
    const ReedScreenEffect *effect = given(subject, type);
    ReedShaderData *shader = effect ? load(subject, &reed_shader_asset_type, effect->shader) : NULL;
    if (shader && !(shader->traits & REED_SHADER_EFFECT)) {
        report(subject, type, "shader", "a screen effect needs `fn effect(pixel: Pixel) -> vec3f`");
    } else if (shader) {
        review_parameters(subject, type, shader, effect->parameters);

        uint32_t count;
        const ReedShaderImage *images = reed_list_items(effect->textures, sizeof *images, &count);
        for (uint32_t i = 0; i < count; i++) {
            review_name(subject, type, shader, images[i].name, NULL);
        }
    }
    reed_shader_asset_type.free(shader);
}

/// Only where the mesh has one material. The rest is warned of in play.
static void review_appearance(const Subject *subject) {
    const ReedType *type = REED_TYPE(ReedAppearance);
    const ReedAppearance *appearance = given(subject, type);
    const ReedMesh *mesh =
        reed_review_component(subject->review, subject->record, REED_TYPE(ReedMesh));
    if (!appearance || appearance->parameters.id == 0 || !mesh || mesh->materials.id != 0) {
        return;
    }

    ReedMaterial *material = load(subject, &reed_material_asset_type, mesh->material);
    ReedShaderData *shader =
        material ? load(subject, &reed_shader_asset_type, material->shader) : NULL;
    if (shader) {
        review_parameters(subject, type, shader, appearance->parameters);
    }
    reed_shader_asset_type.free(shader);
    reed_material_asset_type.free(material);
}

static void review_camera(const Subject *subject) {
    const ReedType *type = REED_TYPE(ReedCamera);
    const ReedCamera *camera = given(subject, type);
    if (camera && camera->far <= camera->near) {
        report(subject, type, "far", "a camera's \"far\" must be more than its \"near\"");
    }
    if (camera && camera->target.id != 0 &&
        !reed_path_has_suffix(reed_name_text(camera->target), ".target.json")) {
        report(subject, type, "target", "a camera's \"target\" must be a .target.json file");
    }
}

static void review_material_name(const Subject *subject, const ReedMesh *mesh,
                                 const ReedModelData *model, ReedName name) {
    ReedText known = {0};
    bool is_known = name.id == 0;
    for (uint32_t i = 0; i < model->source_material_count; i++) {
        const char *other = model->strings + model->materials[i].name;
        is_known |= reed_string_like(reed_name_string(name), other);
        if (*other) {
            reed_text_format(&known, "%s\"%s\"", known.length > 0 ? ", " : "; it has ", other);
        }
    }

    if (!is_known) {
        ReedError error;
        reed_error_set(&error, NULL, "%s has no material \"%s\"%s", reed_name_text(mesh->model),
                       reed_name_text(name),
                       known.length > 0 ? known.text : "; it names none, so use \"material\"");
        reed_review_report(
            subject->review, subject->record, REED_TYPE(ReedMesh),
            &(ReedJsonStep){&(ReedJsonStep){NULL, "materials"}, reed_name_text(name)},
            error.message);
    }
    reed_text_free(&known);
}

static void review_mesh(Subject *subject) {
    const ReedMesh *mesh = given(subject, REED_TYPE(ReedMesh));
    if (!mesh || mesh->model.id == 0 || mesh->materials.id == 0) {
        return;
    }

    ReedAsset asset = reed_asset_load(subject->assets, REED_ASSET_MODEL, mesh->model);
    REED_ARRAY_PUSH(&subject->models, asset);
    reed_asset_wait(subject->assets, asset);
    const ReedModelData *model = reed_asset_model(subject->assets, asset);

    uint32_t count;
    const ReedMeshMaterial *named = reed_list_items(mesh->materials, sizeof *named, &count);
    for (uint32_t i = 0; model && i < count; i++) {
        review_material_name(subject, mesh, model, named[i].name);
    }
}

/// The end of the range of exposures that `layer` sets, if the range is reversed; or else null.
static const char *find_reversed_exposure(const ReedProject *project,
                                          const ReedRenderSettings *layer, ReedError *error) {
    const ReedType *type = REED_TYPE(ReedRenderSettings);
    ReedRenderSettings layers = *REED_PROJECT_SETTINGS(project, ReedRenderSettings);
    reed_type_lay_over(type, &layers, layer);
    ReedRenderSettings all = reed_render_settings_complete(&layers);

    static const char *const ends[] = {"least_exposure", "most_exposure"};
    for (size_t i = 0; all.least_exposure > all.most_exposure && i < REED_COUNT(ends); i++) {
        const ReedField *field = reed_type_find_field(type, reed_string(ends[i]));
        if (!reed_field_is_unset(field, (const char *)layer + field->offset)) {
            reed_error_set(error, NULL,
                           "\"least_exposure\" is %s, and must not be more than \"most_exposure\", "
                           "which is %s",
                           reed_number_format_float(all.least_exposure).text,
                           reed_number_format_float(all.most_exposure).text);
            return ends[i];
        }
    }
    return NULL;
}

static void review_render_settings(const Subject *subject) {
    const ReedType *type = REED_TYPE(ReedRenderSettings);
    const ReedRenderSettings *layer = given(subject, type);
    ReedError error;
    const char *field = layer ? find_reversed_exposure(subject->project, layer, &error) : NULL;
    if (field) {
        report(subject, type, field, error.message);
    }
}

void looks_review(ReedWorld *world, ReedSceneReview *review) {
    Subject subject = {reed_world_object(world, "ReedProject"), review,
                       .assets = reed_world_object(world, "ReedAssets")};
    for (; subject.record < reed_review_count(review); subject.record++) {
        review_camera(&subject);
        review_effect(&subject);
        review_appearance(&subject);
        review_mesh(&subject);
        review_render_settings(&subject);
    }

    REED_ARRAY_EACH(model, &subject.models) {
        reed_asset_release(subject.assets, *model);
    }
    REED_ARRAY_FREE(&subject.models);
}

void looks_review_project(const ReedProject *project, ReedProblems *problems) {
    ReedError cause;
    const char *field =
        find_reversed_exposure(project, REED_PROJECT_SETTINGS(project, ReedRenderSettings), &cause);
    if (!field) {
        return;
    }

    ReedBytes bytes = {0};
    ReedJsonReader reader;
    reed_project_read(project, REED_PROJECT_FILE, SETTINGS_SIZE_LIMIT, &bytes, &(ReedError){0});
    reed_json_open(&reader, REED_PROJECT_FILE,
                   bytes.data ? reed_bytes_string(bytes) : reed_string(""), problems);
    ReedJsonStep step = {&(ReedJsonStep){NULL, "render"}, field};
    reed_json_report(&reader, reed_json_locate(reader.source, 0, &step), "%s", cause.message);
    reed_json_stop(&reader);
    reed_json_close(&reader);
    reed_free(bytes.data);
}
