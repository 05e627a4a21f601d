// Adds up what a glTF file says that it holds. What is malformed counts as nothing here, and is
// reported where it is read.
#include "gltf.h"

typedef struct Survey {
    Json accessors;
    ReedMap seen; ///< The meshes and accessors that are counted already.
    Totals totals;
} Survey;

static uint64_t count_items(ReedJsonReader *reader) {
    uint64_t count = 0;
    if (reed_json_read_array(reader, "")) {
        for (; count <= NODE_LIMIT && reed_json_next_item(reader); count++) {
            reed_json_skip(reader);
        }
    }
    return count;
}

bool gltf_survey_text(Gltf *gltf) {
    if (gltf->text.length < NODE_LIMIT * strlen("{},")) {
        return true;
    }

    ReedProblems ignored = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, gltf->draft->path, gltf->text, &ignored);
    Totals totals = {0};
    if (reed_json_read_object(&reader, "")) {
        for (ReedString key; totals.nodes == 0 && reed_json_next_key(&reader, &key);) {
            if (reed_string_equal(key, reed_string("nodes"))) {
                totals.nodes = count_items(&reader);
            } else {
                reed_json_skip(&reader);
            }
        }
    }

    reed_json_stop(&reader);
    reed_json_close(&reader);
    reed_problems_free(&ignored);
    return draft_check_totals(gltf->draft, totals);
}

static uint32_t length_of(Json list) {
    return list ? list->count : 0;
}

/// Null unless `object` has the member `key`, and that is an index into `list`.
static Json pick(Json list, Json object, const char *key) {
    double index = reed_json_number_or(reed_json_member(object, key), -1);
    return index >= 0 && index < length_of(list) ? reed_json_item(list, (size_t)index) : NULL;
}

static bool is_new(Survey *survey, Json value) {
    return value && reed_map_set(&survey->seen, (uintptr_t)value, 1) == 0;
}

/// Gives how many elements it has.
static uint64_t add_accessor(Survey *survey, Json accessor) {
    // No model's file could hold more than that.
    double claimed = reed_json_number_or(reed_json_member(accessor, "count"), 0);
    uint64_t count = claimed >= 0 && claimed <= REED_SOURCE_SIZE_LIMIT ? (uint64_t)claimed : 0;
    if (is_new(survey, accessor)) {
        survey->totals.work += count * gltf_element_width(accessor);
    }
    return count;
}

/// Gives how many elements the longest has.
static uint64_t add_attributes(Survey *survey, Json attributes) {
    uint64_t longest = 0;
    for (uint32_t i = 0; i < length_of(attributes); i++) {
        double index = reed_json_number_or(&attributes->items[i], -1);
        if (index >= 0 && index < length_of(survey->accessors)) {
            uint64_t count = add_accessor(survey, reed_json_item(survey->accessors, (size_t)index));
            longest = REED_MAX(longest, count);
        }
    }
    return longest;
}

static void add_primitive(Survey *survey, Json primitive) {
    uint64_t vertices = add_attributes(survey, reed_json_member(primitive, "attributes"));
    Json indices = pick(survey->accessors, primitive, "indices");
    uint64_t count = indices ? add_accessor(survey, indices) : vertices;
    survey->totals.corners += gltf_count_corners(primitive, count);

    Json targets = reed_json_member(primitive, "targets");
    for (uint32_t i = 0; i < length_of(targets); i++) {
        add_attributes(survey, &targets->items[i]);
    }
    survey->totals.work += length_of(targets) * REED_MIN(vertices, count);
}

static void add_node(Survey *survey, Json node, Json meshes) {
    Json mesh = pick(meshes, node, "mesh");
    Json primitives = reed_json_member(mesh, "primitives");
    if (is_new(survey, mesh)) {
        for (uint32_t i = 0; i < length_of(primitives); i++) {
            add_primitive(survey, &primitives->items[i]);
        }
    }

    Json instancing = gltf_extension(node, "EXT_mesh_gpu_instancing");
    uint64_t copies = mesh && instancing && !reed_json_member(node, "skin")
                          ? add_attributes(survey, reed_json_member(instancing, "attributes"))
                          : 1;
    survey->totals.parts += length_of(primitives) * copies;
}

static void add_animation(Survey *survey, Json animation) {
    Json channels = reed_json_member(animation, "channels");
    Json samplers = reed_json_member(animation, "samplers");
    for (uint32_t i = 0; i < length_of(channels); i++) {
        Json sampler = pick(samplers, &channels->items[i], "sampler");
        add_accessor(survey, pick(survey->accessors, sampler, "input"));
        survey->totals.keys += add_accessor(survey, pick(survey->accessors, sampler, "output"));
    }
}

void gltf_survey(Gltf *gltf, const Json *shown, uint32_t count) {
    Survey survey = {reed_json_member(gltf->root, "accessors")};
    Json meshes = reed_json_member(gltf->root, "meshes");
    for (uint32_t i = 0; i < count; i++) {
        add_node(&survey, shown[i], meshes);
    }

    Json animations = reed_json_member(gltf->root, "animations");
    for (uint32_t i = 0; i < length_of(animations); i++) {
        add_animation(&survey, &animations->items[i]);
    }

    gltf->failed = gltf->failed || !draft_check_totals(gltf->draft, survey.totals);
    reed_map_free(&survey.seen);
}
