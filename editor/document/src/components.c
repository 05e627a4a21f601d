// The components that documents can have: the engine's, and those that the scripts declare.
#include "state.h"

#include <stdlib.h>

static int compare_types(const void *a, const void *b) {
    return strcmp((*(const ReedType *const *)a)->name, (*(const ReedType *const *)b)->name);
}

typedef struct Survey {
    const ReedEditor *editor;
    uint64_t stamp;
} Survey;

static void survey_script(void *user, const char *path) {
    Survey *survey = user;
    ReedFileInfo info = reed_file_info(editor_absolute(survey->editor, reed_name(path)).text);
    survey->stamp = reed_hash_bytes(path, strlen(path), survey->stamp + info.size);
    survey->stamp = reed_hash_bytes(&info.modified, sizeof info.modified, survey->stamp);
}

/// Differs after any script is saved, added or removed.
static uint64_t stamp_scripts(const ReedEditor *editor) {
    Survey survey = {editor};
    reed_project_walk(editor->project, REED_SCRIPT_FOLDER, survey_script, &survey);

    uint32_t count;
    const ReedMount *mounts = reed_project_mounts(editor->project, &count);
    for (uint32_t i = 0; i < count; i++) {
        ReedPath folder = reed_path_join(reed_name_text(mounts[i].path), REED_SCRIPT_FOLDER);
        reed_project_walk(editor->project, folder.text, survey_script, &survey);
    }
    return survey.stamp;
}

bool components_declare(ReedEditor *editor, ReedError *error) {
    editor->scripts_stamp = stamp_scripts(editor);
    ReedGameDesc desc = {editor->host, editor->project, .headless = true, .is_quiet = true};
    ReedGame *game = reed_game_create(&desc, error);
    if (!game) {
        return false;
    }

    // What a broken script did declare is still worth editing.
    reed_script_load(reed_game_script(game), NULL);
    components_free(editor);
    editor->declarer = game;
    components_list(editor);
    return true;
}

void components_list(ReedEditor *editor) {
    editor->components.count = 0;
    reed_map_free(&editor->components_by_name);

    ReedTypeList types = reed_world_types(declared_world(editor));
    for (uint32_t i = 0; i < types.count; i++) {
        if (reed_component_type_is_public(types.items[i])) {
            REED_ARRAY_PUSH(&editor->components, types.items[i]);
            reed_map_set_pointer(&editor->components_by_name, reed_name(types.items[i]->name).id,
                                 types.items[i]);
        }
    }

    qsort((void *)editor->components.items, editor->components.count, sizeof(const ReedType *),
          compare_types);
}

bool components_follow_scripts(ReedEditor *editor, ReedError *error) {
    if (stamp_scripts(editor) == editor->scripts_stamp) {
        return true;
    }
    if (!components_declare(editor, error)) {
        return false;
    }
    components_announce(editor);
    return true;
}

void components_announce(ReedEditor *editor) {
    REED_ARRAY_EACH(node, &editor->document->all) {
        preview_note(*node);
    }

    // Entries are only text, so all that may be out of date is what they were known to refer to.
    REED_ARRAY_EACH(document, &editor->documents) {
        for (Node *record = (*document)->first_record; record; record = record->next_record) {
            REED_ARRAY_EACH(entry, &record->entries) {
                references_note(record, entry);
            }
        }
        (*document)->info.revision = next_revision(editor);
    }
}

void components_free(ReedEditor *editor) {
    if (editor->declarer) {
        reed_game_destroy(editor->declarer);
    }
    REED_ARRAY_FREE(&editor->components);
    reed_map_free(&editor->components_by_name);
}

ReedTypeList reed_editor_components(const ReedEditor *editor) {
    return (ReedTypeList){editor->components.items, editor->components.count};
}

ReedWorld *declared_world(const ReedEditor *editor) {
    return reed_game_world(editor->declarer);
}
