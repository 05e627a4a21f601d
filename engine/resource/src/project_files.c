// Finding and reading a project's files, among them those that plugins mount.
#include "project.h"
#include "sources.h"

#include <reed/text.h>

void reed_project_mount(ReedProject *project, const char *path, const char *folder) {
    REED_ARRAY_PUSH(&project->mounts, (ReedMount){reed_name(path), reed_name(folder)});
}

const ReedMount *reed_project_mounts(const ReedProject *project, uint32_t *count) {
    *count = project->mounts.count;
    return project->mounts.items;
}

/// What follows `folder` in a tidy path, in any letter case; null when it is not inside.
static const char *after_folder(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (strlen(path) < length || !reed_string_like((ReedString){path, length}, folder)) {
        return NULL;
    }
    return path[length] == '/' ? path + length + 1 : path[length] == '\0' ? "." : NULL;
}

const char *project_path_in_pack(const ReedProject *project, const char *found) {
    const char *rest = reed_path_inside(project->root.text, found);
    REED_ASSERT(rest);
    return *rest == '\0' ? "." : rest;
}

/// As reed_path_resolve, but in the pack if there is one.
static bool resolve_under(const ReedProject *project, const char *folder, const char *path,
                          ReedPath *found, ReedError *error) {
    if (!project->pack) {
        return reed_path_resolve(folder, path, found, error);
    }

    ReedPath spelt;
    if (!reed_pack_resolve(project->pack, project_path_in_pack(project, folder), path, &spelt,
                           error)) {
        return false;
    }
    *found = reed_path_join(project->root.text, spelt.text);
    return found->text[0] != '\0' || reed_error_set(error, path, "the path is too long");
}

static void walk_under(const ReedProject *project, const char *folder, ReedFileVisitor *visit,
                       void *user) {
    if (project->pack) {
        reed_pack_walk(project->pack, project_path_in_pack(project, folder), visit, user);
    } else {
        reed_folder_walk(folder, visit, user);
    }
}

bool reed_project_resolve(const ReedProject *project, const char *path, ReedPath *found,
                          ReedError *error) {
    sources_note(project, path, false);
    ReedPath tidy = reed_path_normalize(path);
    if (!after_folder(tidy.text, REED_PLUGIN_FOLDER)) {
        return resolve_under(project, project->root.text, path, found, error);
    }

    REED_ARRAY_EACH(mount, &project->mounts) {
        const char *rest = after_folder(tidy.text, reed_name_text(mount->path));
        if (rest) {
            return resolve_under(project, reed_name_text(mount->folder), rest, found, error) ||
                   reed_error_blame(error, path);
        }
    }
    return reed_error_set(error, path,
                          "it is not in the Content, Resources or Config of a plugin that loads; "
                          "see `reed plugin list`");
}

ReedFileKind reed_project_kind_of(const ReedProject *project, const char *found) {
    return project->pack ? reed_pack_kind(project->pack, project_path_in_pack(project, found))
                         : reed_file_info(found).kind;
}

ReedPath reed_project_path_of(const ReedProject *project, const char *found) {
    REED_ARRAY_EACH(mount, &project->mounts) {
        const char *rest = reed_path_inside(reed_name_text(mount->folder), found);
        if (rest) {
            return reed_path_normalize(reed_path_join(reed_name_text(mount->path), rest).text);
        }
    }

    const char *rest = reed_path_inside(project->root.text, found);
    return reed_path_normalize(rest ? rest : found);
}

typedef struct Walk {
    ReedPath folder;
    ReedFileVisitor *visit;
    void *user;
} Walk;

static void visit_file(void *user, const char *path) {
    const Walk *walk = user;
    if (strcmp(walk->folder.text, ".") != 0 || !after_folder(path, REED_PLUGIN_FOLDER)) {
        walk->visit(walk->user, reed_path_join(walk->folder.text, path).text);
    }
}

void reed_project_walk(const ReedProject *project, const char *folder, ReedFileVisitor *visit,
                       void *user) {
    Walk walk = {reed_path_normalize(folder), visit, user};
    ReedPath found;
    if (reed_project_resolve(project, folder, &found, NULL)) {
        walk_under(project, found.text, visit_file, &walk);
    }

    for (uint32_t i = 0; i < project->mounts.count && strcmp(walk.folder.text, ".") == 0; i++) {
        reed_project_walk(project, reed_name_text(project->mounts.items[i].path), visit, user);
    }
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
    if (!error || !reed_project_resolve(project, reed_path_parent(tidy.text).text, &folder, NULL)) {
        return;
    }

    ReedSuggestion suggestion = {reed_string(reed_path_name(tidy.text))};
    walk_under(project, folder.text, offer_file, &suggestion);
    if (suggestion.best[0] != '\0' && !reed_string_like(suggestion.word, suggestion.best)) {
        reed_error_set(error, path, "%s; did you mean \"%s\"?", error->message,
                       reed_path_join(reed_path_parent(tidy.text).text, suggestion.best).text);
    }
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
    uint64_t stamp = source_stamp(project, path);
    if (earlier) {
        reed_free(earlier->contents.data);
        earlier->contents = (ReedBytes){reed_duplicate(contents), contents.length};
        earlier->stamp = stamp;
    } else if (reed_project_locate(project, path, &target, NULL)) {
        ReedBytes copy = {reed_duplicate(contents), contents.length};
        REED_ARRAY_PUSH(&project->substitutes, (Substitute){reed_name(target.text), copy, stamp});
    }
}

bool reed_project_read(const ReedProject *project, const char *path, size_t size_limit,
                       ReedBytes *bytes, ReedError *error) {
    sources_note(project, path, true);
    const Substitute *substitute = find_substitute(project, path);
    if (substitute && substitute->stamp == source_stamp(project, path)) {
        ReedString contents = reed_bytes_string(substitute->contents);
        *bytes = (ReedBytes){reed_duplicate(contents), contents.length};
        return true;
    }

    *bytes = (ReedBytes){0};
    ReedPath found;
    if (!reed_project_resolve(project, path, &found, error)) {
        suggest_neighbour(project, path, error);
        return false;
    }

    bool is_read = project->pack
                       ? reed_pack_read(project->pack, project_path_in_pack(project, found.text),
                                        size_limit, bytes, error)
                       : reed_file_read(found.text, size_limit, bytes, error);
    return is_read || reed_error_blame(error, path);
}

bool reed_project_locate(const ReedProject *project, const char *path, ReedPath *target,
                         ReedError *error) {
    if (project->pack) {
        reed_error_set(error, path, "a shipped game's files cannot be written");
        return false;
    }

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
