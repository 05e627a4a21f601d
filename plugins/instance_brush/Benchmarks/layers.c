// Saves, loads and edits a layer of ten million tufts on rolling ground.
#include <reed/clock.h>
#include <reed/file.h>
#include <reed/hash.h>
#include <reed/layer.h>

#include <stdio.h>

enum {
    SIDE = 1000,
    DENSITY = 10,
    DAB_COUNT = 200,
    DAB_INSTANCES = 64,
    LOAD_COUNT = 3,
};

#define DAB_RADIUS 5.0f

static ReedInstance plant(ReedRandom *random, ReedVec2 corner, ReedVec2 size) {
    float x = corner.x + reed_random_range(random, 0, size.x);
    float z = corner.y + reed_random_range(random, 0, size.y);
    ReedInstance tuft = reed_instance_at(reed_vec3(x, 9 * sinf(x / 50) * cosf(z / 70), z));

    float tilt = reed_random_range(random, -15, 15);
    float scale = reed_random_range(random, 0.7f, 1.3f);
    float light = reed_random_range(random, 0.6f, 1);
    tuft.rotation = reed_quat_from_degrees(reed_vec3(tilt, reed_random_range(random, 0, 360), 0));
    tuft.scale = reed_vec3(scale, scale, scale);
    tuft.color = (ReedColor){light * reed_random_range(random, 0.7f, 1), light, light * 0.8f, 1};
    return tuft;
}

static ReedLayer *sow(ReedRandom *random) {
    ReedLayer *layer = reed_layer_create(NULL);
    ReedInstanceArray strip = {0};
    for (int x = 0; x < SIDE; x += 8) {
        strip.count = 0;
        for (int i = 0; i < 8 * SIDE * DENSITY; i++) {
            REED_ARRAY_PUSH(&strip, plant(random, (ReedVec2){(float)x, 0}, (ReedVec2){8, SIDE}));
        }
        reed_layer_add(layer, strip.items, strip.count);
    }
    REED_ARRAY_FREE(&strip);
    return layer;
}

/// As the brush does: look at what is there, record a change, and make it while a copy is shown.
static double dab(ReedLayer *layer, ReedRandom *random) {
    ReedVec2 size = {2 * DAB_RADIUS, 2 * DAB_RADIUS};
    float x = reed_random_range(random, 0, SIDE - size.x);
    ReedVec2 corner = {x, reed_random_range(random, 0, SIDE - size.y)};
    ReedInstance added[DAB_INSTANCES];
    for (int i = 0; i < DAB_INSTANCES; i++) {
        added[i] = plant(random, corner, size);
    }

    double start = reed_clock_seconds();
    ReedLayer *shown = reed_layer_copy(layer);
    ReedInstanceArray found = {0};
    ReedText change = {0};
    ReedBounds region = {{corner.x, -10, corner.y}, {corner.x + size.x, 10, corner.y + size.y}};
    reed_layer_find(layer, region, &found);
    reed_layer_record(layer, &(ReedLayerEdit){.added = added, .added_count = DAB_INSTANCES},
                      &change);
    reed_layer_apply(layer, reed_text_string(&change), false, NULL);

    reed_layer_destroy(shown);
    REED_ARRAY_FREE(&found);
    reed_text_free(&change);
    return reed_clock_seconds() - start;
}

static double load(const char *file) {
    double start = reed_clock_seconds();
    ReedBytes bytes = {0};
    reed_file_read(file, SIZE_MAX / 2, &bytes, NULL);
    ReedLayer *layer = reed_layer_read(reed_bytes_string(bytes), file, NULL);
    double seconds = reed_clock_seconds() - start;

    REED_ASSERT(layer);
    reed_layer_destroy(layer);
    reed_free(bytes.data);
    return seconds;
}

int main(void) {
    ReedPath folder;
    if (!reed_folder_create_temporary(&folder, NULL)) {
        return 1;
    }
    ReedPath file = reed_path_join(folder.text, "meadow" REED_LAYER_SUFFIX);
    ReedRandom random = {1};
    ReedLayer *layer = sow(&random);
    printf("layers: %u instances\n", reed_layer_count(layer));

    double start = reed_clock_seconds();
    reed_layer_save(layer, file.text, NULL);
    printf("save  %8.0f ms, %.2f bytes an instance\n", (reed_clock_seconds() - start) * 1000,
           (double)reed_file_info(file.text).size / reed_layer_count(layer));
    for (int i = 0; i < LOAD_COUNT; i++) {
        printf("load  %8.0f ms\n", load(file.text) * 1000);
    }

    double total = 0;
    double worst = 0;
    for (int i = 0; i < DAB_COUNT; i++) {
        double seconds = dab(layer, &random);
        total += seconds;
        worst = fmax(worst, seconds);
    }
    printf("dab   %8.2f ms on average, %.2f ms worst\n", total * 1000 / DAB_COUNT, worst * 1000);

    reed_layer_destroy(layer);
    reed_file_remove(folder.text, NULL);
    return 0;
}
