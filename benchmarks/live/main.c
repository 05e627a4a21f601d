// From saving a C file to its new code running in a game, which is headless and so has a core busy.
#include "measuring.h"
#include <reed/clock.h>
#include <reed/log.h>
#include <reed/process.h>
#include <reed/text.h>

#include <stdio.h>

#define PATIENCE_SECONDS 60
#define POLL_SECONDS 0.001

enum {
    SAVE_COUNT = 7,
    ENTITY_COUNT = 10000
};

static const char header[] =
    "#include <reed/Traffic.reflect.h>\n"
    "REED_COMPONENT()\n"
    "typedef struct Car { float speed; float field_%d[%d] REED_FIELD(.hidden = true); } Car;\n";

/// It makes the file "ran" in its first tick.
static const char source[] =
    "#include <car.h>\n"
    "#include <reed/game.h>\n"
    "static void drive(ReedContext context, ReedBatch batch) {\n"
    "    static bool has_run;\n"
    "    Car *cars = reed_column_write_batch(REED_COLUMN(context.world, Car), batch);\n"
    "    REED_BATCH_EACH(i, batch) { cars[i].speed += %d + %d; }\n"
    "    const char *root = reed_project_root(reed_world_object(context.world, \"ReedProject\"));\n"
    "    has_run = has_run || reed_folder_create(reed_path_join(root, \"ran\").text, NULL);\n"
    "}\n"
    "static bool startup(ReedHost *host, ReedError *error) {\n"
    "    static const ReedSystem system = {\"drive\", .aspect = {.all = {REED_TYPE(Car)}},\n"
    "                                      .process = drive};\n"
    "    reed_host_provide(host, REED_SYSTEM_SERVICE, &system);\n"
    "    return true;\n"
    "}\n"
    "REED_MODULE(Traffic, .types = &reed_Traffic_types, .startup = startup);\n";

static void save(const char *folder, const char *path, const char *format, int version) {
    ReedText text = {0};
    reed_text_format(&text, format, version, version);
    reed_file_write_cache(reed_path_join(folder, path).text, reed_text_string(&text), NULL);
    reed_text_free(&text);
}

static void write_project(const char *folder) {
    ReedText scene = {0};
    for (int i = 0; i < ENTITY_COUNT; i++) {
        reed_text_format(&scene, "%s{\"components\": {\"car\": {}}}",
                         i > 0 ? "," : "{\"entities\": [");
    }
    reed_text_add(&scene, "]}");
    save(folder, "scenes/main.scene.json", scene.text, 0);
    reed_text_free(&scene);

    save(folder, "reed.json", "{}", 0);
    save(folder, "source/Traffic/Public/car.h", header, 1);
    save(folder, "source/Traffic/Private/car.c", source, 1);
}

static bool wait_for_new_code(const char *folder) {
    ReedPath sign = reed_path_join(folder, "ran");
    double deadline = reed_clock_seconds() + PATIENCE_SECONDS;
    while (reed_file_info(sign.text).kind == REED_FILE_MISSING) {
        if (reed_clock_seconds() > deadline) {
            return false;
        }
        reed_clock_sleep(POLL_SECONDS);
    }
    return reed_file_remove(sign.text, NULL);
}

static bool measure(const char *name, const char *folder, const char *path, const char *format) {
    double times[SAVE_COUNT];
    for (int i = 0; i < SAVE_COUNT; i++) {
        double start = reed_clock_seconds();
        save(folder, path, format, i + 2);
        if (!wait_for_new_code(folder)) {
            return false;
        }
        times[i] = (reed_clock_seconds() - start) * 1000;
    }

    sort_times(times, SAVE_COUNT);
    printf("%-32s %6.0f ms %6.0f ms\n", name, times[SAVE_COUNT / 2], times[SAVE_COUNT - 1]);
    return true;
}

int main(void) {
    ReedPath reed = reed_path_join(reed_path_program_folder().text, "../../bin/reed");
    ReedPath folder;
    ReedError error;
    ReedProcess *game = NULL;
    if (reed_folder_create_temporary(&folder, &error)) {
        write_project(folder.text);
        game = reed_process_start(
            (const char *const[]){reed.text, "play", folder.text, "--headless", NULL}, &error);
    }
    if (!game) {
        reed_log_error(REED_LOG_ERROR, "live", &error);
        return 1;
    }

    printf("From a save to the new code's first tick, with %d entities: the median and the worst "
           "of %d\n",
           ENTITY_COUNT, SAVE_COUNT);
    bool done =
        wait_for_new_code(folder.text) &&
        measure("A source file", folder.text, "source/Traffic/Private/car.c", source) &&
        measure("A header, with migration", folder.text, "source/Traffic/Public/car.h", header);

    reed_process_interrupt(game);
    ReedProcessResult result = reed_process_finish(game);
    fputs(done ? "" : result.log.data, stderr);
    reed_process_result_free(&result);
    reed_file_remove(folder.text, NULL);
    return done ? 0 : 1;
}
