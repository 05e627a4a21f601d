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

void reed_asset_describe(const ReedAssets *assets, const ReedAssetType *type, ReedAsset asset,
                         ReedJsonWriter *writer) {
    const ReedModelData *model = reed_asset_model(assets, asset);
    const ReedTextureData *texture = reed_asset_texture(assets, asset);

    reed_json_begin_object(writer);
    if (model) {
        write_model(writer, model);
    } else if (texture) {
        write_count(writer, "width", texture->width);
        write_count(writer, "height", texture->height);
    } else if (type->describe) {
        type->describe(reed_asset_data(assets, asset), writer);
    }
    reed_json_end_object(writer);
}
