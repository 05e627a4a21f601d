#include <reed/asset_failure.h>
#include <reed/text.h>

void reed_asset_use_blame(const ReedAssetUse *use, const char *cause, ReedError *error) {
    const char *file = reed_name_text(use->file);
    if (use->entity.id != 0) {
        reed_error_set(error, file, "entity \"%s\": %s", reed_name_text(use->entity), cause);
    } else {
        reed_error_set(error, file, "%s", cause);
    }

    if (error) {
        error->line = use->line;
        error->column = use->column;
    }
}

void reed_asset_use_explain(const ReedAssetUse *use, const ReedError *cause, ReedError *error) {
    const char *path = reed_name_text(use->path);
    ReedText text = {0};
    reed_text_format(&text, "cannot load \"%s\": ", path);

    if (cause->file[0] != '\0' && strcmp(cause->file, path) != 0) {
        reed_text_format(&text, "%s: ", cause->file);
    }
    if (cause->line > 0) {
        reed_text_format(&text, "line %u: ", cause->line);
    }
    reed_text_add(&text, cause->message);

    reed_asset_use_blame(use, text.text, error);
    reed_text_free(&text);
}

void reed_asset_report(ReedWorld *world, ReedEntity entity, ReedName path, const ReedError *cause) {
    const ReedAssetUse *use = reed_scene_asset_use(world, path);
    ReedAssetUse unplaced = {.path = path, .entity = reed_entity_name(world, entity)};

    ReedError error;
    reed_asset_use_explain(use ? use : &unplaced, cause, &error);
    reed_log_error(REED_LOG_ERROR, "assets", &error);
}
