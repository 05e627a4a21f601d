// The log, with filters, and a Lua prompt.
#include "shell.h"

#include <stdio.h>

#define LINE_HEIGHT 19.0f
#define MARGIN 24.0f
#define SEARCH_WIDTH 220.0f

typedef struct Console {
    Shell *shell;
    ReedText search;
    bool hides[LINE_KIND_COUNT];

    ReedIndexArray shown; ///< The lines that pass the filters, of the first `filtered`.
    uint32_t filtered;
    uint64_t forgetting;

    ReedText typed;
    REED_ARRAY(char *) history;
    uint32_t recalled; ///< The place in `history` that the prompt shows; its count for none.
    bool is_entered, jumps_to_end;
} Console;

static void *create(ReedWorkspace *workspace) {
    Console *console = REED_NEW(Console);
    console->shell = shell_of(workspace);
    return console;
}

static void destroy(void *state) {
    Console *console = state;
    REED_ARRAY_EACH(line, &console->history) {
        reed_free(*line);
    }
    REED_ARRAY_FREE(&console->history);
    REED_ARRAY_FREE(&console->shown);
    reed_text_free(&console->search);
    reed_text_free(&console->typed);
    reed_free(console);
}

static void filter(Console *console, bool afresh) {
    const LogBook *book = console->shell->log;
    if (afresh || console->forgetting != book->forgetting) {
        console->shown.count = console->filtered = 0;
        console->forgetting = book->forgetting;
    }

    for (; console->filtered < book->lines.count; console->filtered++) {
        const LogLine *line = &book->lines.items[console->filtered];
        if (!console->hides[line->kind] &&
            reed_gui_matches(reed_text_string(&console->search).text, line->text)) {
            REED_ARRAY_PUSH(&console->shown, console->filtered);
        }
    }
}

static bool draw_level(Console *console, ReedGui *gui, LineKind kind, const char *name) {
    char count[16];
    snprintf(count, sizeof count, "%u", console->shell->log->counts[kind]);
    char tooltip[32];
    snprintf(tooltip, sizeof tooltip, "%s %s", console->hides[kind] ? "Show" : "Hide", name);

    reed_gui_same_line(gui);
    ReedGuiButton button = {count, tooltip, line_style(kind).icon,
                            console->hides[kind] ? REED_GUI_FAINT : line_style(kind).color,
                            .is_flat = console->hides[kind]};
    bool was_clicked = reed_gui_button(gui, name, &button);
    console->hides[kind] ^= was_clicked;
    return was_clicked;
}

static void copy_shown(const Console *console) {
    ReedText text = {0};
    REED_ARRAY_EACH(index, &console->shown) {
        reed_text_format(&text, "%s\n", console->shell->log->lines.items[*index].text);
    }
    reed_clipboard_set(reed_text_string(&text).text);
    reed_text_free(&text);
}

static void draw_filters(Console *console, ReedGui *gui) {
    reed_gui_set_width(gui, fminf(SEARCH_WIDTH, reed_gui_room(gui).width / 3));
    bool changed = reed_gui_search_field(gui, "search", &console->search);
    changed |= draw_level(console, gui, LINE_MESSAGE, "messages");
    changed |= draw_level(console, gui, LINE_WARNING, "warnings");
    changed |= draw_level(console, gui, LINE_ERROR, "errors");
    filter(console, changed);

    reed_gui_align_right(gui, 2 * REED_GUI_FIELD_HEIGHT + REED_GUI_GAP);
    if (reed_gui_tool(gui, "copy", REED_ICON_COPY, "Copy the lines that are shown", false)) {
        copy_shown(console);
    }
    reed_gui_same_line(gui);
    if (reed_gui_tool(gui, "clear", REED_ICON_TRASH, "Clear", false)) {
        log_book_clear(console->shell->log);
        filter(console, true);
    }
}

static void draw_line(ReedGui *gui, const LogLine *line, ReedRect rect) {
    reed_gui_area(gui, line->text, rect);
    if (reed_gui_last_widget(gui).is_hovered) {
        reed_gui_draw_rect(gui, rect, REED_GUI_HOVER, 0, 0);
        bool is_cut = reed_gui_measure_text(gui, line->text).x > rect.width - MARGIN;
        reed_gui_tooltip(gui, is_cut ? line->text : NULL);
    }

    LineStyle style = line_style(line->kind);
    reed_gui_draw_icon(gui, (ReedVec2){rect.x + MARGIN / 2, rect.y + rect.height / 2},
                       REED_GUI_ICON_SIZE - 2, line->continues ? NULL : style.icon, style.color);

    ReedRect text = {rect.x + MARGIN, rect.y, rect.width - MARGIN - REED_GUI_GAP, rect.height};
    if (line->repeats > 0) {
        char count[16];
        snprintf(count, sizeof count, " \u00d7%u", line->repeats + 1);
        reed_gui_draw_text_in(gui, text, count, REED_GUI_DIM, 1);
        text.width -= reed_gui_measure_text(gui, count).x;
    }
    reed_gui_draw_text_in(gui, text, line->text,
                          line->kind == LINE_MESSAGE ? REED_GUI_TEXT : style.color, 0);
}

static void draw_lines(Console *console, ReedGui *gui) {
    ReedGuiRegion region = {
        {0, -REED_GUI_FIELD_HEIGHT - REED_GUI_GAP}, 2, REED_GUI_WELL, .follows_end = true};
    reed_gui_begin_region(gui, "lines", &region);
    float width = reed_gui_room(gui).width;

    ReedGuiRows rows = reed_gui_begin_rows(gui, console->shown.count, LINE_HEIGHT);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const LogLine *line = &console->shell->log->lines.items[console->shown.items[i]];
        reed_gui_push_index(gui, console->shown.items[i]);
        reed_gui_push_font(gui, REED_GUI_FONT_CODE);
        draw_line(
            gui, line,
            (ReedRect){rows.origin.x, rows.origin.y + (float)i * LINE_HEIGHT, width, LINE_HEIGHT});
        reed_gui_pop_font(gui);

        if (reed_gui_begin_context_menu(gui, "menu")) {
            if (reed_gui_menu_item(gui, &(ReedGuiMenuItem){"Copy Line", .icon = REED_ICON_COPY})) {
                reed_clipboard_set(line->text);
            }
            reed_gui_end_popup(gui);
        }
        reed_gui_pop_scope(gui);
    }
    reed_gui_end_rows(gui, &rows);

    if (console->jumps_to_end) {
        console->jumps_to_end = false;
        reed_gui_reveal_row(gui, &rows, rows.count);
    }
    reed_gui_end_region(gui);
}

static const char *recall(void *user, int direction) {
    Console *console = user;
    if (direction < 0 ? console->recalled == 0 : console->recalled == console->history.count) {
        return NULL;
    }

    console->recalled += (uint32_t)direction;
    return console->recalled < console->history.count ? console->history.items[console->recalled]
                                                      : "";
}

static void evaluate(Shell *shell, const char *line) {
    log_book_add(shell->log, LINE_TYPED, line);

    ReedText output = {0};
    ReedError error;
    ReedGame *game = reed_editor_running_game(shell->workspace.editor);
    if (game) {
        reed_timeline_note_change(reed_editor_timeline(shell->workspace.editor));
    }

    bool succeeded = game ? reed_script_evaluate(reed_game_script(game), "prompt",
                                                 reed_string(line), &output, &error)
                          : reed_editor_evaluate(shell->workspace.editor, line, &output, &error);

    log_book_update(shell->log);
    if (output.length > 0) {
        log_book_add(shell->log, LINE_MESSAGE, output.text);
    }
    if (!succeeded) {
        log_book_add(shell->log, LINE_ERROR, error.message);
    }
    reed_text_free(&output);
}

static void draw_prompt(Console *console, ReedGui *gui) {
    bool is_playing = reed_editor_running_game(console->shell->workspace.editor) != NULL;
    ReedGuiTextField field = {
        .hint = is_playing ? "Lua, in the running game" : "Lua, such as editor.find(\"Camera\")",
        .icon = REED_ICON_CONSOLE,
        .keeps_focus = true,
        .recall = recall,
        .user = console,
    };

    reed_gui_push_font(gui, REED_GUI_FONT_CODE);
    console->is_entered = reed_gui_text_field(gui, "prompt", &console->typed, &field).entered &&
                          console->typed.length > 0;
    reed_gui_pop_font(gui);
}

/// A line runs before any panel is drawn, since it may change all that they show.
static void update(void *state) {
    Console *console = state;
    if (!console->is_entered) {
        return;
    }

    REED_ARRAY_PUSH(&console->history, reed_duplicate(reed_text_string(&console->typed)));
    console->recalled = console->history.count;
    console->is_entered = false;
    console->jumps_to_end = true;
    evaluate(console->shell, console->typed.text);
    console->typed.length = 0;
}

static void draw(void *state, ReedGui *gui) {
    draw_filters(state, gui);
    draw_lines(state, gui);
    draw_prompt(state, gui);
}

const ReedPanel console_panel = {.name = "console",
                                 .title = "Console",
                                 .icon = REED_ICON_CONSOLE,
                                 .area = REED_AREA_BOTTOM,
                                 .create = create,
                                 .update = update,
                                 .draw = draw,
                                 .destroy = destroy};
