// A list of a shader's parameters or textures, with a row for each that the shader declares.
#include "sheet.h"

#include <reed/appearance.h>
#include <reed/hash.h>
#include <reed/screen_effect.h>
#include <reed/visuals.h>

#define SHADER_LIMIT 8
#define OWN_VALUE_COLOR REED_GUI_TEXT

typedef struct Shaders {
    const ReedShaderData *items[SHADER_LIMIT];
    uint32_t count;
    ReedList defaults[SHADER_LIMIT]; ///< For each, the values of the material that names it.
} Shaders;

/// A list that is being drawn, in a copy. Both kinds of item start with a name.
typedef struct Rows {
    ReedSheet *sheet;
    size_t item_size;
    char *items;
    uint32_t count;
    ReedMap drawn; ///< By key.
} Rows;

void shader_files_clear(ShaderFiles *files) {
    REED_ARRAY_EACH(data, &files->loaded) {
        reed_free(*data);
    }
    REED_ARRAY_FREE(&files->loaded);
    reed_map_free(&files->places);
}

/// A material or a shader, as its file is now. Null when it cannot be loaded.
static const void *load(Inspector *inspector, const ReedAssetType *type, ReedName path) {
    ShaderFiles *files = &inspector->shader_files;
    uint64_t key = reed_hash_bytes(&path, sizeof path, (uintptr_t)type);
    if (path.id != 0 && !reed_map_get(&files->places, key)) {
        ReedProblems problems = {0};
        void *data =
            type->load(reed_editor_project(inspector->editor), reed_name_text(path), &problems);
        reed_problems_free(&problems);
        REED_ARRAY_PUSH(&files->loaded, data);
        reed_map_set(&files->places, key, files->loaded.count);
    }
    return path.id != 0 ? files->loaded.items[reed_map_get(&files->places, key) - 1] : NULL;
}

static void add_shader(Shaders *shaders, Inspector *inspector, ReedName path, ReedList defaults) {
    const ReedShaderData *shader = load(inspector, &reed_shader_asset_type, path);
    if (shader && shaders->count < SHADER_LIMIT) {
        shaders->defaults[shaders->count] = defaults;
        shaders->items[shaders->count++] = shader;
    }
}

static void add_material(Shaders *shaders, Inspector *inspector, ReedName path) {
    const ReedMaterial *material = load(inspector, &reed_material_asset_type, path);
    if (material) {
        add_shader(shaders, inspector, material->shader, material->parameters);
    }
}

static void add_entity_shaders(Shaders *shaders, ReedSheet *sheet) {
    ReedWorld *world;
    ReedEntity entity = reed_sheet_entity(sheet, &world);
    if (!world) {
        return;
    }

    const ReedMesh *mesh = REED_GET(world, entity, ReedMesh);
    const ReedDecal *decal = REED_GET(world, entity, ReedDecal);
    add_material(shaders, sheet->inspector, mesh ? mesh->material : (ReedName){0});
    add_material(shaders, sheet->inspector, decal ? decal->material : (ReedName){0});

    uint32_t count;
    const ReedMeshMaterial *named =
        reed_list_items(mesh ? mesh->materials : (ReedList){0}, sizeof *named, &count);
    for (uint32_t i = 0; i < count; i++) {
        add_material(shaders, sheet->inspector, named[i].material);
    }

    const ReedScreenEffect *effect = REED_GET(world, entity, ReedScreenEffect);
    if (effect) {
        add_shader(shaders, sheet->inspector, effect->shader, effect->parameters);
    }

    ReedNameArray paths = {0};
    REED_ARRAY_EACH(custom, &sheet->inspector->customs) {
        if ((*custom)->list_materials) {
            (*custom)->list_materials(world, entity, &paths);
        }
    }
    REED_ARRAY_EACH(path, &paths) {
        add_material(shaders, sheet->inspector, *path);
    }
    REED_ARRAY_FREE(&paths);
}

/// That of the field `shader` beside the list, or else those of the entity's materials.
static Shaders find_shaders(ReedSheet *sheet) {
    Inspector *inspector = sheet->inspector;
    if (inspector->shader_files.revision != reed_catalog_revision(inspector->catalog)) {
        inspector->shader_files.revision = reed_catalog_revision(inspector->catalog);
        shader_files_clear(&inspector->shader_files);
    }

    Shaders shaders = {0};
    const ReedField *field = reed_type_find_field(sheet->scope->type, reed_string("shader"));
    if (field && field->kind == REED_KIND_NAME) {
        add_shader(&shaders, inspector, *(const ReedName *)(sheet->scope->value + field->offset),
                   (ReedList){0});
    } else if (sheet->scope->type == REED_TYPE(ReedAppearance)) {
        add_entity_shaders(&shaders, sheet);
    }
    return shaders;
}

static ReedName *item_at(const Rows *rows, uint32_t index) {
    return (ReedName *)(rows->items + index * rows->item_size);
}

static ReedName *find_item(const Rows *rows, ReedName name) {
    for (uint32_t i = 0; i < rows->count; i++) {
        if (reed_string_like(reed_name_string(name), reed_name_text(*item_at(rows, i)))) {
            return item_at(rows, i);
        }
    }
    return NULL;
}

static void *put_item(Rows *rows, ReedName name) {
    ReedName *item = find_item(rows, name);
    item = item ? item : item_at(rows, rows->count++);
    *item = name;
    return item;
}

/// Draws the label, and a button that takes the row's item out of the list. False when it has.
static bool begin_row(Rows *rows, ReedName name, const char *tooltip, ReedGuiColor color) {
    ReedSheet *sheet = rows->sheet;
    ReedRect row = sheet_next_row(sheet);
    char *item = (char *)find_item(rows, name);
    sheet_label(sheet, &(Label){inspector_title(sheet->inspector, reed_name_text(name)), tooltip,
                                .color = item ? color : 0, .reserved = item ? TOOL_WIDTH : 0});
    if (item && sheet_tool(sheet, "reset", REED_ICON_RESET, "Take this value away")) {
        memmove(item, item + rows->item_size,
                (size_t)((char *)item_at(rows, --rows->count) - item));
        reed_sheet_touch(sheet, item, 0, REED_EDIT_AT_ONCE);
    }
    sheet_go_to_value(sheet, row, 0);
    return find_item(rows, name) != NULL;
}

static void draw_parts(ReedSheet *sheet, const ReedShaderParameter *parameter, float parts[4]) {
    static const ReedKind kinds[] = {
        [REED_SHADER_BOOL] = REED_KIND_BOOL,   [REED_SHADER_INTEGER] = REED_KIND_INT32,
        [REED_SHADER_FLOAT] = REED_KIND_FLOAT, [REED_SHADER_VEC2] = REED_KIND_VEC2,
        [REED_SHADER_VEC3] = REED_KIND_VEC3,   [REED_SHADER_VEC4] = REED_KIND_VEC2};
    ReedField field = {reed_name_text(parameter->name),
                       .kind = parameter->is_color ? REED_KIND_COLOR : kinds[parameter->type],
                       .min = parameter->min,
                       .max = parameter->max,
                       .has_min = parameter->has_range,
                       .has_max = parameter->has_range};
    bool truth = parts[0] != 0;
    int32_t whole = (int32_t)REED_CLAMP(roundf(parts[0]), -1e9f, 1e9f);

    if (field.kind == REED_KIND_BOOL) {
        value_draw(sheet, &field, &truth);
        parts[0] = truth;
    } else if (field.kind == REED_KIND_INT32) {
        value_draw(sheet, &field, &whole);
        parts[0] = (float)whole;
    } else {
        value_draw(sheet, &field, parts);
    }

    if (parameter->type == REED_SHADER_VEC4 && !parameter->is_color) {
        reed_sheet_row(sheet, "Last Two", "The third and the fourth of its numbers");
        reed_gui_push_scope(sheet->gui, "last two");
        value_draw(sheet, &field, parts + 2);
        reed_gui_pop_scope(sheet->gui);
    }
}

static void draw_value(Rows *rows, const ReedShaderParameter *parameter, ReedVec4 value,
                       bool is_listed) {
    if (is_listed) {
        value = reed_shader_value_spread(
            ((ReedShaderArgument *)find_item(rows, parameter->name))->value);
    }

    float parts[] = {value.x, value.y, value.z, value.w};
    uint32_t change_count = rows->sheet->change_count;
    draw_parts(rows->sheet, parameter, parts);
    if (rows->sheet->change_count != change_count) {
        ReedNumbers numbers = {reed_shader_part_count(parameter),
                               .is_boolean = parameter->type == REED_SHADER_BOOL};
        memcpy(numbers.parts, parts, numbers.count * sizeof(float));
        memcpy(&((ReedShaderArgument *)put_item(rows, parameter->name))->value, &numbers,
               sizeof numbers);
    }
}

static void draw_image(Rows *rows, const ReedShaderParameter *parameter, bool is_listed) {
    ReedName image =
        is_listed ? ((ReedShaderImage *)find_item(rows, parameter->name))->image : (ReedName){0};
    uint32_t change_count = rows->sheet->change_count;
    value_draw(rows->sheet, &REED_TYPE(ReedShaderImage)->fields[1], &image);
    if (rows->sheet->change_count != change_count) {
        ((ReedShaderImage *)put_item(rows, parameter->name))->image = image;
    }
}

static bool is_new(Rows *rows, ReedName name) {
    return !reed_map_set(&rows->drawn, reed_shader_key(reed_name_string(name)), true);
}

static void draw_declared(Rows *rows, const ReedShaderData *shader, ReedList defaults,
                          bool has_images) {
    ReedVec4 values[REED_SHADER_VALUE_LIMIT];
    reed_shader_fill(shader, defaults, values);
    for (uint32_t i = 0; i < (has_images ? shader->texture_count : shader->value_count); i++) {
        const ReedShaderParameter *parameter =
            has_images ? &shader->textures[i] : &shader->values[i];
        const char *name = reed_name_text(parameter->name);
        if (!is_new(rows, parameter->name)) {
            continue;
        }

        uint64_t path = sheet_enter(rows->sheet, name, 0);
        const char *tooltip =
            reed_arena_format(&rows->sheet->inspector->frame, "%s%s%s", name,
                              parameter->doc.id != 0 ? "\n" : "", reed_name_text(parameter->doc));
        bool is_listed = begin_row(rows, parameter->name, tooltip, OWN_VALUE_COLOR);
        has_images ? draw_image(rows, parameter, is_listed)
                   : draw_value(rows, parameter, values[i], is_listed);
        sheet_leave(rows->sheet, path);
    }
}

static void draw_strays(Rows *rows) {
    for (uint32_t i = 0; i < rows->count; i++) {
        ReedName name = *item_at(rows, i);
        if (is_new(rows, name)) {
            uint64_t path = sheet_enter(rows->sheet, reed_name_text(name), 0);
            begin_row(rows, name, NULL, REED_GUI_WARNING);
            reed_gui_label(rows->sheet->gui, "Not in the shader", REED_GUI_WARNING);
            sheet_leave(rows->sheet, path);
        }
    }
}

bool shader_rows_draw(ReedSheet *sheet, const ReedField *field, ReedList *list) {
    bool has_images = field->type == REED_TYPE(ReedShaderImage);
    if ((!has_images && field->type != REED_TYPE(ReedShaderArgument)) ||
        reed_sheet_is_mixed(sheet, list, sizeof *list)) {
        return false;
    }
    Shaders shaders = find_shaders(sheet);
    if (shaders.count == 0) {
        return false;
    }

    Rows rows = {sheet, field->type->size};
    const void *items = reed_list_items(*list, rows.item_size, &rows.count);
    rows.items = reed_arena_allocate(&sheet->inspector->frame,
                                     (rows.count + REED_SHADER_VALUE_LIMIT) * rows.item_size);
    memcpy(rows.items, rows.count > 0 ? items : "", rows.count * rows.item_size);

    uint32_t change_count = sheet->change_count;
    for (uint32_t i = 0; i < shaders.count; i++) {
        draw_declared(&rows, shaders.items[i], shaders.defaults[i], has_images);
    }
    draw_strays(&rows);
    reed_map_free(&rows.drawn);

    if (sheet->change_count != change_count) {
        *list = reed_list_intern(rows.items, rows.item_size, rows.count);
        reed_sheet_touch(sheet, list, sizeof *list, (ReedGuiEdit){.changed = true});
    }
    return true;
}
