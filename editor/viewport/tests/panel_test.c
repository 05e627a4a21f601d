// The viewport alone in a window, with made-up input: for what only a plugin or the device can see.
#include "desktop.h"

#include <reed/editor.h>
#include <reed/gui_frame.h>
#include <reed/panel.h>
#include <reed/play.h>
#include <reed/previewer.h>
#include <reed/transform.h>
#include <reed/viewport.h>
#include <reed/visuals.h>

typedef struct Bench {
    ReedWorkspace workspace;
    ReedProject *project;
    ReedDesktop *desktop;
    ReedOpenPanel open;
    const char *dragged; ///< An asset that the next frame starts to drag.

    ReedViewportFrame seen; ///< By the tool.
    ReedViewportHit hit;
    int put_down_count;
} Bench;

static void run(ReedWorkspace *workspace, const char *command) {
    assert_true(reed_editor_run(workspace->editor, command, NULL, NULL));
}

static ReedGuiMenuItem describe(ReedWorkspace *workspace, const char *command) {
    const ReedCommand *found = reed_editor_find_command(workspace->editor, command);
    assert_non_null(found);
    return (ReedGuiMenuItem){found->title};
}

/// Stands for a game's own component: each frame of its preview lifts a lamp by a metre.
static bool lift(ReedWorld *world, ReedEntity entity, float seconds) {
    ReedTransform *transform = REED_WRITE(world, entity, ReedTransform);
    transform->position.y += seconds > 0 ? 1 : 0;
    return transform->position.y < 3;
}

static void open_bench(Bench *bench) {
    write_project("{'id': 'table', 'components': {'transform': {'scale': [4, 2, 4]}, "
                  "'mesh': {'model': 'builtin:cube'}}},"
                  "{'id': 'sparks', 'components': {'particle_emitter': {}, 'camera': {}}},"
                  "{'id': 'hero', 'components': {'transform': {'position': [-4, 0, 0]}, "
                  "'mesh': {'model': 'hero.glb'}, 'animator': {'clip': 'Run'}}},"
                  "{'id': 'lamp', 'components': {'light': {}}},"
                  "{'components': {'ui_text': {'text': 'Hi'}, 'ui_element': {'anchor': 'top'}}}");
    test_write("reed.json", json("{'format': 1, 'render': {'shadow_size': 64, 'antialiasing': "
                                 "'fxaa', 'bloom': false}}"));
    test_write_bytes("hero.glb",
                     test_read(REED_SOURCE_FOLDER "/samples/meadow/assets/models/hero.glb"));
    desktop_start();
    program_isolate();

    ReedError error;
    ReedWorkspace *workspace = &bench->workspace;
    *workspace = (ReedWorkspace){reed_host_create(), .panels = &bench->open, 1, run, describe};
    assert_true(reed_engine_start(workspace->host, &error));
    assert_true(reed_host_start(workspace->host, "editor", &error));

    ReedProblems problems = {0};
    bench->project = reed_project_open(".", reed_host_types(workspace->host), &problems);
    workspace->editor = reed_editor_create(workspace->host, bench->project, &error);
    assert_true(reed_editor_open(workspace->editor, "scenes/main.scene.json", &error));
    reed_viewport_set_view(workspace->editor, &(ReedViewpoint){{0, 1, 0}, 0, -45, 10});

    workspace->window = reed_window_create(&(ReedWindowDesc){"Viewport", 320, 230}, &error);
    bench->desktop = reed_desktop_create(workspace->window);
    workspace->gpu = reed_gpu_create(&(ReedGpuDesc){workspace->window}, &error);
    workspace->gui =
        reed_gui_create(&(ReedGuiDesc){workspace->window, bench->desktop, workspace->gpu}, &error);

    REED_SERVICE_EACH(ReedPanel, panel, workspace->host, REED_PANEL_SERVICE) {
        bench->open.panel = strcmp(panel->name, "viewport") == 0 ? panel : bench->open.panel;
    }
    REED_ASSERT(bench->open.panel);
    bench->open.state = bench->open.panel->create(workspace);
}

static void close_bench(Bench *bench) {
    ReedWorkspace *workspace = &bench->workspace;
    assert_true(reed_gpu_check(workspace->gpu, NULL));
    bench->open.panel->destroy(bench->open.state);
    reed_gui_destroy(workspace->gui);
    reed_gpu_destroy(workspace->gpu);
    reed_desktop_destroy(bench->desktop);
    reed_window_destroy(workspace->window);
    reed_editor_destroy(workspace->editor);
    reed_project_close(bench->project);
    reed_host_destroy(workspace->host);
}

/// Takes in all input, and returns whether the picture was drawn again.
static bool show(Bench *bench) {
    ReedGui *gui = bench->workspace.gui;
    do {
        reed_gui_begin_frame(gui, 0);
        bench->open.panel->update(bench->open.state);
        reed_gui_begin_pane(gui, "viewport", reed_gui_screen(gui),
                            &(ReedGuiRegion){.is_fixed = true});
        if (bench->dragged) {
            reed_gui_start_drag(gui, REED_DRAG_ASSETS, bench->dragged, NULL);
            bench->dragged = NULL;
        }
        bench->open.panel->draw(bench->open.state, gui);
        reed_gui_end_pane(gui);
        reed_gui_end_frame(gui);
    } while (reed_gui_is_busy(gui));
    return bench->open.panel->render(bench->open.state);
}

static void send(Bench *bench, ReedEvent event) {
    reed_gui_add_event(bench->workspace.gui, &event);
    show(bench);
}

static void use_tool(void *user, const ReedViewportFrame *frame) {
    Bench *bench = user;
    bench->seen = *frame;
    if (frame->is_hovered) {
        reed_viewport_surface_at(frame, frame->pointer, &bench->hit);
    }
}

static void put_down(void *user) {
    ((Bench *)user)->put_down_count++;
}

/// The pointer is left in the middle of the picture, which shows the middle of the table's top.
static void check_tool(Bench *bench) {
    ReedEditor *editor = bench->workspace.editor;
    reed_viewport_add_tool(editor, &(ReedViewportTool){"probe", "Probe", "P", REED_ICON_EDIT,
                                                       use_tool, put_down, bench});
    run(&bench->workspace, "probe");
    WAIT_UNTIL(
        (show(bench), !reed_assets_are_loading(reed_game_assets(reed_editor_preview(editor)))));

    ReedRect rect = bench->seen.rect;
    send(bench, (ReedEvent){REED_EVENT_MOUSE_POSITION, .x = rect.x + rect.width / 2,
                            .y = rect.y + rect.height / 2});
    send(bench, (ReedEvent){REED_EVENT_MOUSE_BUTTON, REED_MOUSE_LEFT, true});
    send(bench, (ReedEvent){REED_EVENT_MOUSE_BUTTON, REED_MOUSE_LEFT, false});
    assert_string_equal(reed_name_text(bench->hit.id), "table");
    assert_vec3_near(bench->hit.point, reed_vec3(0, 1, 0), 0.06);
    assert_vec3_near(bench->hit.normal, reed_vec3(0, 1, 0), 0.01);
    assert_false(reed_editor_is_selected(editor, reed_name("table")));

    run(&bench->workspace, "move_tool");
    show(bench);
    assert_int_equal(bench->put_down_count, 1);
}

static void check_dropping(Bench *bench) {
    ReedEditor *editor = bench->workspace.editor;
    ReedDocument *document = reed_editor_document(editor);
    ReedEvent press = {REED_EVENT_MOUSE_BUTTON, REED_MOUSE_LEFT, true};
    ReedEvent release = {REED_EVENT_MOUSE_BUTTON, REED_MOUSE_LEFT, false};
    test_write("prefabs/ball.prefab.json",
               json("{'format': 1, 'entities': [{'components': {'mesh': {'model': "
                    "'builtin:sphere'}}}]}"));

    for (int is_cancelled = 1; is_cancelled >= 0; is_cancelled--) {
        ReedRect rect = bench->seen.rect;
        send(bench, (ReedEvent){REED_EVENT_MOUSE_POSITION, .x = rect.width - 5, .y = 5});
        send(bench, press);
        bench->dragged = "prefabs/ball.prefab.json";
        send(bench, (ReedEvent){REED_EVENT_MOUSE_POSITION, .x = rect.x + rect.width / 2,
                                .y = rect.y + rect.height / 2});
        assert_int_equal(reed_document_info(document).entity_count, 6);

        send(bench, (ReedEvent){REED_EVENT_KEY, reed_key_from_name("Escape"), is_cancelled});
        send(bench, release);
        assert_int_equal(reed_document_info(document).is_modified, !is_cancelled);
    }

    uint32_t count;
    ReedName ball = *reed_editor_selection(editor, &count);
    assert_vec3_near(reed_document_world_transform(document, ball).origin, reed_vec3(0, 1.5f, 0),
                     0.06);
    assert_true(reed_editor_undo(editor, NULL));
    assert_false(reed_document_info(document).is_modified);

    test_write("red.material.json", json("{'format': 1}"));
    show(bench);
    send(bench, press);
    bench->dragged = "red.material.json";
    show(bench);
    send(bench, release);

    ReedMesh mesh;
    assert_true(reed_document_read(document, reed_name("table"), REED_TYPE(ReedMesh), &mesh));
    assert_string_equal(reed_name_text(mesh.material), "red.material.json");
}

static void check_previews(Bench *bench) {
    ReedName previewed[] = {reed_name("sparks"), reed_name("hero")};
    for (size_t i = 0; i < REED_COUNT(previewed); i++) {
        reed_editor_select(bench->workspace.editor, &previewed[i], 1, REED_SELECT_REPLACE);
        for (int frame = 0; frame < 5; frame++) {
            assert_true(show(bench));
        }

        reed_editor_select(bench->workspace.editor, NULL, 0, REED_SELECT_REPLACE);
        WAIT_UNTIL(!show(bench));
        assert_false(show(bench));
    }
}

static float lamp_height(ReedEditor *editor) {
    ReedWorld *world = reed_game_world(reed_editor_preview(editor));
    ReedEntity lamp = reed_editor_preview_entity(editor, reed_name("lamp"));
    return reed_entity_world_transform(world, lamp).origin.y;
}

static void check_own_previewer(Bench *bench) {
    static const ReedPreviewer previewer = {REED_TYPE(ReedLight), lift};
    ReedEditor *editor = bench->workspace.editor;
    ReedDocument *document = reed_editor_document(editor);
    ReedName lamp = reed_name("lamp");
    reed_host_provide(bench->workspace.host, REED_PREVIEWER_SERVICE, &previewer);

    reed_editor_select(editor, &lamp, 1, REED_SELECT_REPLACE);
    WAIT_UNTIL(!show(bench));
    assert_near(lamp_height(editor), 3, 0);
    assert_near(reed_document_world_transform(document, lamp).origin.y, 0, 0);

    reed_editor_select(editor, NULL, 0, REED_SELECT_REPLACE);
    WAIT_UNTIL(!show(bench));
    assert_near(lamp_height(editor), 0, 0);

    run(&bench->workspace, "preview_everything");
    show(bench);
    assert_near(lamp_height(editor), 1, 0);
    run(&bench->workspace, "preview_everything");
    WAIT_UNTIL(!show(bench));
    assert_near(lamp_height(editor), 0, 0);
}

static void check_playing(Bench *bench) {
    uint32_t object_count = reed_gpu_object_count(bench->workspace.gpu);
    for (int round = 0; round < 2; round++) {
        assert_true(reed_editor_step(bench->workspace.editor, 20, NULL));
        assert_true(show(bench));
        assert_true(reed_gpu_object_count(bench->workspace.gpu) > object_count);

        reed_editor_stop(bench->workspace.editor);
        assert_true(show(bench));
        assert_int_equal(reed_gpu_object_count(bench->workspace.gpu), object_count);
    }
}

/// A change of the project's settings shows, is refined for a few frames, and then costs nothing.
static void check_refining(Bench *bench) {
    ReedEditor *editor = bench->workspace.editor;
    assert_true(reed_edit_set_json(reed_editor_open_file(editor, "reed.json", NULL),
                                   REED_DOCUMENT_DATA, "render", "antialiasing", "\"temporal\"",
                                   NULL));
    int frames = 0;
    while (frames < 100 && show(bench)) {
        frames++;
    }
    assert_int_equal(frames, 8);
}

static void test_tools_drops_previews_and_play(void **state) {
    (void)state;
    Bench bench = {0};
    open_bench(&bench);
    check_tool(&bench);
    check_dropping(&bench);
    check_previews(&bench);
    check_own_previewer(&bench);
    check_playing(&bench);
    check_refining(&bench);
    close_bench(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_tools_drops_previews_and_play)};
    return RUN_TESTS(tests);
}
