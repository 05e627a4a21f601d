#include "settings.h"

#include <reed/json_reader.h>

typedef struct Substitute {
    ReedName path;
    ReedBytes contents;
} Substitute;

struct ReedProject {
    ReedPath root, cache_folder;
    Settings settings;
    REED_ARRAY(Substitute) substitutes;
};

static ReedProject *create(const char *root, ReedTypeList types) {
    ReedProject *project = REED_NEW(ReedProject);
    project->root = reed_path_absolute(root);
    project->cache_folder = reed_path_join(project->root.text, ".reed/cache");
    project->settings = settings_create(types);
    return project;
}

static bool is_project(const char *root) {
    ReedPath found;
    return reed_path_resolve(root, REED_PROJECT_FILE, &found, NULL);
}

ReedProject *reed_project_open(const char *folder, ReedTypeList types, ReedProblems *problems) {
    ReedProject *project = create(folder, types);
    ReedBytes bytes = {0};
    ReedError error;

    bool found =
        is_project(project->root.text)
            ? reed_project_read(project, REED_PROJECT_FILE, REED_JSON_SIZE_LIMIT, &bytes, &error)
            : reed_error_set(&error, folder,
                             "this is not a folder with a " REED_PROJECT_FILE
                             "; name a project's folder, or make one with `reed new`");
    if (!found) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
    }

    bool valid = found && settings_read(&project->settings, REED_PROJECT_FILE,
                                        reed_bytes_string(bytes), problems);
    reed_free(bytes.data);
    if (!valid) {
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

    ReedProject *project = create(root.text, types);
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
    REED_ARRAY_EACH(section, &project->settings) {
        size_t size = section->type->size;
        Section own = {section->type, memcpy(reed_allocate(size), section->values, size)};
        REED_ARRAY_PUSH(&copy->settings, own);
    }
    return copy;
}

static Substitute *find_substitute(const ReedProject *project, const char *path) {
    ReedPath target;
    if (project->substitutes.count == 0 || !reed_project_locate(project, path, &target, NULL)) {
        return NULL;
    }

    REED_ARRAY_EACH(substitute, &project->substitutes) {
        if (strcmp(reed_name_text(substitute->path), target.text) == 0) {
            return substitute;
        }
    }
    return NULL;
}

void reed_project_substitute(ReedProject *project, const char *path, ReedString contents) {
    ReedPath target;
    Substitute *earlier = find_substitute(project, path);
    if (earlier) {
        reed_free(earlier->contents.data);
        earlier->contents = (ReedBytes){reed_duplicate(contents), contents.length};
    } else if (reed_project_locate(project, path, &target, NULL)) {
        ReedBytes copy = {reed_duplicate(contents), contents.length};
        REED_ARRAY_PUSH(&project->substitutes, (Substitute){reed_name(target.text), copy});
    }
}

void reed_project_close(ReedProject *project) {
    REED_ARRAY_EACH(substitute, &project->substitutes) {
        reed_free(substitute->contents.data);
    }
    REED_ARRAY_FREE(&project->substitutes);
    settings_free(&project->settings);
    reed_free(project);
}

bool reed_project_set(ReedProject *project, const char *assignment, ReedError *error) {
    return settings_assign(&project->settings, assignment, error);
}

void *reed_project_settings(const ReedProject *project, const ReedType *type) {
    uint32_t index = 0;
    while (project->settings.items[index].type != type) {
        index++;
        REED_ASSERT(index < project->settings.count);
    }
    return project->settings.items[index].values;
}

const char *reed_project_root(const ReedProject *project) {
    return project->root.text;
}

const char *reed_project_cache_folder(const ReedProject *project) {
    return project->cache_folder.text;
}

/// Offers files in the folder itself by their names, and deeper ones only when the name is right.
static void offer_file(void *user, const char *path) {
    ReedSuggestion *suggestion = user;
    if (!strchr(path, '/')) {
        reed_suggestion_offer(suggestion, path);
    } else if (reed_string_like(suggestion->word, reed_path_name(path)) &&
               strlen(path) < sizeof suggestion->best) {
        memcpy(suggestion->best, path, strlen(path) + 1);
        suggestion->distance = 0;
    }
}

static void suggest_neighbour(const ReedProject *project, const char *path, ReedError *error) {
    ReedPath tidy = reed_path_normalize(path);
    ReedPath folder;
    if (!error ||
        !reed_path_resolve(project->root.text, reed_path_parent(tidy.text).text, &folder, NULL)) {
        return;
    }

    ReedSuggestion suggestion = {reed_string(reed_path_name(tidy.text))};
    reed_folder_walk(folder.text, offer_file, &suggestion);
    if (suggestion.best[0] != '\0' && !reed_string_like(suggestion.word, suggestion.best)) {
        reed_error_set(error, path, "%s; did you mean \"%s\"?", error->message,
                       reed_path_join(reed_path_parent(tidy.text).text, suggestion.best).text);
    }
}

bool reed_project_read(const ReedProject *project, const char *path, size_t size_limit,
                       ReedBytes *bytes, ReedError *error) {
    const Substitute *substitute = find_substitute(project, path);
    if (substitute) {
        ReedString contents = reed_bytes_string(substitute->contents);
        *bytes = (ReedBytes){reed_duplicate(contents), contents.length};
        return true;
    }

    *bytes = (ReedBytes){0};
    ReedPath found;
    if (!reed_path_resolve(project->root.text, path, &found, error)) {
        suggest_neighbour(project, path, error);
        return false;
    }

    return reed_file_read(found.text, size_limit, bytes, error) ||
           reed_error_set(error, path, "%s", error ? error->message : "");
}

bool reed_project_locate(const ReedProject *project, const char *path, ReedPath *target,
                         ReedError *error) {
    const char *root = project->root.text;
    ReedPath tidy = reed_path_normalize(path);
    size_t length = strlen(tidy.text);
    ReedPath existing = tidy;
    while (length > 0 && !reed_path_resolve(root, existing.text, target, NULL)) {
        const char *slash = strrchr(existing.text, '/');
        length = slash ? (size_t)(slash - existing.text) : 0;
        existing.text[length] = '\0';
    }
    if (length > 0 && tidy.text[length] == '\0') {
        return true;
    }

    const char *rest = tidy.text + length + (length > 0);
    *target = reed_path_absolute(reed_path_join(length > 0 ? target->text : root, rest).text);
    return (tidy.text[0] != '\0' && reed_path_inside(root, target->text)) ||
           reed_error_set(error, path, "the path leads out of the project folder");
}
