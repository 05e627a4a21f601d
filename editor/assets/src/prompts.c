// Asking for a name, and reporting.
#include "browser.h"

#include <reed/dialog.h>

#include <stdio.h>

#define NAMING_WIDTH 420.0f
#define REPORT_WIDTH 620.0f

/// The console has the rest.
#define REPORTED_LIMIT 12

static void start_naming(Browser *browser, const char *kind, ReedName path, const char *name,
                         size_t suffix_length) {
    Naming *naming = &browser->naming;
    size_t stem = strlen(name) - suffix_length;
    *naming = (Naming){kind, path, reed_name(name + stem), naming->name, .opens = true};
    naming->name.length = 0;
    reed_text_append(&naming->name, (ReedString){name, stem});
    reed_gui_request_frame(browser->gui, 0);
}

void prompts_ask_new_name(Browser *browser, const char *kind) {
    // A script anywhere else would never run.
    const char *folder = reed_name_text(browser->folder);
    size_t top_length = strcspn(folder, "/");
    if (strcmp(kind, "script") == 0 &&
        !reed_string_like((ReedString){folder, top_length}, REED_SCRIPT_FOLDER)) {
        folder = REED_SCRIPT_FOLDER;
    }

    char name[64];
    snprintf(name, sizeof name, "new_%s%s", kind, new_file_suffix(kind));
    ReedPath path = free_path(browser->editor, path_in(folder, name).text);
    start_naming(browser, kind, reed_name(folder), reed_path_name(path.text),
                 strlen(new_file_suffix(kind)));
}

void prompts_ask_other_name(Browser *browser, ReedName path) {
    const ReedCatalogEntry *entry = reed_catalog_find(browser->catalog, reed_name_text(path));
    if (entry) {
        start_naming(browser, NULL, path, entry->name,
                     reed_catalog_type(browser->catalog, entry).suffix_length);
    }
}

static ReedName rename_to(Browser *browser, const char *name) {
    Naming *naming = &browser->naming;
    const char *from = reed_name_text(naming->path);
    ReedPath to = path_in(folder_of(from).text, name);

    ReedProblems mentions = {0};
    bool is_moved =
        strcmp(from, to.text) == 0 ||
        reed_editor_move_file(browser->editor, from, to.text, &mentions, &naming->error);
    prompts_report_mentions(browser, &mentions);
    if (is_moved && browser->folder.id == naming->path.id) {
        browser->folder = reed_name(to.text);
    }
    return reed_name(is_moved ? to.text : "");
}

static bool use_name(Browser *browser) {
    Naming *naming = &browser->naming;
    const char *typed = reed_text_string(&naming->name).text;
    const char *suffix = reed_name_text(naming->suffix);
    if (*typed == '\0' || *typed == '.' || strpbrk(typed, "/\\")) {
        return reed_error_set(&naming->error, NULL,
                              "a name cannot be empty, start with a dot, or hold a slash");
    }

    ReedText name = {0};
    reed_text_format(&name, "%s%s", typed, reed_path_has_suffix(typed, suffix) ? "" : suffix);
    ReedName path = naming->kind
                        ? reed_editor_assets_create(
                              browser->editor, naming->kind,
                              path_in(reed_name_text(naming->path), name.text).text, &naming->error)
                        : rename_to(browser, name.text);
    reed_text_free(&name);

    if (path.id != 0) {
        reed_catalog_select(browser->catalog, &path, 1);
        browser_reveal(browser, reed_name_text(path));
    }
    return path.id != 0;
}

static void draw_naming(Browser *browser) {
    ReedGui *gui = browser->gui;
    Naming *naming = &browser->naming;
    char title[64];
    snprintf(title, sizeof title, "%s%s", naming->kind ? "New " : "Rename",
             naming->kind ? reed_file_type_named(naming->kind).title : "");
    if (!reed_gui_begin_dialog(gui, "naming", title, NAMING_WIDTH)) {
        return;
    }

    const char *suffix = reed_name_text(naming->suffix);
    reed_gui_set_width(gui, -reed_gui_measure_text(gui, suffix).x - REED_GUI_GAP - 1);
    ReedGuiTextField field = {.takes_focus = reed_gui_popup_is_new(gui), .keeps_focus = true};
    ReedGuiEdit edit = reed_gui_text_field(gui, "name", &naming->name, &field);
    reed_gui_same_line(gui);
    reed_gui_label(gui, suffix, REED_GUI_DIM);
    if (edit.changed) {
        naming->error.message[0] = '\0';
    }
    if (naming->error.message[0]) {
        reed_gui_paragraph(gui, naming->error.message, REED_GUI_ERROR);
    }

    ReedAnswer answer = reed_gui_answers(gui, naming->kind ? "Create" : "Rename", NULL, "Cancel");
    bool is_cancelled = answer == REED_ANSWER_NO || edit.cancelled;
    bool is_accepted = answer == REED_ANSWER_YES || edit.entered;
    if (is_cancelled || (is_accepted && use_name(browser))) {
        reed_gui_close_popup(gui);
    }
    reed_gui_end_popup(gui);
}

static void add_to_report(Browser *browser, ReedLogLevel level, const ReedError *error) {
    Report *report = &browser->report;
    if (!report->opens) {
        reed_problems_free(&report->problems);
    }

    report->opens = true;
    reed_problems_add(&report->problems, level, error);
    reed_log_error(level, "assets", error);
    reed_gui_request_frame(browser->gui, 0);
}

void prompts_report_failure(Browser *browser, const char *title, const ReedError *error) {
    add_to_report(browser, REED_LOG_ERROR, error);
    browser->report.title = title;
    browser->report.advice = NULL;
}

void prompts_report_mentions(Browser *browser, ReedProblems *mentions) {
    REED_ARRAY_EACH(mention, &mentions->list) {
        add_to_report(browser, mention->level, &mention->error);
        browser->report.title = "Some Files Still Use the Old Path";
        browser->report.advice = "Scenes, prefabs and other assets now use the new path. These "
                                 "places are yours to change:";
    }
    reed_problems_free(mentions);
}

static void draw_problem(ReedGui *gui, const ReedProblem *problem) {
    const ReedError *error = &problem->error;
    char place[sizeof error->file + 16];
    snprintf(place, sizeof place, error->line > 0 ? "%s:%u" : "%s", error->file, error->line);

    reed_gui_space(gui, 0, 0);
    if (*place) {
        reed_gui_push_font(gui, REED_GUI_FONT_CODE);
        reed_gui_push_scope(gui, "place");
        reed_gui_paragraph(gui, place,
                           problem->level == REED_LOG_ERROR ? REED_GUI_ERROR : REED_GUI_WARNING);
        reed_gui_pop_scope(gui);
        reed_gui_pop_font(gui);
    }
    reed_gui_paragraph(gui, error->message, 0);
}

static void draw_report(Browser *browser) {
    ReedGui *gui = browser->gui;
    const Report *report = &browser->report;
    if (!reed_gui_begin_dialog(gui, "report", report->title, REPORT_WIDTH)) {
        return;
    }

    if (report->advice) {
        reed_gui_paragraph(gui, report->advice, REED_GUI_DIM);
    }
    for (uint32_t i = 0; i < REED_MIN(report->problems.list.count, REPORTED_LIMIT); i++) {
        draw_problem(gui, &report->problems.list.items[i]);
    }
    if (report->problems.list.count > REPORTED_LIMIT) {
        reed_gui_paragraph(gui, "The console lists the rest.", REED_GUI_DIM);
    }

    if (reed_gui_answers(gui, "Close", NULL, NULL) != REED_ANSWER_NONE) {
        reed_gui_close_popup(gui);
    }
    reed_gui_end_popup(gui);
}

void prompts_draw(Browser *browser) {
    if (browser->naming.opens) {
        browser->naming.opens = false;
        reed_gui_open_popup(browser->gui, "naming");
    }
    if (browser->report.opens) {
        browser->report.opens = false;
        reed_gui_open_popup(browser->gui, "report");
    }
    draw_naming(browser);
    draw_report(browser);
}

void prompts_release(Browser *browser) {
    reed_text_free(&browser->naming.name);
    reed_problems_free(&browser->report.problems);
}
