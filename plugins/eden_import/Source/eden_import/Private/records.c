#include "records.h"

#include <reed/script.h>

const Component *record_component(const Record *record, const char *name) {
    REED_ARRAY_EACH(component, &record->components) {
        if (alike(component->name, name)) {
            return component;
        }
    }
    return NULL;
}

static const char *name_of(const ReedJsonValue *value) {
    return reed_json_string_or(reed_json_member(value, "name"), NULL);
}

static void add_record(Game *game, Listing *listing, const ReedJsonValue *value) {
    Record *record = LIST_ADD(game->arena, &listing->records);
    record->name = name_of(value);

    const ReedJsonValue *parts = reed_json_member(value, "parts"), *part;
    for (uint32_t i = 0; (part = reed_json_item(parts, i)); i++) {
        if (!name_of(part)) {
            reed_import_lose(game->job, listing->label,
                             "entity \"%s\" has a component with no Name, which is left out",
                             record->name);
        } else if (!record_component(record, name_of(part))) {
            *LIST_ADD(game->arena, &record->components) =
                (Component){name_of(part), reed_json_member(part, "parts")};
        }
    }
}

static void fill(Game *game, Listing *listing, const ReedJsonValue *tree, const char *list_name) {
    const ReedJsonValue *records = reed_json_member(tree, "records"), *item;
    if (!records || records->kind != REED_JSON_ARRAY) {
        reed_error_set(&listing->failure, listing->label, "it sets no table called %s", list_name);
        return;
    }

    listing->is_read = true;
    listing->layers = reed_json_member(tree, "layers");
    for (uint32_t i = 0; (item = reed_json_item(records, i)); i++) {
        if (name_of(item)) {
            add_record(game, listing, item);
        } else {
            reed_import_lose(game->job, listing->label,
                             "item %u of %s is not defined, or has no Name, and is left out", i + 1,
                             list_name);
        }
    }
    for (uint32_t i = 0; (item = reed_json_item(reed_json_member(tree, "stand_ins"), i)); i++) {
        reed_import_lose(game->job, listing->label,
                         "%s is left empty: EDEN takes it from whichever scene was played before",
                         reed_json_string_or(item, ""));
    }
}

/// Calls a function of reader.lua. The result is what that printed, or null.
static const ReedJsonValue *ask(Game *game, ReedScript *script, const char *call,
                                ReedError *error) {
    ReedText output = {0};
    const char *source = reed_arena_format(game->arena, "EDEN_READER.%s", call);
    const ReedJsonValue *answer = NULL;
    if (reed_script_evaluate(script, NULL, reed_string(source), &output, error)) {
        const char *json = reed_arena_string(game->arena, reed_text_string(&output));
        answer = reed_json_parse("", reed_string(json), game->arena, error);
    }
    reed_text_free(&output);
    return answer;
}

typedef struct Run {
    const ReedJsonValue *tree; ///< Null after `error`.
    ReedError error;
} Run;

static const char *list_name(uint32_t place) {
    return place == 0 ? "Blueprints" : "Entities";
}

static void run_file(Game *game, ReedScript *script, const Listing *listing, uint32_t place,
                     bool may_borrow, Run *run) {
    ReedBytes bytes;
    run->tree = NULL;
    if (!reed_file_read(listing->file, REED_MIB(64), &bytes, &run->error)) {
        return;
    }

    ReedArena *arena = game->arena;
    ask(game, script,
        reed_arena_format(arena, "begin('%u', %s)", place, may_borrow ? "true" : "false"), NULL);
    if (reed_script_evaluate(script, listing->label, reed_bytes_string(bytes), NULL, &run->error)) {
        const char *call = reed_arena_format(arena, "finish('%s')", list_name(place));
        run->tree = ask(game, script, call, &run->error);
    }
    reed_free(bytes.data);
}

static bool is_wanting(Game *game, ReedScript *script, uint32_t place) {
    const ReedJsonValue *answer =
        ask(game, script, reed_arena_format(game->arena, "is_wanting('%u')", place), NULL);
    return answer && answer->boolean;
}

void listing_lose(Game *game, const Listing *listing, const char *outcome) {
    const ReedError *cause = &listing->failure;
    ReedError loss;
    reed_error_set(&loss, cause->file, "%s; %s", cause->message, outcome);
    loss.line = cause->line;
    loss.column = cause->column;
    reed_import_lose_error(game->job, &loss);
}

void listings_read(Game *game, Listing *listings, uint32_t count) {
    ReedScript *script =
        reed_script_create(&(ReedScriptDesc){game->source, game->host, .is_quiet = true});
    bool is_ready = reed_script_evaluate(script, NULL, reed_string(eden_lua[0].text), NULL, NULL);
    REED_ASSERT(is_ready);

    // A scene that wants a global from another runs again once all have run.
    Run *runs = REED_ARENA_NEW(game->arena, Run, count);
    for (uint32_t i = 0; i < count; i++) {
        if (listings[i].file && reed_import_progress(game->job, listings[i].label, 0)) {
            run_file(game, script, &listings[i], i, false, &runs[i]);
        }
    }
    for (uint32_t i = 0; i < count && reed_import_progress(game->job, "Reading scenes", 0); i++) {
        if (i > 0 && is_wanting(game, script, i)) {
            run_file(game, script, &listings[i], i, true, &runs[i]);
        }
        if (runs[i].tree) {
            fill(game, &listings[i], runs[i].tree, list_name(i));
        } else if (*runs[i].error.file) {
            listings[i].failure = runs[i].error;
        } else if (listings[i].file) {
            reed_error_set(&listings[i].failure, listings[i].label, "%s", runs[i].error.message);
        }
    }
    reed_script_destroy(script);
}
