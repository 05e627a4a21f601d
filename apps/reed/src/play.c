#include "command.h"

#include <reed/audio.h>
#include <reed/clock.h>
#include <reed/game.h>
#include <reed/hash.h>
#include <reed/process.h>

bool load_game(ReedGame *game, const Arguments *arguments) {
    const ReedProjectSettings *settings =
        REED_PROJECT_SETTINGS(reed_game_project(game), ReedProjectSettings);
    const char *scene = arguments_value(arguments, "--scene");
    const char *input = arguments_value(arguments, "--input");

    // A broken script does not keep the others from playing.
    reed_script_load(reed_game_script(game), NULL);

    ReedProblems problems = {0};
    bool loaded =
        (!input || reed_input_load_script(reed_game_input(game), input, &problems)) &&
        reed_scene_change(reed_game_world(game),
                          scene ? scene : reed_name_text(settings->start_scene), NULL, &problems);
    reed_problems_flush(&problems, "scene");
    reed_problems_free(&problems);
    return loaded;
}

static Status dump(ReedGame *game, const char *path) {
    ReedJsonWriter writer = {0};
    reed_script_publish(reed_game_script(game));
    reed_scene_dump(reed_game_world(game), &writer);
    Status status = write_result(path, reed_text_string(&writer.text));
    reed_text_free(&writer.text);
    return status;
}

static bool play_and_record(ReedGame *game, const ReedPlayOptions *options, const char *audio_path,
                            ReedError *error) {
    ReedAudio *audio = reed_world_object(reed_game_world(game), "ReedAudio");
    return (!audio_path || reed_audio_start_recording(audio, audio_path, error)) &&
           reed_game_play(game, options, error) &&
           (!audio_path || reed_audio_finish_recording(audio, error));
}

static Status play(const ReedGameDesc *desc, const ReedPlayOptions *options,
                   const Arguments *arguments) {
    ReedError error;
    ReedGame *game = reed_game_create(desc, &error);
    if (!game) {
        return failure(&error);
    }

    Status status = STATUS_FAILURE;
    if (load_game(game, arguments)) {
        reed_process_catch_interrupts();
        const char *audio_path = arguments_value(arguments, "--audio-out");
        status =
            play_and_record(game, options, audio_path, &error) ? STATUS_SUCCESS : failure(&error);

        const char *dump_path = arguments_value(arguments, "--dump");
        if (dump_path && status == STATUS_SUCCESS) {
            status = dump(game, dump_path);
        }
    }

    bool had_no_errors = reed_game_destroy(game);
    return had_no_errors || !desc->headless ? status : STATUS_FAILURE;
}

static uint64_t fresh_seed(void) {
    double now = reed_clock_seconds();
    return reed_hash_bytes(&now, sizeof now, 0);
}

static Status run(ReedHost *host, const Arguments *arguments) {
    ReedPlayOptions options = {REED_NO_TICK_LIMIT,
                               .screenshot = arguments_value(arguments, "--screenshot")};
    uint64_t seed = arguments_value(arguments, "--headless") ? 0 : fresh_seed();
    if (!arguments_integer(arguments, "--seed", 0, UINT64_MAX, &seed) ||
        !arguments_integer(arguments, "--ticks", 0, UINT32_MAX, &options.tick_limit) ||
        !arguments_size(arguments, &options.width, &options.height)) {
        return STATUS_USAGE;
    }

    ReedGameDesc desc = {host, open_project(host, arguments->operand),
                         .save_folder = arguments_value(arguments, "--save-dir"),
                         .headless = arguments_value(arguments, "--headless") != NULL,
                         .seed = seed};
    if (!desc.project) {
        return STATUS_FAILURE;
    }

    Status status = arguments_apply_settings(arguments, desc.project)
                        ? play(&desc, &options, arguments)
                        : STATUS_USAGE;
    reed_project_close(desc.project);
    return status;
}

const Command play_command = {
    .name = "play",
    .operand = "[DIR]",
    .summary = "Runs the game.",
    .example = "reed play crates --headless --ticks 60 --screenshot crates.png",
    .options =
        {
            {"--scene", "PATH", "Start there, not in the project's start scene."},
            {"--headless", NULL, "No window, as fast as it can. Uses the GPU only for a picture."},
            {"--ticks", "N", "Stop after N fixed ticks; 0 loads the scene and stops."},
            {"--input", "FILE", "Scripted input, one event a line, such as `30 key down W`."},
            OPTION_SCREENSHOT,
            OPTION_SIZE,
            {"--audio-out", "WAV", "Save what was heard: 48 kHz, stereo, 16-bit."},
            {"--dump", "FILE", "Save the final state as JSON; - is standard output."},
            {"--seed", "N", "The random seed. Otherwise it is 0 headless, and fresh in a window."},
            {"--save-dir", "DIR", "Where saved games and settings go."},
            OPTION_SET,
        },
    .run = run,
};
