// Poses of whole files, against a reading of glTF that shares no code with the engine's.
#include "theatre.h"

#include <reed/file.h>
#include <reed/hash.h>
#include <reed/path.h>

#define NODE_LIMIT 128
#define WIDTH_LIMIT 8

typedef struct File {
    const ReedJsonValue *json;
    const char *folder;
    ReedString binary;
} File;

typedef struct Node {
    double translation[3], rotation[4], scale[3], weights[WIDTH_LIMIT];
    int parent;
    int weight_count;
} Node;

static double number_at(const ReedJsonValue *object, const char *key, double fallback) {
    return reed_json_number_or(reed_json_member(object, key), fallback);
}

static const ReedJsonValue *follow(const ReedJsonValue *list, const ReedJsonValue *object,
                                   const char *key) {
    return reed_json_item(list, (size_t)json_at(object, key)->number);
}

static File open_file(const char *path) {
    ReedString bytes = test_read(path);
    File file = {.folder = test_format("%.*s", (int)(reed_path_name(path) - path), path)};
    if (reed_path_has_suffix(path, ".glb")) {
        uint32_t length;
        memcpy(&length, bytes.text + 12, sizeof length);
        file.binary = (ReedString){bytes.text + 28 + length, bytes.length - 28 - length};
        bytes = (ReedString){bytes.text + 20, length};
    }
    file.json = parse_json(bytes);
    return file;
}

static const char *decode_base64(const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *bytes = reed_arena_allocate(test_arena(), strlen(text) + 2);
    for (size_t i = 0; text[i] && text[i] != '='; i++) {
        unsigned bits = (unsigned)(strchr(digits, text[i]) - digits) << (10 - i * 6 % 8);
        bytes[i * 6 / 8] |= bits >> 8;
        bytes[i * 6 / 8 + 1] |= bits & 255;
    }
    return (const char *)bytes;
}

static const char *buffer_bytes(const File *file, const ReedJsonValue *buffer) {
    const char *uri = reed_json_string_or(reed_json_member(buffer, "uri"), NULL);
    if (!uri) {
        return file->binary.text;
    }
    return strncmp(uri, "data:", 5) == 0 ? decode_base64(strchr(uri, ',') + 1)
                                         : test_read(test_format("%s%s", file->folder, uri)).text;
}

/// Animation data is tightly packed. Whole numbers stand for fractions.
static const double *read_accessor(const File *file, const ReedJsonValue *sampler, const char *key,
                                   size_t *count) {
    const ReedJsonValue *accessor = follow(json_at(file->json, "accessors"), sampler, key);
    const ReedJsonValue *view = follow(json_at(file->json, "bufferViews"), accessor, "bufferView");
    const char *bytes =
        buffer_bytes(file, follow(json_at(file->json, "buffers"), view, "buffer")) +
        (size_t)(number_at(view, "byteOffset", 0) + number_at(accessor, "byteOffset", 0));
    const char *type = json_at(accessor, "type")->string.text;
    int component = (int)number_at(accessor, "componentType", 0);
    assert_true(component == 5126 || component == 5121);

    *count = (size_t)number_at(accessor, "count", 0) * (*type == 'V' ? (size_t)(type[3] - '0') : 1);
    double *values = REED_ARENA_NEW(test_arena(), double, *count);
    for (size_t i = 0; i < *count; i++) {
        float real = 0;
        memcpy(&real, bytes + 4 * i, component == 5126 ? sizeof real : 0);
        values[i] = component == 5126 ? real : (uint8_t)bytes[i] / 255.0;
    }
    return values;
}

/// Some files round their rotations to three digits.
static void slerp_weights(const double *a, const double *b, double *from, double *to) {
    double dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    double a_length = hypot(hypot(a[0], a[1]), hypot(a[2], a[3]));
    double b_length = hypot(hypot(b[0], b[1]), hypot(b[2], b[3]));
    double angle = acos(fmin(fabs(dot) / (a_length * b_length), 1));
    if (angle > 1e-6) {
        *from = sin(*from * angle) / sin(angle);
        *to = sin(*to * angle) / sin(angle);
    }
    *from /= a_length;
    *to /= dot < 0 ? -b_length : b_length;
}

/// The formulas of the specification's appendix on interpolation. Returns how many numbers it gave.
static int sample(const File *file, const ReedJsonValue *sampler, bool is_rotation, double time,
                  double *result) {
    size_t key_count;
    size_t value_count;
    const double *times = read_accessor(file, sampler, "input", &key_count);
    const double *values = read_accessor(file, sampler, "output", &value_count);
    char mode = *reed_json_string_or(reed_json_member(sampler, "interpolation"), "LINEAR");
    size_t stride = value_count / key_count;
    size_t width = mode == 'C' ? stride / 3 : stride;
    assert_true(width <= WIDTH_LIMIT);

    size_t key = 0;
    while (key + 1 < key_count && times[key + 1] <= time) {
        key++;
    }
    const double *a = values + key * stride + (mode == 'C' ? width : 0);
    memcpy(result, a, width * sizeof *a);
    if (mode == 'S' || key + 1 == key_count || time < times[0]) {
        return (int)width;
    }

    const double *b = a + stride;
    double span = times[key + 1] - times[key];
    double t = (time - times[key]) / span;
    double from = 1 - t;
    double to = t;
    if (is_rotation && mode == 'L') {
        slerp_weights(a, b, &from, &to);
    }
    for (size_t i = 0; i < width; i++) {
        result[i] = mode == 'L' ? from * a[i] + to * b[i]
                                : (2 * t * t * t - 3 * t * t + 1) * a[i] +
                                      span * (t * t * t - 2 * t * t + t) * a[width + i] +
                                      (-2 * t * t * t + 3 * t * t) * b[i] +
                                      span * (t * t * t - t * t) * (b - width)[i];
    }
    return (int)width;
}

static void read_numbers(const ReedJsonValue *object, const char *key, double *numbers) {
    const ReedJsonValue *list = reed_json_member(object, key);
    for (uint32_t i = 0; list && i < list->count; i++) {
        numbers[i] = list->items[i].number;
    }
}

static void pose_nodes(const File *file, const ReedJsonValue *clip, double time, Node *nodes) {
    const ReedJsonValue *sources = json_at(file->json, "nodes");
    assert_true(sources->count <= NODE_LIMIT);
    for (uint32_t i = 0; i < sources->count; i++) {
        nodes[i] = (Node){.rotation[3] = 1, .scale = {1, 1, 1}, .parent = -1};
        read_numbers(&sources->items[i], "translation", nodes[i].translation);
        read_numbers(&sources->items[i], "rotation", nodes[i].rotation);
        read_numbers(&sources->items[i], "scale", nodes[i].scale);
    }
    for (uint32_t i = 0; i < sources->count; i++) {
        const ReedJsonValue *children = reed_json_member(&sources->items[i], "children");
        for (uint32_t child = 0; children && child < children->count; child++) {
            nodes[(int)children->items[child].number].parent = (int)i;
        }
    }

    const ReedJsonValue *channels = json_at(clip, "channels");
    for (const ReedJsonValue *channel = channels->items;
         channel < channels->items + channels->count; channel++) {
        Node *node = &nodes[(int)json_at(channel, "target.node")->number];
        char path = *json_at(channel, "target.path")->string.text;
        double *result = path == 't'   ? node->translation
                         : path == 'r' ? node->rotation
                         : path == 's' ? node->scale
                                       : node->weights;
        int width = sample(file, follow(json_at(clip, "samplers"), channel, "sampler"), path == 'r',
                           time, result);
        node->weight_count = path == 'w' ? width : node->weight_count;
    }
}

static void apply_node(const Node *node, const ReedJsonValue *matrix, double *point) {
    double v[3];
    for (int i = 0; i < 3; i++) {
        v[i] = point[i] * node->scale[i];
    }

    const double *q = node->rotation;
    double square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    double along = q[0] * v[0] + q[1] * v[1] + q[2] * v[2];
    for (int i = 0; i < 3; i++) {
        double across = q[(i + 1) % 3] * v[(i + 2) % 3] - q[(i + 2) % 3] * v[(i + 1) % 3];
        double turned = (2 * q[3] * q[3] - square) * v[i] + 2 * along * q[i] + 2 * q[3] * across;
        const ReedJsonValue *m = reed_json_item(matrix, i);
        point[i] = m ? m[0].number * v[0] + m[4].number * v[1] + m[8].number * v[2] + m[12].number
                     : turned / square + node->translation[i];
    }
}

/// How far a matrix sends the origin and the three axes from where the node does, for their size.
static double distance_from(const File *file, const Node *nodes, int node,
                            const ReedAffine *place) {
    const ReedJsonValue *sources = json_at(file->json, "nodes");
    double worst = 0;
    for (int corner = 0; corner < 4; corner++) {
        double p[3] = {corner == 0, corner == 1, corner == 2};
        ReedVec3 found = reed_affine_point(place, reed_vec3(corner == 0, corner == 1, corner == 2));
        for (int i = node; i >= 0; i = nodes[i].parent) {
            apply_node(&nodes[i], reed_json_member(&sources->items[i], "matrix"), p);
        }

        double gap = hypot(hypot(found.x - p[0], found.y - p[1]), found.z - p[2]);
        gap /= 1 + hypot(hypot(p[0], p[1]), p[2]);
        worst = gap <= worst ? worst : gap;
    }
    return worst;
}

/// The engine has its own order of nodes, so each is compared with the nearest of its name.
static void compare_pose(const File *file, const ReedJsonValue *clip, float time) {
    Node nodes[NODE_LIMIT] = {0};
    pose_nodes(file, clip, time, nodes);
    const ReedModelData *model;
    ReedPose pose;
    assert_true(reed_animator_pose(THE_PUPPET, &model, &pose));

    const ReedJsonValue *sources = json_at(file->json, "nodes");
    assert_int_equal(model->node_count, sources->count);
    for (int node = 0; node < (int)sources->count; node++) {
        const char *name = reed_json_string_or(reed_json_member(&sources->items[node], "name"), "");
        double least = INFINITY;
        for (uint32_t i = 0; i < model->node_count; i++) {
            if (strcmp(model->strings + model->nodes[i].name, name) == 0) {
                least = fmin(least, distance_from(file, nodes, node, &pose.nodes[i]));
            }
        }
        if (!(least < 2e-5)) {
            fail_msg("%s at %g s: node %d, \"%s\", is out by %g", playing(NULL), time, node, name,
                     least);
        }
        for (int i = 0; i < nodes[node].weight_count; i++) {
            assert_near(pose.weights[i], nodes[node].weights[i], 1e-5);
        }
    }
}

static void compare_clips(const char *path) {
    File file = open_file(path);
    ReedGame *game = theatre_open_with("", test_format(ACTOR("Puppet", "%s", "", ""), path));
    const ReedJsonValue *clips = json_at(file.json, "animations");
    ReedRandom random = {1};

    for (uint32_t i = 0; i < clips->count; i++) {
        const char *name = reed_json_string_or(reed_json_member(&clips->items[i], "name"), "");
        PLAY(*name ? name : test_format("clip%u", i), .loop = false);
        ReedAnimatorStatus status;
        assert_true(reed_animator_status(reed_game_world(game), named("Puppet"), NULL, &status));

        int count = clips->count > 20 ? 5 : 40;
        for (int n = 0; n < count; n++) {
            const float fixed[] = {0, status.duration, fminf(0.5f, status.duration)};
            float time = n < 3 ? fixed[n] : reed_random_range(&random, 0, status.duration);
            reed_animator_seek(THE_PUPPET, time, NULL);
            compare_pose(&file, &clips->items[i], time);
        }
    }
}

static void compare_if_animated(void *user, const char *path) {
    if (!reed_path_has_suffix(path, ".gltf") && !reed_path_has_suffix(path, ".glb")) {
        return;
    }

    File file = open_file(test_shared_path(path));
    if (reed_json_member(file.json, "animations")) {
        // A game reads nothing outside its project, which is this test's scratch folder.
        const char *folder = test_format("model%d", ++*(int *)user);
        assert_status(RUN("cp", "-r", "--no-preserve=mode", file.folder, folder), 0);
        compare_clips(test_format("%s/%s", folder, reed_path_name(path)));
    }
}

static void every_animated_sample_is_posed_as_its_file_says(void **state) {
    (void)state;
    int count = 0;
    reed_folder_walk(test_shared_path(""), compare_if_animated, &count);
    assert_true(count >= 10);
}

static void neighbours_may_have_any_keys_and_interpolation(void **state) {
    (void)state;
    static const Keys keys[] = {
        {"mixed", 0, "rotation", "0.1 0.7 2", STILL "0.99995 0 0 0.01 0 -0.6 0 -0.8"},
        {"mixed", 0, "translation", "0 1.5", "1 1 1 0 0 0 2 0 -1 0 3 0 1 2 3 9 9 9", "CUBICSPLINE"},
        {"mixed", 1, "rotation", "0 0.3 0.31 1.9", QUARTER_X QUARTER_Y QUARTER_Z STILL},
        {"mixed", 1, "scale", "0.5 1", "1 1 1 2 0.5 -1"},
        {"mixed", 2, "rotation", "0.25 0.5 1", QUARTER_X QUARTER_Y QUARTER_Z, "STEP"},
        {"mixed", 2, "scale", "0 0.2 1.7", "1 1 1 3 3 3 1 2 1"},
        {"mixed", 3, "rotation", "0 2", "0 0 0 0 " STILL "1 0 1 0 0 1 0 0 " QUARTER_Y "0 0 0 0",
         "CUBICSPLINE"},
        {"mixed", 3, "translation", "0.4 0.9", "0 0 0 5 4 3"},
        {"mixed", 3, "weights", "0 1", "0 0 0 1 2 0 1 -1 1 0 0 0", "CUBICSPLINE"},
        {0},
    };
    write_model("mixed.gltf",
                "{'name': 'a', 'children': [1]}, {'name': 'b', 'translation': [1, 0, 0], "
                "'children': [2]}, {'name': 'c', 'translation': [0, 1, 0], 'children': [3]},"
                "{'name': 'd', 'mesh': 0}",
                "0", keys);
    compare_clips("mixed.gltf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_animated_sample_is_posed_as_its_file_says),
        cmocka_unit_test(neighbours_may_have_any_keys_and_interpolation),
    };
    return RUN_TESTS(tests);
}
