#include "workbench.h"

#include <reed/asset_type.h>
#include <reed/catalog.h>
#include <reed/unicode.h>

#include <stdio.h>

static bool start(Workbench *workbench) {
    if (!workbench->project) {
        ReedError error;
        workbench->project = reed_project_copy(reed_editor_project(workbench->editor));
        workbench->game = reed_game_create(&(ReedGameDesc){reed_editor_host(workbench->editor),
                                                           workbench->project, .headless = true},
                                           &error);
        if (!workbench->game) {
            reed_log_error(REED_LOG_ERROR, "inspector", &error);
        }
    }
    return workbench->game != NULL;
}

ReedEntity workbench_entity(Workbench *workbench, ReedWorld **world) {
    *world = start(workbench) ? reed_game_world(workbench->game) : NULL;
    if (*world && reed_entity_is_null(workbench->entity)) {
        workbench->entity = reed_scene_create_entity(*world, &(ReedEntityDesc){0});
    }
    return workbench->entity;
}

static void hold(Workbench *workbench, ReedAsset asset) {
    if (workbench->asset.generation) {
        reed_asset_release(reed_game_assets(workbench->game), workbench->asset);
    }
    workbench->asset = asset;
}

static void clear_results(Workbench *workbench) {
    reed_problems_free(&workbench->problems);
    reed_arena_reset(&workbench->arena);
    workbench->facts = NULL;
}

/// Returns whether the work is to be started afresh.
static bool turn_to(Workbench *workbench, ReedName path, uint64_t stamp) {
    bool is_new = path.id != workbench->path.id || stamp != workbench->stamp;
    if (path.id != workbench->path.id) {
        clear_results(workbench);
    }

    workbench->path = path;
    workbench->stamp = stamp;
    workbench->is_done &= !is_new;
    return is_new;
}

static bool is_loading(const Workbench *workbench) {
    reed_assets_update(reed_game_assets(workbench->game));
    return reed_assets_are_loading(reed_game_assets(workbench->game));
}

static void take_facts(Workbench *workbench, const ReedAssetType *type) {
    ReedAssets *assets = reed_game_assets(workbench->game);
    const ReedError *error = reed_asset_error(assets, workbench->asset);
    clear_results(workbench);
    if (error) {
        ReedError unplaced = *error;
        unplaced.file[0] = '\0';
        reed_problems_add(&workbench->problems, REED_LOG_ERROR, &unplaced);
    } else {
        ReedJsonWriter writer = {0};
        reed_asset_describe(assets, type, workbench->asset, &writer);
        workbench->facts =
            reed_json_parse("", reed_text_string(&writer.text), &workbench->arena, NULL);
        reed_text_free(&writer.text);
    }
    hold(workbench, (ReedAsset){0});
}

bool workbench_learn_facts(Workbench *workbench, ReedName path) {
    const char *text = reed_name_text(path);
    const ReedCatalogEntry *entry = reed_catalog_find(reed_editor_catalog(workbench->editor), text);
    const ReedAssetType *type = reed_asset_type_of(reed_editor_host(workbench->editor), text);
    ReedAssetKind kind = REED_ASSET_MODEL;

    bool is_new = turn_to(workbench, path, entry ? (uint64_t)entry->info.modified : 0);
    if (workbench->is_done || !entry ||
        (!type && !reed_asset_kind_of(reed_editor_host(workbench->editor), text, &kind)) ||
        !start(workbench)) {
        return true;
    }

    ReedAssets *assets = reed_game_assets(workbench->game);
    if (is_new) {
        hold(workbench, (ReedAsset){0});
        hold(workbench,
             type ? reed_asset_load_as(assets, type, path) : reed_asset_load(assets, kind, path));
    }
    workbench->is_done = !is_loading(workbench);
    if (workbench->is_done) {
        take_facts(workbench, type);
    }
    return workbench->is_done;
}

static size_t offset_of(ReedString source, const ReedError *error) {
    size_t offset = 0;
    for (uint32_t line = 1; line < error->line && offset < source.length; offset++) {
        line += source.text[offset] == '\n';
    }

    ReedString rest = {source.text + offset, source.length - offset};
    for (uint32_t column = 1; column < error->column && rest.length > 0; column++) {
        reed_utf8_next(&rest);
    }

    // A problem with a key counts as one with its value.
    const char *place = rest.text;
    const char *quote = *place == '"' ? strchr(place + 1, '"') : NULL;
    if (quote && quote[1] == ':') {
        place = quote + 2 + strspn(quote + 2, " ");
    }
    return (size_t)(place - source.text);
}

/// A line of a text that the user never sees is no help, so it becomes "states › jump › next".
static void name_place(ReedError *error, const ReedJsonValue *tree, ReedString source) {
    size_t offset = offset_of(source, error);
    ReedText place = {0};
    while (error->line > 0 && tree && tree->count > 0 && tree->items[0].offset <= offset) {
        uint32_t index = 0;
        while (index + 1 < tree->count && tree->items[index + 1].offset <= offset) {
            index++;
        }

        reed_text_add(&place, place.length > 0 ? " \u203a " : "");
        tree = &tree->items[index];
        if (tree->key) {
            reed_text_add(&place, tree->key);
        } else {
            reed_text_format(&place, "%u", index + 1);
        }
    }
    snprintf(error->file, sizeof error->file, "%s", reed_text_string(&place).text);
    reed_text_free(&place);
}

static void check(Workbench *workbench, const ReedDocument *document, const ReedInspector *custom) {
    const char *path = reed_name_text(workbench->path);
    const ReedAssetType *type = reed_asset_type_of(reed_editor_host(workbench->editor), path);
    ReedText text = {0};
    reed_document_write(document, &text);
    reed_project_substitute(workbench->project, path, reed_text_string(&text));

    clear_results(workbench);
    if (custom->check) {
        custom->check(reed_game_world(workbench->game), path, &workbench->problems);
    } else if (type) {
        void *data = type->load(workbench->project, path, &workbench->problems);
        if (data) {
            type->free(data);
        }
    }

    const ReedJsonValue *tree =
        reed_json_parse("", reed_text_string(&text), &workbench->arena, NULL);
    REED_ARRAY_EACH(problem, &workbench->problems.list) {
        if (strcmp(problem->error.file, path) == 0) {
            name_place(&problem->error, tree, reed_text_string(&text));
        }
    }
    reed_text_free(&text);
}

/// A check would wait for the model that the file names, so that is loaded first, and kept.
static void hold_model(Workbench *workbench, const ReedDocument *document) {
    const ReedType *form = reed_document_info(document).form;
    const ReedField *field = reed_type_find_field(form, reed_string("model"));
    ReedName model = {0};
    if (field && field->kind == REED_KIND_NAME && field->asset) {
        char *value = reed_allocate(form->size);
        reed_document_read(document, REED_DOCUMENT_DATA, form, value);
        memcpy(&model, value + field->offset, sizeof model);
        reed_free(value);
    }
    hold(workbench,
         model.id != 0 ? reed_asset_load(reed_game_assets(workbench->game), REED_ASSET_MODEL, model)
                       : (ReedAsset){0});
}

bool workbench_find_problems(Workbench *workbench, const ReedDocument *document,
                             const ReedInspector *custom) {
    ReedDocumentInfo info = reed_document_info(document);
    uint64_t files = reed_catalog_revision(reed_editor_catalog(workbench->editor));
    bool is_new = turn_to(workbench, info.path, info.revision + files);
    if (workbench->is_done || !start(workbench)) {
        return true;
    }

    if (is_new) {
        hold_model(workbench, document);
    }
    workbench->is_done = !is_loading(workbench);
    if (workbench->is_done) {
        check(workbench, document, custom);
    }
    return workbench->is_done;
}

void workbench_free(Workbench *workbench) {
    if (workbench->game) {
        reed_game_destroy(workbench->game);
    }
    if (workbench->project) {
        reed_project_close(workbench->project);
    }
    reed_problems_free(&workbench->problems);
    reed_arena_free(&workbench->arena);
}
