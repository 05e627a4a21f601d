#include "project.h"

#include <reed/json_reader.h>

ReedProject *reed_project_create(const char *folder, ReedTypeList types) {
    ReedProject *project = REED_NEW(ReedProject);
    project->root = reed_path_absolute(folder);
    project->cache_folder = reed_path_join(project->root.text, ".reed/cache");
    project->settings = settings_create(types);
    return project;
}

ReedProject *reed_project_create_packed(ReedPack *pack, ReedTypeList types) {
    ReedProject *project = reed_project_create(reed_pack_path(pack), types);
    project->pack = reed_pack_share(pack);
    return project;
}

const ReedPack *reed_project_pack(const ReedProject *project) {
    return project->pack;
}

static bool is_project(const char *root) {
    ReedPath found;
    return reed_path_resolve(root, REED_PROJECT_FILE, &found, NULL);
}

bool reed_project_check_folder(const char *folder, ReedError *error) {
    return is_project(reed_path_absolute(folder).text) ||
           reed_error_set(error, folder,
                          "this is not a folder with a " REED_PROJECT_FILE
                          "; name a project's folder, or make one with `reed new`");
}

bool reed_project_read_settings(ReedProject *project, const char *path, ReedProblems *problems) {
    ReedBytes bytes;
    ReedError error;
    if (!reed_project_read(project, path, REED_JSON_SIZE_LIMIT, &bytes, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return false;
    }

    REED_ARRAY_PUSH(&project->settings_files, reed_name(path));
    bool valid = settings_read(&project->settings, &project->excused_sections, path,
                               reed_bytes_string(bytes), problems);
    reed_free(bytes.data);
    return valid;
}

void reed_project_excuse_section(ReedProject *project, const char *name) {
    REED_ARRAY_PUSH(&project->excused_sections, reed_name(name));
}

ReedProject *reed_project_open(const char *folder, ReedTypeList types, ReedProblems *problems) {
    ReedError error;
    if (!reed_project_check_folder(folder, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        return NULL;
    }

    ReedProject *project = reed_project_create(folder, types);
    if (!reed_project_read_settings(project, REED_PROJECT_FILE, problems)) {
        reed_project_close(project);
        return NULL;
    }
    return project;
}

ReedProject *reed_project_around(const char *file, ReedTypeList types, ReedPath *relative) {
    ReedPath path = reed_path_absolute(file);
    ReedPath root = reed_path_parent(path.text);
    while (!is_project(root.text) && root.text[1] != '\0') {
        root = reed_path_parent(root.text);
    }

    bool is_loose = !is_project(root.text);
    if (is_loose) {
        root = reed_path_absolute(".");
        root = reed_path_inside(root.text, path.text) ? root : reed_path_parent(path.text);
    }

    ReedProject *project = reed_project_create(root.text, types);
    if (is_loose) {
        project->cache_folder = reed_path_user_cache();
    }

    const char *inside = reed_path_inside(root.text, path.text);
    *relative = reed_path_normalize(inside ? inside : file);
    return project;
}

ReedProject *reed_project_copy(const ReedProject *project) {
    ReedProject *copy = REED_NEW(ReedProject);
    copy->root = project->root;
    copy->cache_folder = project->cache_folder;
    copy->pack = project->pack ? reed_pack_share(project->pack) : NULL;
    REED_ARRAY_APPEND(&copy->mounts, project->mounts.items, project->mounts.count);
    REED_ARRAY_APPEND(&copy->excused_sections, project->excused_sections.items,
                      project->excused_sections.count);
    REED_ARRAY_APPEND(&copy->settings_files, project->settings_files.items,
                      project->settings_files.count);
    REED_ARRAY_APPEND(&copy->assignments, project->assignments.items, project->assignments.count);
    REED_ARRAY_EACH(section, &project->settings) {
        size_t size = section->type->size;
        Section own = {section->type, memcpy(reed_allocate(size), section->values, size)};
        REED_ARRAY_PUSH(&copy->settings, own);
    }
    return copy;
}

void reed_project_close(ReedProject *project) {
    REED_ARRAY_EACH(substitute, &project->substitutes) {
        reed_free(substitute->contents.data);
    }
    REED_ARRAY_FREE(&project->substitutes);
    settings_free(&project->settings);
    REED_ARRAY_FREE(&project->excused_sections);
    REED_ARRAY_FREE(&project->settings_files);
    REED_ARRAY_FREE(&project->assignments);
    REED_ARRAY_FREE(&project->mounts);
    if (project->pack) {
        reed_pack_close(project->pack);
    }
    reed_free(project);
}

bool reed_project_set(ReedProject *project, const char *assignment, ReedError *error) {
    if (!settings_assign(&project->settings, assignment, error)) {
        return false;
    }
    REED_ARRAY_PUSH(&project->assignments, reed_name(assignment));
    return true;
}

void *reed_project_settings(const ReedProject *project, const ReedType *type) {
    const Section *section = settings_find(&project->settings, type);
    REED_ASSERT(section && "the project was made without this type");
    return section->values;
}

const ReedType *reed_project_section(const ReedProject *project, const char *name) {
    REED_ARRAY_EACH(section, &project->settings) {
        if (reed_type_is_called(section->type, reed_string(name))) {
            return section->type;
        }
    }
    return NULL;
}

const char *reed_project_root(const ReedProject *project) {
    return project->root.text;
}

const char *reed_project_cache_folder(const ReedProject *project) {
    return project->cache_folder.text;
}
