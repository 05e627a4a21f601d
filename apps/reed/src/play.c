#include "command.h"

#include <reed/audio.h>
#include <reed/camera.h>
#include <reed/clock.h>
#include <reed/conversion.h>
#include <reed/game.h>
#include <reed/hash.h>
#include <reed/process.h>
#include <reed/replay.h>

#include <inttypes.h>

/// The most metres or degrees in `--view`.
#define VIEW_LIMIT 1e9

/// What a run is made from.
typedef struct Run {
    const Arguments *arguments;
    const char *scene;
    ReedGameDesc desc;
    ReedPlayOptions options;
    ReedRenderCamera view; ///< Zeroed, the game has its own camera.
} Run;

static const char *start_scene_of(const ReedProject *project) {
    return reed_name_text(REED_PROJECT_SETTINGS(project, ReedProjectSettings)->start_scene);
}

bool load_game(ReedGame *game, const char *scene, const char *input) {
    scene = scene ? scene : start_scene_of(reed_game_project(game));

    // A broken script does not keep the others from playing.
    reed_script_load(reed_game_script(game), NULL);

    ReedProblems problems = {0};
    bool loaded = (!input || reed_input_load_script(reed_game_input(game), input, &problems)) &&
                  reed_scene_change(reed_game_world(game), scene, NULL, &problems);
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

static bool play_and_listen(ReedGame *game, const ReedPlayOptions *options, const char *audio_path,
                            ReedError *error) {
    ReedAudio *audio = reed_world_object(reed_game_world(game), "ReedAudio");
    return (!audio_path || reed_audio_start_recording(audio, audio_path, error)) &&
           reed_game_play(game, options, error) &&
           (!audio_path || reed_audio_finish_recording(audio, error));
}

static Status judge_replay(ReedGame *game, const Run *run) {
    const char *path = arguments_value(run->arguments, "--replay");
    const ReedDivergence *divergence = reed_game_divergence(game);
    uint64_t tick = reed_world_tick_count(reed_game_world(game));
    ReedError error;
    if (divergence) {
        reed_error_set(&error, path, "%s", divergence->error.message);
        return failure(&error);
    }
    if (tick < run->options.tick_limit && reed_script_has_quit(reed_game_script(game))) {
        reed_error_set(&error, path, "tick %" PRIu64 " differs from the recording: the game quit",
                       tick);
        return failure(&error);
    }

    reed_log(REED_LOG_INFO, "replay", "%" PRIu64 " of %" PRIu64 " ticks went as recorded", tick,
             reed_recording_length(run->desc.replay));
    return STATUS_SUCCESS;
}

/// Once the game has loaded, so that one which never starts replaces no recording.
static bool start_recording(const Run *run) {
    const char *path = arguments_value(run->arguments, "--record");
    ReedError error;
    if (path && !reed_recording_stream(run->desc.history, path, &error)) {
        failure(&error);
        return false;
    }
    return true;
}

static Status play(const Run *run) {
    const Arguments *arguments = run->arguments;
    const ReedGameDesc *desc = &run->desc;
    const ReedPlayOptions *options = &run->options;
    ReedError error;
    ReedGame *game = reed_game_create(desc, &error);
    if (!game) {
        return failure(&error);
    }

    reed_game_set_view(game, run->view.far > 0 ? &run->view : NULL);
    Status status = STATUS_FAILURE;
    if (load_game(game, run->scene, arguments_value(arguments, "--input")) &&
        start_recording(run)) {
        reed_process_catch_interrupts();
        const char *audio_path = arguments_value(arguments, "--audio-out");
        status =
            play_and_listen(game, options, audio_path, &error) ? STATUS_SUCCESS : failure(&error);

        const char *dump_path = arguments_value(arguments, "--dump");
        if (dump_path && status == STATUS_SUCCESS) {
            status = dump(game, dump_path);
        }
        if (desc->replay && status == STATUS_SUCCESS) {
            status = judge_replay(game, run);
        }
    }

    // The errors of a failed test are what its recording is to show.
    bool may_have_errors = !desc->headless || reed_game_test(game).file.id != 0;
    return reed_game_destroy(game) || may_have_errors ? status : STATUS_FAILURE;
}

static uint64_t fresh_seed(void) {
    double now = reed_clock_seconds();
    return reed_hash_bytes(&now, sizeof now, 0);
}

static Status play_and_record(Run *run) {
    if (!arguments_value(run->arguments, "--record")) {
        return play(run);
    }

    ReedRecording *history = run->desc.history = reed_recording_create(run->scene, run->desc.seed);
    if (run->desc.replay) {
        reed_recording_copy_overrides(history, run->desc.replay);
    }
    REED_ARRAY_EACH(option, &run->arguments->options) {
        if (strcmp(option->name, "--set") == 0) {
            reed_recording_add_override(history, option->value);
        }
    }
    reed_recording_add_contents(history, run->desc.project);

    Status status = play(run);
    return reed_recording_destroy(history) ? status : STATUS_FAILURE;
}

/// Only a project that has imports loads the module for them, and an exported game never does.
static const ReedConverter *find_converter(const ReedGameDesc *desc) {
    ReedPath found;
    bool is_needed = desc->reloads && !reed_project_pack(desc->project) &&
                     reed_project_resolve(desc->project, REED_IMPORT_RECORD_FOLDER, &found, NULL);
    return is_needed
               ? reed_host_start_service(desc->host, "conversion", REED_CONVERTER_SERVICE, NULL)
               : NULL;
}

static Status play_project(Run *run) {
    ReedProject *project = run->desc.project;
    const ReedRecording *replay = run->desc.replay;
    if (replay) {
        reed_recording_check_contents(replay, project, arguments_value(run->arguments, "--replay"));
        reed_recording_override(replay, project);
        run->scene = reed_name_text(reed_recording_scene(replay));
        run->desc.seed = reed_recording_seed(replay);
        run->options.tick_limit = REED_MIN(run->options.tick_limit, reed_recording_length(replay));
    }
    if (!arguments_apply_settings(run->arguments, project)) {
        return STATUS_USAGE;
    }

    run->scene = run->scene ? run->scene : start_scene_of(project);
    const ReedConverter *converter = find_converter(&run->desc);
    ReedReimporter *reimporter =
        converter ? converter->create_reimporter(run->desc.host, project) : NULL;
    Status status = play_and_record(run);
    if (reimporter) {
        converter->destroy_reimporter(reimporter);
    }
    return status;
}

static bool check_replay_options(const Arguments *arguments) {
    static const char *const recorded[] = {"--scene", "--seed", "--input"};
    for (size_t i = 0; arguments_value(arguments, "--replay") && i < REED_COUNT(recorded); i++) {
        if (arguments_value(arguments, recorded[i])) {
            usage_error(arguments->command, "%s cannot go with --replay: the recording has its own",
                        recorded[i]);
            return false;
        }
    }
    return true;
}

static bool parse_view(const Arguments *arguments, ReedRenderCamera *view) {
    const char *text = arguments_value(arguments, "--view");
    if (!text) {
        return true;
    }

    double given[5];
    bool is_sound = parse_numbers(text, given, REED_COUNT(given));
    for (size_t i = 0; is_sound && i < REED_COUNT(given); i++) {
        is_sound = fabs(given[i]) <= VIEW_LIMIT;
    }
    if (!is_sound) {
        usage_error(arguments->command,
                    "--view needs a position, a pitch and a yaw, as in 0,5,10,-20,0, not \"%s\"",
                    text);
        return false;
    }

    ReedCamera lens;
    reed_type_initialize(REED_TYPE(ReedCamera), &lens);
    *view =
        (ReedRenderCamera){reed_vec3((float)given[0], (float)given[1], (float)given[2]),
                           reed_quat_from_degrees(reed_vec3((float)given[3], (float)given[4], 0)),
                           reed_radians(lens.fov), .near = lens.near, .far = lens.far};
    return true;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    bool headless = arguments_value(arguments, "--headless") != NULL;
    Run run = {arguments,
               arguments_value(arguments, "--scene"),
               {host, .save_folder = arguments_value(arguments, "--save-dir"), .headless = headless,
                .seed = headless ? 0 : fresh_seed()},
               {REED_NO_TICK_LIMIT, .screenshot = arguments_value(arguments, "--screenshot")}};
    if (!arguments_integer(arguments, "--seed", 0, UINT64_MAX, &run.desc.seed) ||
        !arguments_integer(arguments, "--ticks", 0, UINT32_MAX, &run.options.tick_limit) ||
        !arguments_size(arguments, &run.options.width, &run.options.height) ||
        !parse_view(arguments, &run.view) || !check_replay_options(arguments)) {
        return STATUS_USAGE;
    }

    ReedError error;
    const char *replay_path = arguments_value(arguments, "--replay");
    ReedRecording *replay = replay_path ? reed_recording_load(replay_path, &error) : NULL;
    if (replay_path && !replay) {
        return failure(&error);
    }

    // A headless run that has an end is a job, whose result must not depend on when it is run.
    run.desc.reloads = !headless || (!replay && !arguments_value(arguments, "--ticks"));
    run.desc.replay = replay;
    run.desc.project = open_project(host, arguments->operand);
    Status status = run.desc.project ? play_project(&run) : STATUS_FAILURE;
    if (run.desc.project) {
        reed_project_close(run.desc.project);
    }
    reed_recording_destroy(replay);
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
            {"--view", "X,Y,Z,PITCH,YAW", "Look from there, not through the game's camera."},
            {"--audio-out", "WAV", "Save what was heard: 48 kHz, stereo, 16-bit."},
            {"--dump", "FILE", "Save the final state as JSON; - is standard output."},
            {"--record", "FILE", "Record the run."},
            {"--replay", "FILE", "Run a recording again; fail at the first tick that differs."},
            {"--seed", "N", "The random seed. Otherwise it is 0 headless, and fresh in a window."},
            {"--save-dir", "DIR", "Where saved games and settings go."},
            OPTION_SET,
        },
    .run = run,
};
