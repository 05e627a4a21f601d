#include "project.h"

#include <reed/json_reader.h>
#include <reed/resource_swap.h>

/// What is wrong in the files is for the next start to report.
static Settings read_again(const ReedProject *project, ReedTypeList types) {
    Settings settings = settings_create(types);
    ReedProblems unwanted = {0};
    REED_ARRAY_EACH(name, &project->settings_files) {
        const char *path = reed_name_text(*name);
        ReedBytes bytes;
        if (reed_project_read(project, path, REED_JSON_SIZE_LIMIT, &bytes, NULL)) {
            settings_read(&settings, &project->excused_sections, path, reed_bytes_string(bytes),
                          &unwanted);
            reed_free(bytes.data);
        }
    }
    reed_problems_free(&unwanted);
    return settings;
}

static Section copy_section(const Settings *settings, const ReedType *type) {
    const Section *model = settings_find(settings, type);
    Section section = {type, reed_allocate(type->size)};
    if (model) {
        memcpy(section.values, model->values, type->size);
    } else {
        reed_type_initialize(type, section.values);
    }
    return section;
}

void reed_project_retype(ReedProject *project, ReedTypeList types, ReedSwap *swap) {
    Settings fresh = read_again(project, types);
    for (uint32_t i = 0; i < project->settings.count; i++) {
        Section old = project->settings.items[i];
        const ReedType *type = reed_swap_successor(swap, old.type);
        if (type != old.type) {
            Section section = project->settings.items[i] = copy_section(&fresh, type);
            reed_swap_migrate(swap, project, i, type, section.values, old.type, old.values);
            reed_free(old.values);
        }
    }

    REED_ARRAY_EACH(section, &fresh) {
        if (!settings_find(&project->settings, section->type)) {
            REED_ARRAY_PUSH(&project->settings, copy_section(&fresh, section->type));
        }
    }
    settings_free(&fresh);
}
