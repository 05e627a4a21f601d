#include "loose_asset.h"

#include <reed/asset_type.h>

static void write_count(ReedJsonWriter *writer, const char *key, uint64_t count) {
    reed_json_write_key(writer, key);
    reed_json_write_number(writer, (double)count);
}

static void write_point(ReedJsonWriter *writer, const char *key, ReedVec3 point) {
    // Adding zero turns a negative zero into a plain one.
    reed_json_write_key(writer, key);
    reed_json_write_floats(writer, (float[]){point.x + 0.0f, point.y + 0.0f, point.z + 0.0f}, 3);
}

static void write_animations(ReedJsonWriter *writer, const ReedModelData *model) {
    reed_json_write_key(writer, "animations");
    reed_json_begin_array(writer);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        reed_json_begin_object(writer);
        reed_json_write_key(writer, "name");
        reed_json_write_string(writer, reed_string(model->strings + model->clips[i].name));
        reed_json_write_key(writer, "duration");
        reed_json_write_float(writer, model->clips[i].duration);
        reed_json_end_object(writer);
    }
    reed_json_end_array(writer);
}

static void write_model(ReedJsonWriter *writer, const ReedModelData *model) {
    ReedBounds bounds = reed_bounds_is_empty(model->bounds) ? (ReedBounds){0} : model->bounds;
    write_count(writer, "triangles", reed_model_triangle_count(model));

    reed_json_write_key(writer, "bounds");
    reed_json_begin_object(writer);
    write_point(writer, "min", bounds.min);
    write_point(writer, "max", bounds.max);
    reed_json_end_object(writer);

    write_count(writer, "materials", model->source_material_count);
    write_count(writer, "textures", model->texture_count);
    write_count(writer, "joints", model->bone_count);
    write_animations(writer, model);
}

static Status print_asset(const ReedAssets *assets, const ReedAssetType *type, ReedAsset asset) {
    const ReedModelData *model = reed_asset_model(assets, asset);
    const ReedTextureData *texture = reed_asset_texture(assets, asset);

    ReedJsonWriter writer = {0};
    reed_json_begin_object(&writer);
    if (model) {
        write_model(&writer, model);
    } else if (texture) {
        write_count(&writer, "width", texture->width);
        write_count(&writer, "height", texture->height);
    } else if (type->describe) {
        type->describe(reed_asset_data(assets, asset), &writer);
    }
    reed_json_end_object(&writer);

    Status status = write_result("-", reed_text_string(&writer.text));
    reed_text_free(&writer.text);
    return status;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    const char *file = arguments->operand;
    ReedAssetKind kind = REED_ASSET_MODEL;
    const ReedAssetType *type = reed_asset_type_of(host, file);
    if (!type && !reed_asset_kind_of(file, &kind)) {
        ReedError error;
        reed_error_set(&error, file,
                       "Reed reads models (.gltf, .glb, .fbx, .obj), images (.png, .jpg, .hdr) "
                       "and sounds (.wav, .ogg, .flac, .mp3), and this name is none of those");
        return failure(&error);
    }

    ReedPath path;
    ReedProject *project = reed_project_around(file, reed_host_types(host), &path);
    ReedJobs *jobs = reed_jobs_create(0);
    ReedAssets *assets = reed_assets_create(project, host, jobs);

    ReedAsset asset = type ? reed_asset_load_as(assets, type, reed_name(path.text))
                           : reed_asset_load(assets, kind, reed_name(path.text));
    Status status = await_loose_asset(assets, asset, path.text, file)
                        ? print_asset(assets, type, asset)
                        : STATUS_FAILURE;
    reed_assets_destroy(assets);
    reed_jobs_destroy(jobs);
    reed_project_close(project);
    return status;
}

const Command info_command = {
    .name = "info",
    .operand = "FILE",
    .summary = "Prints JSON about a model, an image or a sound.",
    .example = "reed info assets/crate.glb",
    .run = run,
};
