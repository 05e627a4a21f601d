// The scene of `reed bench foliage`: a walk through a square meadow, from its middle.
#include "meadow.h"

#include "../store/cells.h"

#include <reed/camera.h>
#include <reed/instance_layer.h>
#include <reed/transform.h>
#include <reed/visuals.h>

#define TUFT "plugins/instance_brush/Content/tuft.obj"
#define GRASS "plugins/instance_brush/Content/grass.material.json"

#define TUFTS_PER_SQUARE_METRE 10
#define EYE_HEIGHT 1.8f
#define WALK_METRES 20.0f

/// Cells are filled directly, on every thread, since a hundred million take long on one.
typedef struct Sowing {
    uint32_t count, cells_across;
    double side;
    Entry *entries;
} Sowing;

static ReedInstance make_tuft(ReedRandom *random, float x, float z) {
    ReedInstance tuft = reed_instance_at(reed_vec3(x, 0, z));
    float tilt = reed_random_range(random, -10, 10);
    tuft.rotation = reed_quat_from_degrees(reed_vec3(tilt, reed_random_range(random, 0, 360), 0));

    float dryness = sinf(x / 9 + 2 * sinf(z / 13)) * sinf(z / 11 + sinf(x / 31)) / 2 + 0.5f;
    float scale = reed_random_range(random, 0.75f, 1.25f);
    float light = reed_random_range(random, 0.75f, 1);
    tuft.scale = reed_vec3(scale, scale, scale);
    tuft.color = (ReedColor){light * reed_lerp(0.55f, 1, dryness), light, light * 0.8f, 1};
    return tuft;
}

/// How many tufts come before a place in the column of cells that starts at `x`.
static uint32_t count_before(const Sowing *sowing, double x, double width, double z) {
    return (uint32_t)llround(sowing->count * (x * sowing->side + width * z) /
                             (sowing->side * sowing->side));
}

static void sow_cells(void *user, uint32_t begin, uint32_t end) {
    const Sowing *sowing = user;
    Records records = {0};
    for (uint32_t index = begin; index < end; index++) {
        Steps cell = {(int32_t)(index / sowing->cells_across), 0,
                      (int32_t)(index % sowing->cells_across)};
        double x = cell.x * REED_LAYER_CELL_SIZE;
        double z = cell.z * REED_LAYER_CELL_SIZE;
        double width = fmin(sowing->side - x, REED_LAYER_CELL_SIZE);
        double depth = fmin(sowing->side - z, REED_LAYER_CELL_SIZE);
        uint32_t count =
            count_before(sowing, x, width, z + depth) - count_before(sowing, x, width, z);

        ReedRandom random = {reed_hash_integer(index)};
        records.count = 0;
        REED_ARRAY_EXTEND(&records, count);
        REED_ARRAY_EACH(record, &records) {
            Steps offset = {
                (int32_t)reed_random_below(&random, (uint32_t)(width * STEPS_PER_METRE))};
            offset.z = (int32_t)reed_random_below(&random, (uint32_t)(depth * STEPS_PER_METRE));
            ReedVec3 position = steps_position(cell, offset);
            ReedInstance tuft = make_tuft(&random, position.x, position.z);
            record_pack(&tuft, record);
        }
        records_sort(&records);
        sowing->entries[index] =
            (Entry){key_of(cell), cell_edit(key_of(cell), NULL, (Span){0}, span_of(&records))};
    }
    REED_ARRAY_FREE(&records);
}

static void sow(ReedWorld *world, ReedLayer *layer, uint32_t count, double side) {
    Sowing sowing = {count, (uint32_t)ceil(side / REED_LAYER_CELL_SIZE), side};
    uint32_t cell_count = sowing.cells_across * sowing.cells_across;
    sowing.entries = REED_NEW_ARRAY(Entry, cell_count);
    reed_jobs_parallel_for(reed_world_jobs(world), cell_count, sowing.cells_across, sow_cells,
                           &sowing);

    Entries entries = {0};
    for (uint32_t i = 0; i < cell_count; i++) {
        if (sowing.entries[i].cell) {
            REED_ARRAY_PUSH(&entries, sowing.entries[i]);
        }
    }
    reed_free(sowing.entries);
    table_release(layer->table);
    layer->table = table_create(entries);
}

/// The soil is of another colour than the grass, so that any gap in the grass shows.
static void add_surroundings(ReedWorld *world, ReedBenchStage *stage) {
    ReedVec3 middle = {stage->width / 2, 0, stage->width / 2};
    ReedEntity ground = reed_bench_place(world, middle, (ReedVec3){0});
    REED_WRITE(world, ground, ReedTransform)->scale = reed_vec3(stage->width, 1, stage->width);
    *REED_ADD(world, ground, ReedMesh) =
        (ReedMesh){reed_name("builtin:plane"), {0.2f, 0.14f, 0.08f, 1}};

    ReedLight *sun =
        REED_ADD(world, reed_bench_place(world, middle, reed_vec3(-40, -50, 0)), ReedLight);
    sun->type = REED_LIGHT_DIRECTIONAL;
    sun->color = (ReedColor){1, 0.93f, 0.8f, 1};
    sun->intensity = 1.5f;

    stage->camera = reed_bench_place(world, middle, (ReedVec3){0});
    REED_ADD(world, stage->camera, ReedCamera)->far = 2 * stage->width;
}

static bool count_triangles(ReedAssets *assets, double *count, ReedError *error) {
    ReedAsset tuft = reed_asset_load(assets, REED_ASSET_MODEL, reed_name(TUFT));
    reed_asset_wait(assets, tuft);
    const ReedModelData *model = reed_asset_model(assets, tuft);
    if (model) {
        *count = (double)reed_model_triangle_count(model);
    } else {
        *error = *reed_asset_error(assets, tuft);
    }
    reed_asset_release(assets, tuft);
    return model != NULL;
}

static bool build(ReedBenchStage *stage, ReedError *error) {
    ReedWorld *world = reed_game_world(stage->game);
    double side = sqrt((double)stage->counts[0] / TUFTS_PER_SQUARE_METRE);
    stage->width = (float)side;
    add_surroundings(world, stage);

    ReedEntity entity = reed_bench_place(world, (ReedVec3){0}, (ReedVec3){0});
    REED_ADD(world, entity, ReedInstanceLayer);
    ReedLayer *layer = reed_entity_layer(world, entity);
    ReedLayerSettings settings = *reed_layer_settings(layer);
    settings.model = reed_name(TUFT);
    settings.material = reed_name(GRASS);
    settings.sway = 0.2f;
    reed_layer_configure(layer, &settings);
    sow(world, layer, stage->counts[0], side);

    stage->figures[0] = (ReedBenchFigure){"instances", reed_layer_count(layer)};
    stage->figures[1] = (ReedBenchFigure){"metres_across", side};
    stage->figures[2] = (ReedBenchFigure){"triangles_each"};
    return count_triangles(reed_game_assets(stage->game), &stage->figures[2].value, error);
}

/// It turns once round, to see the grass with the sun and against it.
static void fly(const ReedBenchStage *stage, float progress) {
    ReedTransform *transform =
        REED_WRITE(reed_game_world(stage->game), stage->camera, ReedTransform);
    float walked = progress * fminf(WALK_METRES, stage->width / 4);
    transform->position = reed_vec3(stage->width / 2, EYE_HEIGHT, stage->width / 2 - walked);
    transform->rotation = reed_quat_from_degrees(reed_vec3(-5, 360 * progress, 0));
}

const ReedBenchScene meadow_scene = {
    .name = "foliage",
    .project = "templates/empty",
    .counts = {{"--instances", 10000000, 20000, 1, REED_LAYER_INSTANCE_LIMIT}},
    .compares = true,
    .build = build,
    .fly = fly,
};
