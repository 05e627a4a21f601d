// The city of `reed bench city`, made of the town sample's models.
#include "scene.h"

#include <reed/camera.h>
#include <reed/hash.h>
#include <reed/transform.h>
#include <reed/visuals.h>

#define MODEL_FOLDER "assets/models"

/// The city is square blocks with streets between. A block is a grid of plots, a model on each.
#define PLOT_METRES 10.0f
#define STREET_METRES 10.0f
enum {
    PLOTS_ACROSS = 5,
    PLOTS_IN_BLOCK = PLOTS_ACROSS * PLOTS_ACROSS
};
#define BLOCK_METRES (PLOTS_ACROSS * PLOT_METRES + STREET_METRES)

enum {
    BUILDINGS,
    TREES,
    PROPS,
    GROUP_COUNT
};

typedef struct Model {
    ReedName path;
    ReedAsset asset;
    bool is_used;
} Model;

typedef struct City {
    uint32_t mesh_count, light_count, model_count;
    uint64_t triangle_count; ///< Of all the meshes, at full detail.
    float width;             ///< Metres.
    ReedEntity camera;
} City;

typedef struct Builder {
    City *city;
    ReedWorld *world;
    ReedAssets *assets;
    ReedRandom random;
    REED_ARRAY(Model) groups[GROUP_COUNT];
    uint32_t blocks_across;
} Builder;

static void find_model(void *user, const char *name) {
    static const char *const prefixes[GROUP_COUNT] = {"building_", "tree_", "prop_"};
    Builder *builder = user;

    for (int group = 0; group < GROUP_COUNT; group++) {
        if (strncmp(name, prefixes[group], strlen(prefixes[group])) == 0 &&
            reed_path_has_suffix(name, ".gltf")) {
            ReedName path = reed_name(reed_path_join(MODEL_FOLDER, name).text);
            REED_ARRAY_PUSH(
                &builder->groups[group],
                (Model){path, reed_asset_load(builder->assets, REED_ASSET_MODEL, path)});
        }
    }
}

static bool load_models(Builder *builder, const ReedProject *project, ReedError *error) {
    ReedPath folder = reed_path_join(reed_project_root(project), MODEL_FOLDER);
    reed_folder_walk(folder.text, find_model, builder);
    reed_assets_wait(builder->assets);

    for (int group = 0; group < GROUP_COUNT; group++) {
        if (builder->groups[group].count == 0) {
            return reed_error_set(error, folder.text, "the town sample's models are missing");
        }
        REED_ARRAY_EACH(model, &builder->groups[group]) {
            if (reed_asset_error(builder->assets, model->asset)) {
                *error = *reed_asset_error(builder->assets, model->asset);
                return false;
            }
        }
    }
    return true;
}

static ReedEntity place(Builder *builder, ReedVec3 position, ReedVec3 degrees, ReedVec3 scale) {
    ReedEntity entity = reed_bench_place(builder->world, position, degrees);
    REED_WRITE(builder->world, entity, ReedTransform)->scale = scale;
    return entity;
}

/// The middle of a block, counted along rows. The city's middle is the origin.
static ReedVec3 block_middle(const Builder *builder, uint32_t block) {
    uint32_t row = block / builder->blocks_across;
    uint32_t column = block % builder->blocks_across;
    float first = (BLOCK_METRES - builder->city->width) / 2;
    return reed_vec3(first + (float)column * BLOCK_METRES, 0, first + (float)row * BLOCK_METRES);
}

/// Buildings face the streets, around a yard of trees and props.
static void fill_plot(Builder *builder, uint32_t plot) {
    int x = (int)(plot % PLOTS_ACROSS) - PLOTS_ACROSS / 2;
    int z = (int)(plot % PLOTS_IN_BLOCK / PLOTS_ACROSS) - PLOTS_ACROSS / 2;
    bool faces_z = z == PLOTS_ACROSS / 2 || z == -PLOTS_ACROSS / 2;
    bool is_edge = faces_z || x == PLOTS_ACROSS / 2 || x == -PLOTS_ACROSS / 2;

    uint32_t roll = reed_random_below(&builder->random, 10);
    int group = is_edge && roll < 8 ? BUILDINGS : roll % 2 == 0 ? TREES : PROPS;
    Model *model = &builder->groups[group]
                        .items[reed_random_below(&builder->random, builder->groups[group].count)];

    float facing = faces_z ? (z > 0 ? 0.0f : 180.0f) : (x > 0 ? 90.0f : -90.0f);
    float yaw = group == BUILDINGS ? facing : reed_random_range(&builder->random, 0, 360);
    float scale = reed_random_range(&builder->random, 0.85f, 1);
    ReedVec3 position = reed_vec3_add_scaled(block_middle(builder, plot / PLOTS_IN_BLOCK),
                                             reed_vec3((float)x, 0, (float)z), PLOT_METRES);

    ReedEntity entity =
        place(builder, position, reed_vec3(0, yaw, 0), reed_vec3(scale, scale, scale));
    REED_ADD(builder->world, entity, ReedMesh)->model = model->path;

    builder->city->model_count += !model->is_used;
    builder->city->triangle_count +=
        reed_model_triangle_count(reed_asset_model(builder->assets, model->asset));
    model->is_used = true;
}

/// Lamps hang over the streets that the camera flies along and beside, where they cost the most.
static void add_lamp(Builder *builder, uint32_t number) {
    ReedRandom *random = &builder->random;
    float width = builder->city->width;
    float street = roundf(reed_random_range(random, -3, 3)) * fminf(BLOCK_METRES, width / 8);
    ReedVec3 position = {street + reed_random_range(random, -3, 3), 6,
                         reed_random_range(random, -0.1f, 0.5f) * width};
    ReedEntity entity = place(builder, position, reed_vec3(-90, 0, 0), reed_vec3(1, 1, 1));

    ReedLight *light = REED_ADD(builder->world, entity, ReedLight);
    light->type = number % 2 == 0 ? REED_LIGHT_POINT : REED_LIGHT_SPOT;
    light->color = (ReedColor){1, reed_random_range(random, 0.5f, 0.9f),
                               reed_random_range(random, 0.2f, 0.6f), 1};
    light->intensity = 20;
    light->range = 25;
    light->outer_angle = 50;
}

static void populate(Builder *builder) {
    City *city = builder->city;
    ReedWorld *world = builder->world;
    ReedVec3 zero = {0, 0, 0};
    ReedVec3 one = {1, 1, 1};

    // An even number of blocks puts a street down the middle.
    builder->blocks_across =
        2 * (uint32_t)ceil(sqrt((double)city->mesh_count / PLOTS_IN_BLOCK) / 2);
    city->width = (float)builder->blocks_across * BLOCK_METRES;

    // The last row of blocks is the one that may be left unfinished, so start from the camera's
    // end.
    uint32_t plot_count = builder->blocks_across * builder->blocks_across * PLOTS_IN_BLOCK;
    for (uint32_t i = 0; i < city->mesh_count; i++) {
        fill_plot(builder, plot_count - 1 - i);
    }
    for (uint32_t i = 0; i < city->light_count; i++) {
        add_lamp(builder, i);
    }

    ReedEntity ground = place(builder, zero, zero, reed_vec3(4 * city->width, 1, 4 * city->width));
    *REED_ADD(world, ground, ReedMesh) =
        (ReedMesh){reed_name("builtin:plane"), {0.42f, 0.4f, 0.34f, 1}, true};

    ReedLight *sun = REED_ADD(world, place(builder, zero, reed_vec3(-35, -50, 0), one), ReedLight);
    sun->type = REED_LIGHT_DIRECTIONAL;
    sun->color = (ReedColor){1, 0.9f, 0.76f, 1};
    sun->intensity = 1.4f;

    city->camera = place(builder, zero, zero, one);
    REED_ADD(world, city->camera, ReedCamera)->far = 4 * city->width;
}

static void describe(const City *city, ReedBenchStage *stage) {
    stage->camera = city->camera;
    stage->width = city->width;
    stage->figures[0] = (ReedBenchFigure){"meshes", city->mesh_count};
    stage->figures[1] = (ReedBenchFigure){"models", city->model_count};
    stage->figures[2] =
        (ReedBenchFigure){"average_triangles", (double)city->triangle_count / city->mesh_count};
    stage->figures[3] = (ReedBenchFigure){"lights", city->light_count};
}

static bool build(ReedBenchStage *stage, ReedError *error) {
    ReedGame *game = stage->game;
    City city = {stage->counts[0], stage->counts[1]};
    Builder builder = {&city, reed_game_world(game), reed_game_assets(game), {1}};
    bool loaded = load_models(&builder, reed_game_project(game), error);
    if (loaded) {
        populate(&builder);
        describe(&city, stage);

        // The entities take hold of the models before this lets go of them.
        reed_scene_settle(builder.world);
        reed_game_wait_for_assets(game);
    }

    for (int group = 0; group < GROUP_COUNT; group++) {
        REED_ARRAY_EACH(model, &builder.groups[group]) {
            reed_asset_release(builder.assets, model->asset);
        }
        REED_ARRAY_FREE(&builder.groups[group]);
    }
    return loaded;
}

/// From a street at one edge to high over the middle.
static void fly(const ReedBenchStage *stage, float progress) {
    float climb = progress * progress;
    ReedTransform *transform =
        REED_WRITE(reed_game_world(stage->game), stage->camera, ReedTransform);
    transform->position = reed_vec3(0, reed_lerp(3, stage->width / 32, climb),
                                    reed_lerp(0.48f, 0.1f, progress) * stage->width);
    transform->rotation =
        reed_quat_from_degrees(reed_vec3(-18 * climb, 25 * sinf(2 * REED_PI * progress), 0));
}

const ReedBenchScene city_scene = {
    .name = "city",
    .project = "samples/town",
    .counts = {{"--meshes", 100000, 400, 1, 1000000},
               {"--lights", 1000, 20, 0, REED_LOCAL_LIGHT_LIMIT}},
    .compares = true,
    .build = build,
    .fly = fly,
};
