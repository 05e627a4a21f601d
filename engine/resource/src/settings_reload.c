// Settings files that are saved under a running game. Their old text is kept, and not its values,
// since modules may change the types meanwhile.
#include "project.h"

#include <reed/json_reader.h>

/// A file that cannot be read is empty, as one is half way through a save.
static ReedList read_texts(const ReedProject *project) {
    ReedNameArray texts = {0};
    REED_ARRAY_EACH(path, &project->settings_files) {
        ReedBytes bytes;
        bool is_read =
            reed_project_read(project, reed_name_text(*path), REED_JSON_SIZE_LIMIT, &bytes, NULL);
        REED_ARRAY_PUSH(&texts,
                        is_read ? reed_name_intern(reed_bytes_string(bytes)) : (ReedName){0});
        reed_free(bytes.data);
    }

    ReedList list = reed_list_intern(texts.items, sizeof *texts.items, texts.count);
    REED_ARRAY_FREE(&texts);
    return list;
}

/// The sections are in the order of the project's.
static Settings parse(const ReedProject *project, ReedList list, ReedProblems *problems) {
    Settings settings = {0};
    REED_ARRAY_EACH(section, &project->settings) {
        settings_add_section(&settings, section->type);
    }

    uint32_t count;
    const ReedName *texts = reed_list_items(list, sizeof *texts, &count);
    for (uint32_t i = 0; i < count; i++) {
        settings_read(&settings, &project->excused_sections,
                      reed_name_text(project->settings_files.items[i]), reed_name_string(texts[i]),
                      problems);
    }
    REED_ARRAY_EACH(assignment, &project->assignments) {
        settings_assign(&settings, reed_name_text(*assignment), NULL);
    }
    return settings;
}

static bool take_changes(Section *live, const char *old, const char *fresh,
                         ReedSettingFilter *accepts) {
    bool has_changed = false;
    for (uint32_t i = 0; i < live->type->field_count; i++) {
        const ReedField *field = &live->type->fields[i];
        char *value = (char *)live->values + field->offset;
        if (!reed_field_equal(field, old + field->offset, fresh + field->offset) &&
            !reed_field_equal(field, value, fresh + field->offset) && accepts(live->type, field)) {
            memcpy(value, fresh + field->offset, field->size);
            has_changed = true;
        }
    }
    return has_changed;
}

void reed_project_keep_settings(ReedProject *project) {
    project->kept_texts = read_texts(project);
}

bool reed_project_reload_settings(ReedProject *project, ReedSettingFilter *accepts,
                                  ReedProblems *problems) {
    ReedList texts = read_texts(project);
    if (texts.id == project->kept_texts.id || texts.id == project->refused_texts.id) {
        return false;
    }

    ReedProblems known = {0};
    uint32_t error_count = problems->error_count;
    Settings old = parse(project, project->kept_texts, &known);
    Settings fresh = parse(project, texts, problems);
    bool is_sound = problems->error_count == error_count;
    project->refused_texts = is_sound ? (ReedList){0} : texts;
    project->kept_texts = is_sound ? texts : project->kept_texts;

    bool has_changed = false;
    for (uint32_t i = 0; is_sound && i < REED_MIN(old.count, fresh.count); i++) {
        has_changed |= take_changes(&project->settings.items[i], old.items[i].values,
                                    fresh.items[i].values, accepts);
    }

    reed_problems_free(&known);
    settings_free(&old);
    settings_free(&fresh);
    return has_changed;
}
