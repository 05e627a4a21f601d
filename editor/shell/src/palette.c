#include "shell.h"

#include <stdio.h>

#define WIDTH 560.0f
#define KEY_WIDTH 130.0f
#define SHOWN_ROWS 14

void palette_free(Palette *palette) {
    reed_text_free(&palette->chooser.text);
    REED_ARRAY_FREE(&palette->matches);
}

/// Zero for a command whose title is what was typed, and more the less well it fits.
static int distance_of(const Shell *shell, const ReedCommand *command, const char *search) {
    char text[512];
    snprintf(text, sizeof text, "%s %s %s %s", command->menu ? command->menu : "", command->title,
             command->name, keymap_key(&shell->keymap, command));

    ReedString start = {command->title, REED_MIN(strlen(search), strlen(command->title))};
    return reed_string_like(reed_string(command->title), search) ? 0
           : reed_string_like(start, search)                     ? 1
           : reed_gui_matches(search, command->title)            ? 2
           : reed_gui_matches(search, text)                      ? 3
                                                                 : -1;
}

static void find_matches(Shell *shell) {
    Palette *palette = &shell->palette;
    const char *search = reed_text_string(&palette->chooser.text).text;
    uint32_t count;
    const ReedCommand *commands = reed_editor_commands(shell->workspace.editor, &count);

    palette->matches.count = 0;
    for (int distance = 0; distance <= 3; distance++) {
        for (uint32_t i = 0; i < count; i++) {
            if (distance_of(shell, &commands[i], search) == distance) {
                REED_ARRAY_PUSH(&palette->matches, i);
            }
        }
    }
}

static void rebind(Shell *shell, const ReedCommand *command, const char *key) {
    Palette *palette = &shell->palette;
    const ReedCommand *holder = keymap_rival(&shell->keymap, shell->workspace.editor, command, key);
    palette->note[0] = '\0';
    if (holder) {
        snprintf(palette->note, sizeof palette->note, "%s was taken from %s.", key, holder->title);
    }
    keymap_bind(&shell->keymap, shell->workspace.editor, command, key);
}

/// True when the waiting is over.
static bool await_key(Shell *shell) {
    ReedGui *gui = shell->workspace.gui;
    const ReedCommand *command =
        reed_editor_find_command(shell->workspace.editor, reed_name_text(shell->palette.rebinding));
    if (!command || !*reed_gui_chord(gui)) {
        return false;
    }

    const char *chord = reed_name_text(reed_name(reed_gui_chord(gui)));
    reed_gui_take_chord(gui, chord);
    if (strcmp(chord, "Escape") != 0) {
        rebind(shell, command, strcmp(chord, "Backspace") == 0 ? "" : chord);
    }
    shell->palette.rebinding = (ReedName){0};
    return true;
}

static void draw_key(Shell *shell, const ReedCommand *command, ReedRect row, bool is_lit) {
    ReedGui *gui = shell->workspace.gui;
    Palette *palette = &shell->palette;
    const char *key = keymap_key(&shell->keymap, command);
    const char *own = command->key ? command->key : "";
    bool is_awaited = palette->rebinding.id == reed_name(command->name).id;

    ReedRect place = {row.x + row.width - KEY_WIDTH, row.y, KEY_WIDTH, row.height};
    if (reed_gui_area(gui, "key", place)) {
        palette->rebinding = reed_name(command->name);
    }
    is_lit |= reed_gui_last_widget(gui).is_hovered;

    const char *text = is_awaited ? "Press a key\u2026" : *key ? key : is_lit ? "Add a key" : NULL;
    float width = fminf(reed_gui_measure_text(gui, text).x + 3 * REED_GUI_GAP, KEY_WIDTH);
    ReedRect cap = {place.x + KEY_WIDTH - width - 2, row.y + 2, width, row.height - 4};
    reed_gui_draw_rect(gui, cap, text ? REED_GUI_WELL : 0, REED_GUI_GAP, 0);
    reed_gui_draw_text_in(gui, cap, text,
                          is_awaited ? REED_GUI_ACCENT
                          : *key     ? REED_GUI_TEXT
                                     : REED_GUI_DIM,
                          0.5f);

    if (strcmp(key, own) != 0) {
        reed_gui_move_to(gui, (ReedVec2){cap.x - REED_GUI_FIELD_HEIGHT, row.y - 1});
        if (reed_gui_tool(gui, "reset", REED_ICON_RESET, "Back to the usual key", false)) {
            rebind(shell, command, own);
        }
    }
}

/// True when it is clicked.
static bool draw_command(Shell *shell, const ReedCommand *command, bool is_chosen) {
    ReedGui *gui = shell->workspace.gui;
    ReedGuiMenuItem item = shell->workspace.describe(&shell->workspace, command->name);
    ReedGuiRow row = {
        .label = item.label,
        .detail = command->menu,
        .icon = item.is_checked ? REED_ICON_CHECK : "",
        .color = item.is_disabled ? REED_GUI_FAINT : 0,
        .is_selected = is_chosen,
        .reserved = KEY_WIDTH + REED_GUI_GAP,
    };

    reed_gui_push_scope(gui, command->name);
    bool was_clicked = reed_gui_row(gui, &row);
    ReedGuiWidget widget = reed_gui_last_widget(gui);
    reed_gui_push_font(gui, REED_GUI_FONT_SMALL);
    draw_key(shell, command, widget.rect, widget.is_hovered);
    reed_gui_pop_font(gui);
    reed_gui_pop_scope(gui);

    reed_gui_move_to(gui, (ReedVec2){widget.rect.x, widget.rect.y + widget.rect.height});
    return was_clicked;
}

static void draw_commands(Shell *shell, bool is_entered) {
    ReedGui *gui = shell->workspace.gui;
    Palette *palette = &shell->palette;
    ReedGuiChooser *chooser = &palette->chooser;
    uint32_t count;
    const ReedCommand *commands = reed_editor_commands(shell->workspace.editor, &count);

    ReedGuiRows rows = reed_gui_chooser_begin_list(chooser, gui, palette->matches.count,
                                                   REED_MIN(palette->matches.count, SHOWN_ROWS));
    for (uint32_t i = rows.first; i < rows.end; i++) {
        if (draw_command(shell, &commands[palette->matches.items[i]], i == chooser->chosen)) {
            chooser->chosen = i;
            is_entered = true;
        }
    }
    reed_gui_chooser_end_list(gui, &rows, "No command matches");

    const ReedCommand *chosen =
        rows.count > 0 ? &commands[palette->matches.items[chooser->chosen]] : NULL;
    if (is_entered && chosen && reed_editor_can_run(shell->workspace.editor, chosen)) {
        reed_workspace_run(&shell->workspace, chosen->name);
        reed_gui_close_popup(gui);
    }
}

void palette_draw(Shell *shell) {
    ReedGui *gui = shell->workspace.gui;
    Palette *palette = &shell->palette;
    ReedGuiChooser *chooser = &palette->chooser;
    if (palette->is_wanted) {
        *palette = (Palette){.chooser = {chooser->text, .reveals = true}, palette->matches};
        chooser->text.length = 0;
        find_matches(shell);
        reed_gui_open_popup(gui, "palette");
    }
    if (!reed_gui_begin_dialog(gui, "palette", NULL, WIDTH)) {
        return;
    }

    bool takes_focus = await_key(shell) || reed_gui_popup_is_new(gui);
    reed_gui_chooser_move(chooser, gui, palette->matches.count);

    ReedGuiTextField field = {"Type a command", REED_ICON_SEARCH, .takes_focus = takes_focus,
                              .keeps_focus = true};
    ReedGuiEdit edit = reed_gui_text_field(gui, "search", &chooser->text, &field);
    if (edit.changed) {
        chooser->chosen = 0;
        chooser->reveals = true;
        find_matches(shell);
    }
    draw_commands(shell, edit.entered);

    const char *hint = palette->rebinding.id ? "Backspace removes the key. Escape keeps it."
                                             : "Enter runs a command. Click a key to change it.";
    reed_gui_push_font(gui, REED_GUI_FONT_SMALL);
    reed_gui_label(gui, *palette->note && !palette->rebinding.id ? palette->note : hint,
                   REED_GUI_DIM);
    reed_gui_pop_font(gui);
    reed_gui_end_popup(gui);
}
