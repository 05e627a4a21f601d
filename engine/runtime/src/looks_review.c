#include "looks_review.h"

#include <reed/appearance.h>
#include <reed/camera.h>
#include <reed/material.h>
#include <reed/screen_effect.h>
#include <reed/visuals.h>

/// An entity of the file.
typedef struct Subject {
    const ReedProject *project;
    ReedSceneReview *review;
    uint32_t record;
} Subject;

/// Null unless this file gives or overrides it.
static const void *given(const Subject *subject, const ReedType *type) {
    return reed_review_gives(subject->review, subject->record, type)
               ? reed_review_component(subject->review, subject->record, type)
               : NULL;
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

void looks_review(ReedWorld *world, ReedSceneReview *review) {
    Subject subject = {reed_world_object(world, "ReedProject"), review};
    for (; subject.record < reed_review_count(review); subject.record++) {
        review_camera(&subject);
        review_effect(&subject);
        review_appearance(&subject);
    }
}
