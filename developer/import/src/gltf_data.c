// From buffers to views and the elements of accessors.
#include "gltf.h"

/// An accessor with no data may always have this many elements, however small the file.
#define BLANK_ELEMENT_ALLOWANCE (1 << 16)

typedef enum GltfComponent {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
} GltfComponent;

/// Elements that lie in a buffer, checked to fit it.
typedef struct Run {
    const char *data;
    size_t stride;
    uint32_t type, count, width;
    bool normalized;
} Run;

static ReedString load_buffer(Gltf *gltf, Json buffer) {
    Json uri = reed_json_member(buffer, "uri");
    if (!uri) {
        if (!gltf->binary_chunk.text || buffer != gltf_list(gltf, gltf->root, "buffers")->items) {
            gltf_fail(gltf, buffer,
                      "a buffer needs a \"uri\", unless it is the first of a GLB file");
        }
        return gltf->binary_chunk;
    }

    ReedError error;
    ImageSource source = gltf_resolve_uri(gltf, uri);
    if (!source.bytes.text && !draft_read(gltf->draft, source.name, &source.bytes, &error)) {
        gltf_fail(gltf, uri, "cannot read its buffer \"%s\": %s", source.name, error.message);
    }
    gltf->loaded_size += source.bytes.length;
    return source.bytes;
}

ReedString gltf_view_bytes(Gltf *gltf, Json view) {
    Json buffer = gltf_require(gltf, "buffers", view, "buffer");
    size_t offset = gltf_whole(gltf, view, "byteOffset", 0);
    size_t length = gltf_whole(gltf, view, "byteLength", 0);
    if (gltf->failed) {
        return (ReedString){"", 0};
    }

    ReedString *bytes = &gltf->buffers[gltf_whole(gltf, view, "buffer", 0)];
    if (!bytes->text) {
        *bytes = load_buffer(gltf, buffer);
    }
    if (!bytes->text || offset + length > bytes->length) {
        gltf_fail(gltf, view, "a buffer is cut short: it has %zu bytes, and a view needs %zu",
                  bytes->length, offset + length);
        return (ReedString){"", 0};
    }
    return (ReedString){bytes->text + offset, length};
}

/// Zero for what is no GltfComponent.
static size_t component_size(uint32_t type) {
    switch (type) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static double read_component(const Run *run, size_t element, size_t component) {
    union {
        int8_t byte;
        uint8_t unsigned_byte;
        int16_t short_integer;
        uint16_t unsigned_short;
        uint32_t unsigned_integer;
        float number;
    } value = {0};
    size_t size = component_size(run->type);
    memcpy(&value, run->data + element * run->stride + component * size, size);

    bool scaled = run->normalized;
    switch (run->type) {
    case GLTF_BYTE:
        return scaled ? fmax(value.byte / (double)INT8_MAX, -1) : value.byte;
    case GLTF_UNSIGNED_BYTE:
        return scaled ? value.unsigned_byte / (double)UINT8_MAX : value.unsigned_byte;
    case GLTF_SHORT:
        return scaled ? fmax(value.short_integer / (double)INT16_MAX, -1) : value.short_integer;
    case GLTF_UNSIGNED_SHORT:
        return scaled ? value.unsigned_short / (double)UINT16_MAX : value.unsigned_short;
    case GLTF_UNSIGNED_INT:
        return value.unsigned_integer;
    default:
        return value.number;
    }
}

/// Points `run` at the view and offset that `holder` names.
static void locate(Gltf *gltf, Json holder, Run *run) {
    Json view = gltf_require(gltf, "bufferViews", holder, "bufferView");
    ReedString bytes = gltf_view_bytes(gltf, view);
    size_t offset = gltf_whole(gltf, holder, "byteOffset", 0);
    size_t size = component_size(run->type) * run->width;
    run->stride = gltf_whole(gltf, view, "byteStride", 0);
    run->stride = run->stride > 0 ? run->stride : size;

    if (size == 0) {
        gltf_fail(gltf, holder, "%u is not a \"componentType\"", run->type);
    } else if (run->count > 0 && offset + run->stride * (run->count - 1) + size > bytes.length) {
        gltf_fail(gltf, holder, "an accessor's %u elements do not fit its view of %zu bytes",
                  run->count, bytes.length);
    }
    run->data = bytes.text + REED_MIN(offset, bytes.length);
}

static void copy_element(Elements *elements, size_t target, const Run *run, size_t source,
                         bool as_index) {
    for (size_t i = 0; i < run->width; i++) {
        double value = read_component(run, source, i);
        if (as_index) {
            elements->indices[target] =
                value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
        } else {
            elements->numbers[target * run->width + i] = (float)value;
        }
    }
}

static void apply_sparse(Gltf *gltf, Json sparse, Run values, Elements *elements, bool as_indices) {
    Json holder = reed_json_member(sparse, "indices");
    values.count = gltf_whole(gltf, sparse, "count", 0);
    Run places = {
        .type = gltf_whole(gltf, holder, "componentType", 0), .count = values.count, .width = 1};
    locate(gltf, holder, &places);
    gltf->failed = gltf->failed || !draft_spend(gltf->draft, (uint64_t)values.count * values.width);
    locate(gltf, reed_json_member(sparse, "values"), &values);
    if (gltf->failed) {
        return;
    }

    for (uint32_t i = 0; i < values.count; i++) {
        double place = read_component(&places, i, 0);
        if (!(place >= 0 && place < elements->count)) {
            gltf_fail(gltf, sparse, "a sparse index is past its accessor's %u elements",
                      elements->count);
            return;
        }
        copy_element(elements, (size_t)place, &values, i, as_indices);
    }
}

uint32_t gltf_element_width(Json accessor) {
    static const char *const type_names[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const char *type = reed_json_string_or(reed_json_member(accessor, "type"), "");
    for (uint32_t width = 0; width < REED_COUNT(type_names); width++) {
        if (type_names[width] && strcmp(type, type_names[width]) == 0) {
            return width;
        }
    }
    return 0;
}

static Elements unpack(Gltf *gltf, Json accessor, bool as_indices) {
    Json normalized = reed_json_member(accessor, "normalized");
    Run run = {.type = gltf_whole(gltf, accessor, "componentType", 0),
               .count = gltf_whole(gltf, accessor, "count", 0),
               .width = gltf_element_width(accessor),
               .normalized = normalized && normalized->boolean};

    if (reed_json_member(accessor, "bufferView")) {
        locate(gltf, accessor, &run);
    }
    if (run.count > REED_MIN(CORNER_LIMIT, gltf->loaded_size + BLANK_ELEMENT_ALLOWANCE)) {
        gltf_fail(gltf, accessor, "an accessor has too many elements: %u", run.count);
    }
    gltf->failed = gltf->failed || !draft_spend(gltf->draft, (uint64_t)run.count * run.width);
    if (gltf->failed) {
        return (Elements){0};
    }

    Elements elements = {.numbers = REED_NEW_ARRAY(float, (size_t)run.count *run.width),
                         .count = run.count,
                         .width = run.width};
    REED_ARRAY_PUSH(&gltf->unpacked, elements.numbers);
    for (uint32_t i = 0; run.data && i < run.count; i++) {
        copy_element(&elements, i, &run, i, as_indices);
    }

    Json sparse = reed_json_member(accessor, "sparse");
    if (sparse) {
        apply_sparse(gltf, sparse, run, &elements, as_indices);
    }
    return elements;
}

static Elements read_elements(Gltf *gltf, Json accessor, uint32_t least_width, uint32_t most_width,
                              bool as_indices) {
    if (!accessor) {
        return (Elements){0};
    }

    uint32_t width = gltf_element_width(accessor);
    if (width < least_width || width > most_width) {
        gltf_fail(gltf, accessor, "an accessor has the wrong \"type\": its use needs %u numbers",
                  most_width);
    }

    ReedMap *known = as_indices ? &gltf->indices : &gltf->numbers;
    Elements *elements = reed_map_get_pointer(known, (uintptr_t)accessor);
    if (!elements && !gltf->failed) {
        elements = REED_ARENA_NEW(gltf->draft->arena, Elements, 1);
        *elements = unpack(gltf, accessor, as_indices);
        reed_map_set_pointer(known, (uintptr_t)accessor, elements);
    }
    return elements && !gltf->failed ? *elements : (Elements){0};
}

Elements gltf_read_numbers(Gltf *gltf, Json accessor, uint32_t least_width, uint32_t most_width) {
    return read_elements(gltf, accessor, least_width, most_width, false);
}

Elements gltf_read_indices(Gltf *gltf, Json accessor) {
    return read_elements(gltf, accessor, 1, 1, true);
}
