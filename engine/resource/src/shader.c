#include "shader_source.h"

#include <reed/hash.h>
#include <reed/unicode.h>

#define PREFIX_LENGTH (sizeof REED_SHADER_PREFIX - 1)

static const struct {
    const char *name, *before, *after; ///< The last two make one from a vec4f.
} types[] = {
    [REED_SHADER_BOOL] = {"bool", "bool(", ".x)"},
    [REED_SHADER_INTEGER] = {"i32", "i32(round(", ".x))"},
    [REED_SHADER_FLOAT] = {"f32", "", ".x"},
    [REED_SHADER_VEC2] = {"vec2f", "", ".xy"},
    [REED_SHADER_VEC3] = {"vec3f", "", ".xyz"},
    [REED_SHADER_VEC4] = {"vec4f", "", ""},
    [REED_SHADER_TEXTURE] = {"texture_2d<f32>"},
};

uint32_t reed_shader_key(ReedString name) {
    uint64_t hash = name.length;
    for (size_t i = 0; i < name.length; i++) {
        hash = reed_hash_integer(hash + (uint8_t)reed_lower_case(name.text[i]));
    }
    return (uint32_t)hash | 1;
}

/// `count` when the list has none of that name.
static uint32_t place_in(const ReedShaderParameter *list, uint32_t count, ReedName name) {
    uint32_t place = 0;
    while (place < count && list[place].name.id != name.id) {
        place++;
    }
    return place;
}

/// Writes a vec4f.
static void write_value(const ReedShaderParameter *parameter, const ReedShaderData *supplied,
                        ReedText *wgsl) {
    uint32_t place = place_in(supplied->values, supplied->value_count, parameter->name);
    if (place < supplied->value_count) {
        reed_text_format(wgsl, "parameter_value(%uu, %uu)", place,
                         reed_shader_key(reed_name_string(parameter->name)));
        return;
    }

    uint32_t bits[4];
    memcpy(bits, &parameter->initial, sizeof bits);
    reed_text_format(wgsl, "bitcast<vec4f>(vec4u(%uu, %uu, %uu, %uu))", bits[0], bits[1], bits[2],
                     bits[3]);
}

void reed_shader_write(const ReedShaderData *shader, const ReedShaderData *supplied, uint32_t group,
                       uint32_t first_binding, ReedText *wgsl) {
    reed_text_append(wgsl, reed_name_string(shader->source));
    for (uint32_t i = 0, spare = supplied->texture_count; i < shader->texture_count; i++) {
        ReedName name = shader->textures[i].name;
        uint32_t place = place_in(supplied->textures, supplied->texture_count, name);
        place = place < supplied->texture_count ? place : spare++;
        reed_text_format(wgsl, "@group(%u) @binding(%u) var " REED_SHADER_PREFIX "%s: %s;\n", group,
                         first_binding + place, reed_name_text(name),
                         types[REED_SHADER_TEXTURE].name);
    }
    for (uint32_t i = 0; i < shader->value_count; i++) {
        reed_text_format(wgsl, "var<private> " REED_SHADER_PREFIX "%s: %s;\n",
                         reed_name_text(shader->values[i].name),
                         types[shader->values[i].type].name);
    }

    reed_text_add(wgsl, "fn load_parameters() {\n");
    for (uint32_t i = 0; i < shader->value_count; i++) {
        const ReedShaderParameter *parameter = &shader->values[i];
        reed_text_format(wgsl, "    " REED_SHADER_PREFIX "%s = %s", reed_name_text(parameter->name),
                         types[parameter->type].before);
        write_value(parameter, supplied, wgsl);
        reed_text_format(wgsl, "%s;\n", types[parameter->type].after);
    }
    reed_text_add(wgsl, "}\n");
}

/// The column that a place in the rewritten source had before any prefix was added.
static uint32_t original_column(ReedString source, uint32_t line, uint32_t column) {
    const char *at = source.text;
    for (uint32_t i = 1; i < line; i++) {
        at = strchr(at, '\n') + 1;
    }

    uint32_t original = 1;
    for (uint32_t passed = 1; passed < column && *at != '\n';) {
        bool is_prefix = strncmp(at, REED_SHADER_PREFIX, PREFIX_LENGTH) == 0;
        ReedString rest = {at, (size_t)(source.text + source.length - at)};
        at += is_prefix ? PREFIX_LENGTH : reed_utf8_length(rest);
        passed += is_prefix ? PREFIX_LENGTH : 1;
        original += !is_prefix;
    }
    return original;
}

/// Beyond the user's lines, what goes wrong is the engine's call of one of their functions.
static void blame_function(const ReedShaderData *shader, ReedError *error) {
    static const char *const forms[] = {"fn vertex(point: Point) -> Point",
                                        "fn surface(surface: Surface, point: Point) -> Surface",
                                        "fn effect(pixel: Pixel) -> vec3f"};
    uint32_t line = 0;
    ReedText wanted = {0};
    for (size_t i = 0; i < REED_COUNT(forms); i++) {
        if (shader->traits >> i & 1) {
            line = line == 0 || strstr(error->message, shader_functions[i])
                       ? shader->function_lines[i]
                       : line;
            reed_text_format(&wanted, "%s`%s`", wanted.length > 0 ? " and " : "; the engine calls ",
                             forms[i]);
        }
    }

    reed_error_set(error, NULL, "%s%s", error->message, reed_text_string(&wanted).text);
    error->line = line;
    error->column = line > 0;
    reed_text_free(&wanted);
}

void reed_shader_explain(const ReedShaderData *shader, ReedError *error) {
    for (char *prefix; (prefix = strstr(error->message, REED_SHADER_PREFIX));) {
        memmove(prefix, prefix + PREFIX_LENGTH, strlen(prefix + PREFIX_LENGTH) + 1);
    }

    if (error->line > 0 && error->line <= shader->line_count) {
        error->column =
            original_column(reed_name_string(shader->source), error->line, error->column);
    } else {
        blame_function(shader, error);
    }
    shader_place(shader, error);
}

ReedVec4 reed_shader_value_spread(ReedShaderValue value) {
    return value.count == 1 ? (ReedVec4){value.x, value.x, value.x, value.x}
                            : (ReedVec4){value.x, value.y, value.z, value.count == 3 ? 1 : value.w};
}

static bool is_called(const ReedShaderParameter *parameter, ReedName name) {
    return reed_string_like(reed_name_string(name), reed_name_text(parameter->name));
}

void reed_shader_fill(const ReedShaderData *shader, ReedList arguments,
                      ReedVec4 values[REED_SHADER_VALUE_LIMIT]) {
    uint32_t count;
    const ReedShaderArgument *given = reed_list_items(arguments, sizeof *given, &count);
    memset(values, 0, REED_SHADER_VALUE_LIMIT * sizeof *values);
    for (uint32_t i = 0; i < shader->value_count; i++) {
        values[i] = shader->values[i].initial;
        for (uint32_t k = 0; k < count; k++) {
            if (is_called(&shader->values[i], given[k].name)) {
                values[i] = reed_shader_value_spread(given[k].value);
            }
        }
    }
}

ReedName reed_shader_image(const ReedShaderData *shader, ReedList images, uint32_t index) {
    uint32_t count;
    const ReedShaderImage *given = reed_list_items(images, sizeof *given, &count);
    for (uint32_t i = 0; index < shader->texture_count && i < count; i++) {
        if (is_called(&shader->textures[index], given[i].name)) {
            return given[i].image;
        }
    }
    return (ReedName){0};
}

static bool check_count(const ReedShaderParameter *parameter, uint32_t count, ReedError *error) {
    uint32_t wanted = reed_shader_part_count(parameter);
    return count == 1 || count == wanted || (count >= 3 && wanted >= 3) ||
           reed_error_set(error, NULL, "\"%s\" is of type %s, and cannot take %u numbers",
                          reed_name_text(parameter->name), types[parameter->type].name, count);
}

bool reed_shader_accepts(const ReedShaderData *shader, ReedName name, const ReedShaderValue *value,
                         ReedError *error) {
    const ReedShaderParameter *list = value ? shader->values : shader->textures;
    ReedSuggestion suggestion = {reed_name_string(name)};
    for (uint32_t i = 0; i < (value ? shader->value_count : shader->texture_count); i++) {
        if (is_called(&list[i], name)) {
            return !value || check_count(&list[i], value->count, error);
        }
        reed_suggestion_offer(&suggestion, reed_name_text(list[i].name));
    }
    return reed_error_set(error, NULL, "%s has no %s \"%s\"%s", reed_name_text(shader->files->path),
                          value ? "parameter" : "texture", reed_name_text(name),
                          reed_suggestion_hint(&suggestion));
}

static bool are_same_parameters(const ReedShaderParameter *a, const ReedShaderParameter *b,
                                uint32_t count) {
    bool are_same = true;
    for (uint32_t i = 0; i < count; i++) {
        are_same &= a[i].name.id == b[i].name.id && a[i].type == b[i].type;
    }
    return are_same;
}

bool reed_shader_same_parameters(const ReedShaderData *a, const ReedShaderData *b) {
    return are_same_parameters(a->values, b->values, REED_SHADER_VALUE_LIMIT) &&
           are_same_parameters(a->textures, b->textures, REED_SHADER_TEXTURE_LIMIT);
}

static void *load(const ReedProject *project, const char *path, ReedProblems *problems) {
    ReedBytes bytes = {0};
    ReedError error;
    ReedShaderData *shader = REED_NEW(ReedShaderData);
    if (!reed_project_read(project, path, SHADER_SIZE_LIMIT, &bytes, &error) ||
        !reed_shader_parse(project, path, reed_bytes_string(bytes), shader, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        reed_free(shader);
        shader = NULL;
    } else if ((shader->traits & REED_SHADER_MOVES) && !(shader->traits & REED_SHADER_HAS_REACH)) {
        reed_error_set(&error, NULL,
                       "this moves vertices, so its meshes may vanish while still in view; write "
                       "the most metres that it moves one before it, as in `@reach(0.5)`");
        error.line = shader->function_lines[0];
        error.column = 1;
        shader_place(shader, &error);
        reed_problems_add(problems, REED_LOG_WARNING, &error);
    }
    reed_free(bytes.data);
    return shader;
}

static void describe_parameters(const ReedShaderParameter *list, uint32_t count,
                                ReedJsonWriter *writer) {
    for (uint32_t i = 0; i < count; i++) {
        reed_json_write_key(writer, reed_name_text(list[i].name));
        reed_json_write_string(writer, reed_string(types[list[i].type].name));
    }
}

static void describe(const void *data, ReedJsonWriter *writer) {
    const ReedShaderData *shader = data;
    reed_json_write_key(writer, "functions");
    reed_json_begin_inline_array(writer);
    for (size_t i = 0; i < REED_COUNT(shader_functions); i++) {
        if (shader->traits >> i & 1) {
            reed_json_write_string(writer, reed_string(shader_functions[i]));
        }
    }
    reed_json_end_array(writer);

    reed_json_write_key(writer, "parameters");
    reed_json_begin_object(writer);
    describe_parameters(shader->values, shader->value_count, writer);
    describe_parameters(shader->textures, shader->texture_count, writer);
    reed_json_end_object(writer);
}

/// A file that others include may well have none of the functions.
static bool check_whole(const void *data, ReedError *error) {
    const ReedShaderData *shader = data;
    return (shader->traits & (REED_SHADER_VERTEX | REED_SHADER_SURFACE | REED_SHADER_EFFECT)) ||
           reed_error_set(error, reed_name_text(shader->files->path),
                          "it has no `fn vertex`, `fn surface` or `fn effect`; is it cut short?");
}

const ReedAssetType reed_shader_asset_type = {
    .kind = "shader",
    .suffixes = {".wgsl"},
    .load = load,
    .free = reed_free,
    .describe = describe,
    .check_whole = check_whole,
};
