#include <reed/path.h>

#include <reed/accents.h>

#include <SDL3/SDL_stdinc.h>

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static ReedPath path_from(const char *text, size_t length) {
    ReedPath path;
    length = length < sizeof path.text ? length : 0;
    memcpy(path.text, text, length);
    path.text[length] = '\0';
    return path;
}

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

/// Removes the last part of a path being normalised, unless there is none or it is a `..` itself.
/// The root is its own parent.
static bool drop_last_part(char *text, size_t *length) {
    text[*length] = '\0';
    const char *name = reed_path_name(text);
    if (*length == 0 || strcmp(name, "..") == 0) {
        return false;
    }

    *length = (size_t)(name - text);
    *length -= *length > 1;
    return true;
}

ReedPath reed_path_normalize(const char *path) {
    ReedPath result;
    size_t length = 0;
    if (strlen(path) >= sizeof result.text) {
        return path_from("", 0);
    }
    if (is_separator(*path)) {
        result.text[length++] = '/';
    }

    while (*path) {
        ReedString part = {path, strcspn(path, "/\\")};
        path += part.length + (path[part.length] != '\0');

        bool vanishes = part.length == 0 || reed_string_like(part, ".") ||
                        (reed_string_like(part, "..") && drop_last_part(result.text, &length));
        if (vanishes) {
            continue;
        }

        if (length > 0 && result.text[length - 1] != '/') {
            result.text[length++] = '/';
        }
        memcpy(result.text + length, part.text, part.length);
        length += part.length;
    }

    return length > 0 ? path_from(result.text, length) : path_from(".", 1);
}

ReedPath reed_path_join(const char *folder, const char *path) {
    if (*path == '/' || strcmp(folder, ".") == 0) {
        return path_from(path, strlen(path));
    }

    ReedPath result;
    const char *separator = reed_path_has_suffix(folder, "/") ? "" : "/";
    int length = snprintf(result.text, sizeof result.text, "%s%s%s", folder, separator, path);
    if (*folder == '\0' || length >= (int)sizeof result.text) {
        result.text[0] = '\0';
    }
    return result;
}

ReedPath reed_path_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return path_from(".", 1);
    }
    return path_from(path, slash == path ? 1 : (size_t)(slash - path));
}

ReedPath reed_path_absolute(const char *path) {
    ReedPath existing = path_from(path, strlen(path));
    ReedPath real;
    size_t length = strlen(existing.text);
    if (length == 0) {
        return existing;
    }

    while (!realpath(length > 0 ? existing.text : ".", real.text)) {
        if (length == 0) {
            return path_from(path, strlen(path));
        }
        const char *slash = strrchr(existing.text, '/');
        length = slash ? (size_t)(slash - existing.text) + (slash == existing.text) : 0;
        existing.text[length] = '\0';
    }

    const char *rest = path + length + strspn(path + length, "/");
    if (*rest == '\0') {
        return real;
    }

    ReedPath whole = reed_path_join(real.text, rest);
    return whole.text[0] != '\0' ? reed_path_normalize(whole.text) : whole;
}

const char *reed_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool reed_path_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length &&
           reed_string_like(reed_string(path + length - suffix_length), suffix);
}

const char *reed_path_inside(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(folder, path, length) != 0 || (path[length] != '/' && path[length] != '\0')) {
        return NULL;
    }
    return path + length + (path[length] == '/');
}

static bool has_stray_bytes(const char *text) {
    uint32_t character = 1;
    while (character != 0 && character != SDL_INVALID_UNICODE_CODEPOINT) {
        character = SDL_StepUTF8(&text, NULL);
    }
    return character != 0;
}

static bool is_ascii(const char *text) {
    while (*text != '\0' && (uint8_t)*text < 0x80) {
        text++;
    }
    return *text == '\0';
}

bool reed_path_same_but_for_case(const char *a, const char *b) {
    // To SDL, every byte that is not UTF-8 is the same.
    if (SDL_strcasecmp(a, b) == 0) {
        return !has_stray_bytes(a) || reed_string_like(reed_string(a), b);
    }
    if ((is_ascii(a) && is_ascii(b)) || has_stray_bytes(a) || has_stray_bytes(b)) {
        return false;
    }

    ReedPath composed = reed_path_compose_accents(a);
    return composed.text[0] != '\0' &&
           SDL_strcasecmp(composed.text, reed_path_compose_accents(b).text) == 0;
}

typedef struct Matches {
    const char *folder, *name;
    ReedPath last;
    uint32_t count;
} Matches;

static void note_match(void *user, const char *name) {
    Matches *matches = user;
    if (reed_path_same_but_for_case(name, matches->name)) {
        matches->last = reed_path_join(matches->folder, name);
        matches->count++;
    }
}

/// Moves `folder` down to its entry `name`, or else to the only one that differs from it by case.
static bool descend(const ReedFileTree *tree, ReedPath *folder, const char *name, const char *shown,
                    ReedError *error) {
    ReedPath exact = reed_path_join(folder->text, name);
    if (tree->has(tree->files, exact.text)) {
        *folder = exact;
        return true;
    }

    Matches matches = {folder->text, name};
    tree->list(tree->files, folder->text, note_match, &matches);
    if (matches.count == 0) {
        return reed_error_set(error, shown, "there is no such file");
    }
    if (matches.count > 1) {
        return reed_error_set(error, shown,
                              "several files differ from \"%s\" only by letter case or by how "
                              "accents are stored; write the name exactly, or rename one",
                              name);
    }
    *folder = matches.last;
    return true;
}

bool reed_path_confine(const char *path, ReedPath *tidy, ReedError *error) {
    *tidy = reed_path_normalize(path);
    bool has_drive = path[0] != '\0' && path[1] == ':';
    if (tidy->text[0] == '/' || has_drive) {
        return reed_error_set(error, path, "the path is absolute; give it from the project folder");
    }
    if (tidy->text[0] == '\0') {
        return reed_error_set(error, path, "the path is longer than %d bytes", REED_PATH_CAPACITY);
    }
    return (strcmp(tidy->text, "..") != 0 && strncmp(tidy->text, "../", 3) != 0) ||
           reed_error_set(error, path, "the path leads out of the project folder");
}

bool reed_path_resolve_in(const ReedFileTree *tree, const char *root, const char *path,
                          ReedPath *found, ReedError *error) {
    ReedPath parts;
    if (!reed_path_confine(path, &parts, error)) {
        return false;
    }

    *found = path_from(root, strlen(root));
    char *rest = NULL;
    for (char *part = strtok_r(parts.text, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        if (!descend(tree, found, part, path, error)) {
            return false;
        }
    }
    return true;
}

static bool disk_has(const void *files, const char *path) {
    (void)files;
    struct stat status;
    return lstat(path, &status) == 0;
}

static void disk_list(const void *files, const char *folder, ReedFileVisitor *visit, void *user) {
    (void)files;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        visit(user, entry->d_name);
    }
    if (listing) {
        closedir(listing);
    }
}

bool reed_path_resolve(const char *root, const char *path, ReedPath *found, ReedError *error) {
    static const ReedFileTree disk = {.has = disk_has, .list = disk_list};
    return reed_path_resolve_in(&disk, root, path, found, error) &&
           (reed_path_inside(root, reed_path_absolute(found->text).text) ||
            reed_error_set(error, path, "a link on the path leads out of the project folder"));
}

ReedPath reed_path_program_folder(void) {
    return reed_path_parent(reed_path_absolute("/proc/self/exe").text);
}
