// Time per system and per GPU pass, averaged over a part of a second.
#include "shell.h"

#include <reed/clock.h>

#include <stdio.h>
#include <stdlib.h>

#define PERIOD_SECONDS 0.4
#define NUMBER_WIDTH 72.0f
#define MILLISECONDS 1000.0

typedef struct Measure {
    ReedName name;
    double sum;     ///< Of this period, in milliseconds.
    double average; ///< Of the last.
} Measure;

typedef struct Table {
    REED_ARRAY(Measure) measures; ///< The slowest first.
    uint32_t sample_count;
    double total; ///< Of the averages.
} Table;

typedef struct Profiler {
    Shell *shell;
    Table systems, passes, editor;
    bool is_frozen;
    bool was_measuring; ///< In the ticks since the last frame.
    double period_start;
    uint64_t tick, shown_count; ///< Those last sampled.
} Profiler;

static void *create(ReedWorkspace *workspace) {
    Profiler *profiler = REED_NEW(Profiler);
    profiler->shell = shell_of(workspace);
    return profiler;
}

static void destroy(void *state) {
    Profiler *profiler = state;
    REED_ARRAY_FREE(&profiler->systems.measures);
    REED_ARRAY_FREE(&profiler->passes.measures);
    REED_ARRAY_FREE(&profiler->editor.measures);
    reed_free(profiler);
}

static void add(Table *table, const char *text, double milliseconds) {
    ReedName name = reed_name(text);
    REED_ARRAY_EACH(measure, &table->measures) {
        if (measure->name.id == name.id) {
            measure->sum += milliseconds;
            return;
        }
    }
    REED_ARRAY_PUSH(&table->measures, (Measure){name, milliseconds});
}

static int slowest_first(const void *a, const void *b) {
    const Measure *first = a;
    const Measure *second = b;
    if (first->average != second->average) {
        return first->average > second->average ? -1 : 1;
    }
    return strcmp(reed_name_text(first->name), reed_name_text(second->name));
}

static void end_period(Table *table) {
    if (table->sample_count == 0 || table->measures.count == 0) {
        return;
    }

    table->total = 0;
    REED_ARRAY_EACH(measure, &table->measures) {
        measure->average = measure->sum / table->sample_count;
        measure->sum = 0;
        table->total += measure->average;
    }
    table->sample_count = 0;
    qsort(table->measures.items, table->measures.count, sizeof(Measure), slowest_first);
}

static void sample_systems(Profiler *profiler, const ReedWorld *world) {
    uint64_t tick = reed_world_tick_count(world);
    if (tick != profiler->tick && profiler->was_measuring) {
        for (uint32_t i = 0; i < reed_world_system_count(world); i++) {
            ReedSystemInfo system = reed_world_system(world, i);
            add(&profiler->systems, system.name, system.seconds * MILLISECONDS);
        }
        profiler->systems.sample_count++;
    }
    profiler->tick = tick;
}

/// The frames that show the profiler's new figures are left out, so that it can rest.
static void sample_frame(Profiler *profiler) {
    const Shell *shell = profiler->shell;
    const FrameCost *cost = &shell->cost;
    if (shell->shown_count <= profiler->shown_count || !cost->changed_picture) {
        return;
    }

    profiler->shown_count = shell->shown_count;
    for (uint32_t i = 0; i < cost->pass_count; i++) {
        add(&profiler->passes, cost->passes[i].name, cost->passes[i].milliseconds);
    }
    profiler->passes.sample_count += cost->pass_count > 0;

    add(&profiler->editor, "editor", cost->editor_seconds * MILLISECONDS);
    profiler->editor.sample_count++;
}

static void update(void *state) {
    Profiler *profiler = state;
    Shell *shell = profiler->shell;
    const Tab *tab = layout_find(&shell->layout, reed_name(profiler_panel.name));
    bool measures = layout_front(&shell->layout, tab->slot) == tab && !profiler->is_frozen;

    ReedGame *game = reed_editor_running_game(shell->workspace.editor);
    if (game) {
        sample_systems(profiler, reed_game_world(game));
        reed_world_set_strategy(reed_game_world(game),
                                measures ? &reed_strategy_profiling : &reed_strategy_parallel);
    }
    profiler->was_measuring = measures && game;
    shell->cost.wants_passes = measures;
    if (!measures) {
        return;
    }

    sample_frame(profiler);
    double left = profiler->period_start + PERIOD_SECONDS - reed_clock_seconds();
    if (profiler->systems.sample_count + profiler->editor.sample_count == 0) {
        return;
    }

    reed_gui_request_frame(shell->workspace.gui, fmax(left, 0));
    if (left <= 0) {
        end_period(&profiler->systems);
        end_period(&profiler->passes);
        end_period(&profiler->editor);
        profiler->period_start = reed_clock_seconds();
        profiler->shown_count = shell->shown_count + 1;
    }
}

static void draw_measure(ReedGui *gui, ReedRect rect, const char *name, double milliseconds) {
    char number[32];
    snprintf(number, sizeof number, "%.3f ms", milliseconds);

    ReedRect text = {rect.x + REED_GUI_GAP, rect.y, rect.width - 2 * REED_GUI_GAP, rect.height};
    reed_gui_draw_text_in(gui, text, number, REED_GUI_TEXT, 1);
    text.width -= NUMBER_WIDTH;
    reed_gui_draw_text_in(gui, text, name, REED_GUI_TEXT, 0);
    reed_gui_mark(gui, name, rect);
}

static void draw_table(ReedGui *gui, const Table *table, const char *title, const char *hint,
                       float width) {
    reed_gui_begin_region(gui, title, &(ReedGuiRegion){{width, 0}, REED_GUI_GAP, REED_GUI_WELL});
    ReedRect row = reed_gui_room(gui);
    row.height = REED_GUI_ROW_HEIGHT;
    reed_gui_push_font(gui, REED_GUI_FONT_BOLD);
    draw_measure(gui, row, title, table->total);
    reed_gui_pop_font(gui);
    reed_gui_space(gui, 0, row.height - REED_GUI_GAP);

    if (table->total == 0) {
        reed_gui_placeholder(gui, NULL, hint);
    }
    ReedGuiRows rows =
        reed_gui_begin_rows(gui, table->total > 0 ? table->measures.count : 0, row.height);
    for (uint32_t i = rows.first; i < rows.end; i++) {
        const Measure *measure = &table->measures.items[i];
        row.y = rows.origin.y + (float)i * row.height;
        ReedRect bar = {row.x, row.y + 2, row.width * (float)(measure->average / table->total),
                        row.height - 4};
        reed_gui_draw_rect(gui, bar, bar.width >= 1 ? REED_GUI_SELECTED : 0, 2, 0);
        draw_measure(gui, row, reed_name_text(measure->name), measure->average);
    }
    reed_gui_end_rows(gui, &rows);
    reed_gui_end_region(gui);
}

static void draw(void *state, ReedGui *gui) {
    Profiler *profiler = state;
    profiler->is_frozen ^=
        reed_gui_tool(gui, "freeze", REED_ICON_PAUSE, "Hold these figures", profiler->is_frozen);

    char summary[256];
    snprintf(summary, sizeof summary, "CPU %.2f ms a frame  \u00b7  %s", profiler->editor.total,
             reed_gpu_info(profiler->shell->workspace.gpu)->name);
    reed_gui_same_line(gui);
    reed_gui_label(gui, summary, REED_GUI_DIM);

    float width = (reed_gui_room(gui).width - REED_GUI_GAP) / 2;
    draw_table(gui, &profiler->systems, "Systems, each tick", "Play the game to time its systems",
               width);
    reed_gui_same_line(gui);
    draw_table(gui, &profiler->passes, "GPU passes, each frame", "Play, or move the view", 0);
}

const ReedPanel profiler_panel = {.name = "profiler",
                                  .title = "Profiler",
                                  .icon = REED_ICON_PROFILER,
                                  .area = REED_AREA_BOTTOM,
                                  .create = create,
                                  .update = update,
                                  .draw = draw,
                                  .destroy = destroy};
