// The window's life: opening it, the loop that sleeps when there is nothing to do, and closing it.
#include "shell.h"

#include <reed/clock.h>
#include <reed/play.h>
#include <reed/process.h>

#define HOUSEKEEPING_SECONDS 0.5

/// The pause between frames that showed nothing, which the display would otherwise have made.
#define UNSHOWN_FRAME_SECONDS (1.0 / 120)

/// How long queued input may keep the window from being shown.
#define BACKLOG_SECONDS 0.1

/// In points, and as a share of the desktop.
#define FIRST_WIDTH 1600.0f
#define FIRST_HEIGHT 940.0f
#define DESKTOP_SHARE 0.92f

/// How many frames a screenshot waits for the panels to come to rest.
#define SCREENSHOT_FRAME_LIMIT 120

static void fit_to_desktop(Shell *shell) {
    uint32_t room[2];
    uint32_t size[2];
    reed_desktop_sizes(shell->desktop, room, size);

    // Where the desktop scales windows by itself, their sizes are in points already.
    uint32_t pixels[2];
    reed_window_size(shell->workspace.window, &pixels[0], &pixels[1]);
    float density = pixels[0] > 0 && size[0] > 0 ? (float)pixels[0] / (float)size[0] : 1;
    float scale = reed_desktop_scale(shell->desktop) / density;

    const float first[] = {FIRST_WIDTH * scale, FIRST_HEIGHT * scale};
    uint32_t wanted[2];
    for (size_t i = 0; i < 2; i++) {
        uint32_t most = room[i] > 0 ? room[i] : UINT16_MAX;
        wanted[i] = shell->window_size[i] > 0
                        ? REED_MIN(shell->window_size[i], most)
                        : (uint32_t)fminf(first[i], (float)most * DESKTOP_SHARE);
    }
    if (wanted[0] != size[0] || wanted[1] != size[1]) {
        reed_window_set_mode(shell->workspace.window,
                             &(ReedWindowDesc){.width = wanted[0], .height = wanted[1]});
    }
}

static bool open_window(Shell *shell, const ReedEditorOptions *options, ReedError *error) {
    ReedWorkspace *workspace = &shell->workspace;
    ReedWindowDesc desc = {"Reed", (uint32_t)FIRST_WIDTH, (uint32_t)FIRST_HEIGHT, .gamepads = true};
    if (options->width > 0 || shell->window_size[0] > 0) {
        desc.width = options->width > 0 ? options->width : shell->window_size[0];
        desc.height = options->width > 0 ? options->height : REED_MAX(shell->window_size[1], 1);
    }

    workspace->window = reed_window_create(&desc, error);
    if (!workspace->window) {
        return false;
    }
    shell->desktop = reed_desktop_create(workspace->window);
    if (options->width == 0) {
        fit_to_desktop(shell);
    }

    workspace->gpu = reed_gpu_create(
        &(ReedGpuDesc){workspace->window, .vsync = true, .defers_pipelines = true}, error);
    if (!workspace->gpu) {
        return false;
    }

    ReedGuiDesc gui = {workspace->window, shell->desktop, workspace->gpu,
                       shell->probe.path != NULL};
    workspace->gui = reed_gui_create(&gui, error);
    return workspace->gui != NULL;
}

static void close_window(Shell *shell) {
    ReedWorkspace *workspace = &shell->workspace;
    panels_stop(shell);
    if (workspace->gui) {
        reed_gui_destroy(workspace->gui);
    }
    if (workspace->gpu) {
        reed_gpu_destroy(workspace->gpu);
    }
    if (workspace->window) {
        reed_desktop_destroy(shell->desktop);
        reed_window_destroy(workspace->window);
    }
}

static void gather_events(Shell *shell) {
    ReedWorkspace *workspace = &shell->workspace;
    for (ReedEvent event; reed_window_poll(workspace->window, &event);) {
        if (event.kind == REED_EVENT_CLOSE) {
            reed_workspace_run(workspace, "quit");
        } else if (!probe_hear(&shell->probe, &event)) {
            reed_gui_add_event(workspace->gui, &event);
        }

        if (event.kind == REED_EVENT_FOCUS_GAINED) {
            frame_keep_house(shell);
        }
    }

    ReedDesktopNews news = reed_desktop_news(shell->desktop);
    reed_gui_add_news(workspace->gui, &news);
}

static bool render_panels(const ReedWorkspace *workspace) {
    bool changed = false;
    for (uint32_t i = 0; i < workspace->panel_count; i++) {
        const ReedOpenPanel *open = &workspace->panels[i];
        changed |= open->panel->render && open->panel->render(open->state);
    }
    return changed;
}

static bool present(Shell *shell, uint32_t width, uint32_t height) {
    ReedWorkspace *workspace = &shell->workspace;
    ReedTexture image = reed_surface_acquire(workspace->gpu, width, height);
    shell->owes_picture = !image.generation;
    if (shell->owes_picture) {
        reed_gui_request_frame(workspace->gui, UNSHOWN_FRAME_SECONDS);
        return false;
    }

    reed_gui_render(workspace->gui, image, width, height);
    reed_gpu_submit(workspace->gpu);
    reed_surface_present(workspace->gpu);
    shell->shown_count++;
    if (shell->cost.changed_picture) {
        probe_see_scene(&shell->probe, workspace->editor);
    }
    return true;
}

/// False when the window is left as it was.
static bool show(Shell *shell) {
    ReedWorkspace *workspace = &shell->workspace;
    FrameCost *cost = &shell->cost;
    uint32_t width, height;
    reed_window_size(workspace->window, &width, &height);
    if (width == 0 || height == 0) {
        return false;
    }

    if (cost->wants_passes) {
        reed_gpu_start_timing(workspace->gpu);
    }
    double start = reed_clock_thread_seconds();
    cost->changed_picture = render_panels(workspace);
    shell->probe.rendering += reed_clock_thread_seconds() - start;

    bool is_shown =
        (cost->changed_picture || shell->owes_picture || reed_gui_has_changed(workspace->gui)) &&
        present(shell, width, height);
    cost->pass_count =
        cost->wants_passes ? reed_gpu_finish_timing(workspace->gpu, cost->passes) : 0;
    return is_shown;
}

/// Runs frames until they have caught up with the input and with what that did.
static void run_frames(Shell *shell, double slept) {
    double start = reed_clock_seconds();
    double spent = shell->probe.seconds;
    do {
        frame_run(shell, slept);
        slept = 0;
    } while ((reed_gui_is_busy(shell->workspace.gui) || frame_is_stale(shell)) &&
             !shell->is_closing && reed_clock_seconds() - start < BACKLOG_SECONDS);
    shell->cost.editor_seconds = shell->probe.seconds - spent;
}

static bool run_until_closed(Shell *shell, const char *screenshot, ReedError *error) {
    ReedWorkspace *workspace = &shell->workspace;
    double housekeeping_time = 0;
    double slept = 0;

    for (uint32_t turns = 0; !shell->is_closing && !reed_process_interrupted(); turns++) {
        gather_events(shell);
        panels_poll(shell);
        if (reed_clock_seconds() >= housekeeping_time) {
            frame_keep_house(shell);
            housekeeping_time = reed_clock_seconds() + HOUSEKEEPING_SECONDS;
        }

        double least_wait = 0;
        if (reed_gui_time_to_frame(workspace->gui) == 0) {
            run_frames(shell, slept);
            least_wait =
                show(shell) || reed_gui_is_busy(workspace->gui) ? 0 : UNSHOWN_FRAME_SECONDS;
            slept = 0;
        }
        if (!reed_gpu_check(workspace->gpu, error)) {
            return false;
        }

        double wait = reed_gui_time_to_frame(workspace->gui);
        if (screenshot && (wait > HOUSEKEEPING_SECONDS || turns == SCREENSHOT_FRAME_LIMIT)) {
            return reed_gui_save_picture(workspace->gui, screenshot, error);
        }
        probe_answer(&shell->probe, workspace->gui, shell->shown_count,
                     reed_editor_running_game(workspace->editor) != NULL);

        // Time that passes while something moves is that thing's, and no sleep.
        double now = reed_clock_seconds();
        reed_desktop_wait(shell->desktop, fmax(fmin(wait, housekeeping_time - now), least_wait));
        slept += wait > 0 ? reed_clock_seconds() - now : 0;
    }
    return true;
}

bool window_run(ReedEditor *editor, const ReedEditorOptions *options, const ReedError *failure,
                ReedError *error) {
    Shell *shell = REED_NEW(Shell);
    shell->workspace = (ReedWorkspace){reed_editor_host(editor), editor};
    shell->log = reed_editor_extension(editor, &log_book_extension);
    shell->probe = probe_create();
    preferences_load(shell);
    reed_process_catch_interrupts();
    ReedError cause;
    if (options->recording && !reed_editor_replay_file(editor, options->recording, &cause)) {
        dialogs_report(&shell->dialogs, "Could not open the recording", &cause, false);
    }
    if (failure) {
        dialogs_report(&shell->dialogs, "Could not open the scene", failure, false);
    }

    bool succeeded = open_window(shell, options, error);
    if (succeeded) {
        shell->remembers_size = options->width == 0;
        panels_start(shell);
        succeeded = run_until_closed(shell, options->screenshot, error);
        preferences_save(shell);
    }

    // A step reaches the journal only when it is committed.
    while (reed_editor_is_in_transaction(editor)) {
        reed_editor_commit(editor);
    }
    if (!succeeded && error && reed_editor_is_modified(editor)) {
        reed_error_set(error, NULL, "%s; your edits are kept, and the next start offers them",
                       error->message);
    }

    offered_dialogs_free(&shell->dialogs.offered, &shell->workspace);
    close_window(shell);
    dialogs_free(&shell->dialogs);
    palette_free(&shell->palette);
    REED_ARRAY_FREE(&shell->layout.tabs);
    REED_ARRAY_FREE(&shell->keymap);
    REED_ARRAY_FREE(&shell->pending);
    reed_text_free(&shell->saved_preferences);
    reed_text_free(&shell->title);
    reed_free(shell);
    return succeeded;
}
