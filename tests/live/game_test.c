// Swapping modules under a running game.
#include "garage.h"

#include <reed/asset_type.h>

#include <stdio.h>

#define TRAFFIC_LIBRARY ".reed/lib/libreed_Traffic.so"

// clang-format off
static const char first_types[] = CODE(
    REED_COMPONENT() typedef struct Car {
        float rate REED_FIELD(.initial = 1);
        float distance;
        int32_t dents;
        int32_t starts;
    } Car;
    REED_SETTINGS(.name = "traffic") typedef struct Rules { float factor; } Rules;
    REED_STRUCT() typedef struct Meter { ReedColumn *car; int32_t steps, arrivals; } Meter;
    REED_FUNCTION(.name = "traffic.old") int32_t old(void););

static const char second_types[] = CODE(
    REED_COMPONENT() typedef struct Car {
        int32_t starts;
        ReedVec3 paint REED_FIELD(.initial = {1, 2, 3});
        double distance;
        float speed REED_FIELD(.was = "rate", .initial = 5);
    } Car;
    REED_COMPONENT() typedef struct Siren {
        int32_t wails;
        ReedList echoes REED_FIELD(.of = Siren);
    } Siren;
    REED_SETTINGS(.name = "traffic") typedef struct Rules { int32_t lanes; double factor; } Rules;
    REED_STRUCT() typedef struct Meter { double arrivals, steps; ReedColumn *car; } Meter;);

static const char functions[] = CODE(
    REED_FUNCTION(.name = "traffic.steps") int32_t count_steps(Meter *meter);
    REED_FUNCTION(.name = "traffic.arrivals") int32_t count_arrivals(Meter *meter);
    REED_FUNCTION(.name = "traffic.ticks") int32_t count_ticks(Depot *depot);
    REED_METHOD(.name = "car.version") int32_t version(Car *car););

/// It uses each way in which a module can hand its code to a game.
static const char traffic[] = CODE(
    struct Depot { int32_t ticks; };
    int32_t old(void) { return 0; }
    int32_t count_steps(Meter *meter) { return meter->steps; }
    int32_t count_arrivals(Meter *meter) { return meter->arrivals; }
    int32_t count_ticks(Depot *depot) { return depot->ticks; }
    int32_t version(Car *car) { return VERSION; }

    static void start_car(ReedContext context, ReedEntity car) {
        REED_WRITE(context.world, car, Car)->starts++;
    }
    static void hear(void *user, ReedEntity entity) {}
    static bool initialize(ReedContext context, ReedError *error) {
        reed_lifecycle_add(context.world, &(ReedLifecycle){REED_TYPE(Car), .start = start_car});
        reed_world_add_hooks(context.world, &(ReedEntityHooks){.destroyed = hear});
        reed_watch_create(((Meter *)context.self)->car);
        return FAILURE != 1 || reed_error_set(error, NULL, "no fuel");
    }
    static void count(ReedContext context) { ((Meter *)context.self)->steps++; }
    static void arrive(ReedContext context, ReedBatch batch) {
        ((Meter *)context.self)->arrivals += batch.count;
    }
    static void drive(ReedContext context, ReedBatch batch) {
        Rules *rules = REED_PROJECT_SETTINGS(reed_world_object(context.world, "ReedProject"), Rules);
        Car *cars = reed_column_write_batch(((Meter *)context.self)->car, batch);
        REED_BATCH_EACH(i, batch) { cars[i].distance += cars[i].SPEED * rules->factor * VERSION; }
    }

    static void *open_depot(ReedGame *game, const ReedGameDesc *desc, ReedWorldConfig *config) {
        Depot *depot = REED_NEW(Depot);
        reed_config_add_object(config, "Depot", NULL, depot);
        return depot;
    }
    static void end_tick(void *depot) { ((Depot *)depot)->ticks++; }
    static void *load_map(const ReedProject *project, const char *path, ReedProblems *problems) {
        int *map = REED_NEW(int);
        *map = VERSION;
        return map;
    }

    static bool startup(ReedHost *host, ReedError *error) {
        static const ReedSystem system = {"drive", .type = REED_TYPE(Meter),
            .aspect = {.all = {REED_TYPE(Car)}}, .initialize = initialize, .begin = count,
            .process = drive, .inserted = arrive};
        static const ReedSubsystem depot = {open_depot, .end_tick = end_tick, .destroy = reed_free};
        static const ReedAssetType map = {"map", {".map"}, load_map, reed_free};
        reed_host_provide(host, REED_SYSTEM_SERVICE, &system);
        reed_host_provide(host, REED_SUBSYSTEM_SERVICE, &depot);
        reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &map);
        return FAILURE != 2 || reed_error_set(error, NULL, "no licence");
    }
    REED_MODULE(Traffic, .types = &reed_Traffic_types, .functions = &reed_Traffic_functions,
                .startup = startup););
// clang-format on

typedef enum Failure {
    NO_FAILURE,
    IN_SYSTEM,
    IN_STARTUP
} Failure;

static void write_traffic(const char *members, int version, Failure failure) {
    write_module("Traffic", test_format("'public_dependencies': ['runtime']%s", members),
                 test_format("#include <reed/world.h>\ntypedef struct Depot Depot;\n%s\n%s",
                             version == 1 ? first_types : second_types, functions),
                 test_format("#include <reed/asset_type.h>\n#include <reed/subsystem.h>\n"
                             "#define VERSION %d\n#define SPEED %s\n#define FAILURE %d\n%s",
                             version, version == 1 ? "rate" : "speed", failure, traffic));
}

static ReedGame *play_traffic(const char *members) {
    write_project("{'name': 'Taxi', 'components': {'car': {'rate': 2, 'dents': 7}}}");
    test_write("reed.json", json("{'traffic': {'factor': 10}}"));
    test_write("prefabs/van.prefab.json", json("{'entities': [{'components': {'car': {}}}]}"));
    test_write("prefabs/wreck.prefab.json",
               json("{'entities': [{'components': {'car': {'rate': 4, 'dents': 1}}}]}"));
    test_write("scripts/main.lua", "");
    write_traffic(members, 1, NO_FAILURE);

    ReedGame *game = garage_play();
    evaluate(game, "taxi = reed.find('Taxi') car = taxi.car steps = reed.traffic.steps\n"
                   "reed.spawn('prefabs/van.prefab.json'):destroy()\n"
                   "reed.spawn('prefabs/wreck.prefab.json'):destroy()");
    run_ticks(game, 3);
    return game;
}

static const char *system_order(const ReedGame *game) {
    const char *order = "";
    for (uint32_t i = 0; i < reed_world_system_count(reed_game_world(game)); i++) {
        order = test_format("%s %s", order, reed_world_system(reed_game_world(game), i).name);
    }
    return order;
}

static int count_loaded_libraries(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    int count = 0;
    for (char line[REED_PATH_CAPACITY]; fgets(line, sizeof line, maps);) {
        count += strstr(line, "libreed_Traffic.so") && strstr(line, " r-xp ");
    }
    fclose(maps);
    return count;
}

static void count_file(void *count, const char *name) {
    (void)name;
    ++*(int *)count;
}

/// Each tick adds 2 × 10 × the version.
static void check_a_hundred_reloads(ReedGame *game, ReedString first, ReedString second) {
    evaluate(game, "car.distance = 0");
    for (int i = 0; i < 100; i++) {
        assert_true(reed_file_write_cache(TRAFFIC_LIBRARY, i % 2 == 0 ? first : second, NULL));
        assert_string_equal(garage_swap(), "");
        evaluate(game, "reed.spawn('prefabs/van.prefab.json'):destroy()");
        run_ticks(game, 1);
    }
    assert_string_equal(evaluate(game, "car.distance, car.starts, steps()"), "3000\t1\t104");
    assert_int_equal(count_loaded_libraries(), 1);

    int copy_count = 0;
    reed_folder_list(".reed/lib/swapped", count_file, &copy_count);
    assert_int_equal(copy_count, 1);
}

static void test_the_world_outlives_its_code(void **state) {
    (void)state;
    ReedGame *game = play_traffic("");
    ReedString first = test_read(TRAFFIC_LIBRARY);
    const char *order = system_order(game);
    assert_string_equal(evaluate(game, "car.distance, car:version(), steps()"), "60.0\t1\t3");
    evaluate(game, "old = reed.traffic.old");

    ReedAssets *assets = reed_game_assets(game);
    const ReedHost *host = reed_world_object(reed_game_world(game), "ReedHost");
    ReedAsset map =
        reed_asset_load_as(assets, reed_asset_type_named(host, "map"), reed_name("a.map"));

    write_traffic("", 2, NO_FAILURE);
    assert_string_equal(garage_rebuild(), "");
    assert_string_equal(evaluate(game, "car.distance, car.speed, car.paint.z"), "60\t2.0\t3.0");
    run_ticks(game, 1);
    assert_string_equal(evaluate(game, "car.distance, car:version(), car.starts"), "100\t2\t1");
    assert_string_equal(evaluate(game, "steps(), reed.traffic.arrivals(), reed.traffic.ticks()"),
                        "4\t1\t1");
    assert_string_equal(system_order(game), order);

    assert_string_equal(evaluate(game, "taxi:add('siren', {wails = 3}).wails"), "3");
    assert_contains(evaluate(game, "car.dents"), "car has no \"dents\"");
    assert_contains(evaluate(game, "old()"), "traffic.old is no longer in its module");

    // One file reads as before and gets the new default; the other names a field that is gone.
    assert_string_equal(evaluate(game, "reed.spawn('prefabs/van.prefab.json').car.speed"), "5.0");
    assert_string_equal(evaluate(game, "reed.spawn('prefabs/wreck.prefab.json').car.speed"), "4.0");
    reed_asset_wait(assets, map);
    assert_int_equal(*(const int *)reed_asset_data(assets, map), 2);

    check_a_hundred_reloads(game, first, test_read(TRAFFIC_LIBRARY));
    assert_string_equal(evaluate(game, "taxi.siren.wails"), "3");
}

static void test_old_code_runs_on_and_loses_nothing_when_new_code_fails(void **state) {
    (void)state;
    ReedGame *game = play_traffic("");
    uint64_t hash = reed_world_hash(reed_game_world(game));

    write_traffic("", 2, IN_STARTUP);
    assert_contains(garage_rebuild(), "module \"Traffic\" failed to start: no licence");
    write_traffic("", 2, IN_SYSTEM);
    assert_contains(garage_rebuild(), "no fuel");
    test_write(TRAFFIC_LIBRARY, REED_MODULE_STAMP_PREFIX REED_VERSION);
    assert_contains(garage_swap(), "cannot load the library");
    test_write("source/Traffic/Traffic.module.json", "{");
    assert_contains(garage_swap(), "Traffic.module.json");

    assert_int_equal(reed_world_hash(reed_game_world(game)), hash);
    run_ticks(game, 1);
    assert_string_equal(evaluate(game, "car.distance, car.dents, car:version(), steps()"),
                        "80.0\t7\t1\t4");
    assert_int_equal(count_loaded_libraries(), 1);

    assert_true(reed_file_remove("source/Traffic", NULL));
    assert_string_equal(garage_rebuild(), "");
    run_ticks(game, 1);
    assert_null(reed_world_find_column(reed_game_world(game), reed_string("car")));
    assert_int_equal(count_loaded_libraries(), 0);
}

static void write_counter(const char *name, const char *members, const char *value) {
    write_module(name, members,
                 test_format("REED_FUNCTION(.name = \"%s.get\") int32_t get_%s(void);", name, name),
                 test_format("int32_t get_base(void);\nstatic int calls;\nint32_t get_%s(void) { "
                             "return %s + calls++; }\n"
                             "REED_MODULE(%s, .functions = &reed_%s_functions);",
                             name, value, name, name));
}

static void test_dependents_are_swapped_and_others_are_not(void **state) {
    (void)state;
    write_project("");
    test_write("scripts/main.lua", "");
    write_counter("base", "'public_dependencies': ['core']", "100");
    write_counter("top", "'public_dependencies': ['base']", "get_base()");
    ReedGame *game = garage_play();
    assert_string_equal(evaluate(game, "reed.top.get(), reed.top.get()"), "100\t102");

    write_counter("other", "'public_dependencies': ['core']", "0");
    assert_string_equal(garage_rebuild(), "");
    assert_string_equal(evaluate(game, "reed.top.get(), reed.other.get()"), "104\t0");

    write_counter("base", "'public_dependencies': ['core']", "200");
    assert_string_equal(garage_rebuild(), "");
    assert_string_equal(evaluate(game, "reed.top.get(), reed.other.get()"), "200\t1");
}

static void test_a_module_that_starts_late_joins_the_game(void **state) {
    (void)state;
    ReedGame *game = play_traffic(", 'loading_phase': 'None'");
    assert_string_equal(evaluate(game, "car.distance"), "0.0");
    assert_contains(evaluate(game, "steps()"), "there is no Meter");

    evaluate(game, "reed.modules.start('Traffic')");
    run_ticks(game, 2);
    assert_string_equal(evaluate(game, "car.distance, car.starts, steps(), reed.traffic.ticks()"),
                        "40.0\t1\t2\t2");

    test_write("source/Traffic/Traffic.module.json",
               json("{'public_dependencies': ['runtime'], 'loading_phase': 'PostEngineInit'}"));
    ReedProcessResult result = REED_OK("play", "--headless", "--ticks=2", "--dump=-");
    const ReedJsonValue *taxi = dumped_entity(parse_json(reed_bytes_string(result.output)), "Taxi");
    assert_near(json_at(taxi, "components.car.distance")->number, 40, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_world_outlives_its_code),
        cmocka_unit_test(test_old_code_runs_on_and_loses_nothing_when_new_code_fails),
        cmocka_unit_test(test_dependents_are_swapped_and_others_are_not),
        cmocka_unit_test(test_a_module_that_starts_late_joins_the_game),
    };
    return RUN_TESTS(tests);
}
