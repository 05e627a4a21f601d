// Opens scene and prefab files, and keeps each prefab that has been read.
#include "file.h"

const ReedSceneTranslator *translator_of(const ReedWorld *world) {
    return reed_world_object(world, "ReedSceneTranslator");
}

static void translate_place(const ReedIndexArray *lines, uint32_t *line, uint32_t *column) {
    *line = *line > 0 && *line <= lines->count ? lines->items[*line - 1] : 0;
    *column = 0;
}

/// What reviewers find does not keep a prefab from being used.
static bool parse(Reading *reading, ReedString bytes, bool is_prefab, SceneFile *file) {
    bool is_sound = parse_file(reading, bytes, is_prefab, file);
    if (is_sound && reading->reviewed_in) {
        review_file(reading, bytes, is_prefab, file);
    }
    return is_sound;
}

/// As `parse`, with every place given as a line of the file that was translated.
static bool parse_translated(Reading *reading, ReedString bytes, bool is_prefab, SceneFile *file) {
    const ReedSceneTranslator *translator = reading->translator;
    const char *path = reed_name_text(file->path);
    ReedProblems *problems = reading->problems;
    ReedTranslation translation = {0};
    bool is_sound = translator->translate(translator->user, path, bytes, &translation, problems);

    uint32_t first = problems->list.count;
    is_sound = is_sound && parse(reading, reed_text_string(&translation.json), is_prefab, file);
    for (uint32_t i = first; i < problems->list.count; i++) {
        ReedError *error = &problems->list.items[i].error;
        if (strcmp(error->file, path) == 0) {
            translate_place(&translation.lines, &error->line, &error->column);
        }
    }
    REED_ARRAY_EACH(use, &file->assets) {
        if (use->file.id == file->path.id) {
            translate_place(&translation.lines, &use->line, &use->column);
        }
    }

    reed_text_free(&translation.json);
    REED_ARRAY_FREE(&translation.lines);
    return is_sound;
}

static SceneFile *read_file(Reading *reading, ReedName path, bool is_prefab, ReedError *cause) {
    const char *text = reed_name_text(path);
    if (!reading->project) {
        reed_error_set(cause, text, "this world has no project to read files from");
        return NULL;
    }

    ReedBytes bytes;
    if (!reed_project_read(reading->project, text, REED_JSON_SIZE_LIMIT, &bytes, cause)) {
        return NULL;
    }

    SceneFile *file = REED_NEW(SceneFile);
    file->path = path;
    file->hash = file_hash_bytes(bytes);
    reading->chain[reading->depth++] = path;
    bool is_translated =
        reading->translator && reed_path_has_suffix(text, reading->translator->suffix);
    bool is_sound = (is_translated ? parse_translated : parse)(reading, reed_bytes_string(bytes),
                                                               is_prefab, file);
    reading->depth--;

    reed_free(bytes.data);
    if (!is_sound && reading->faulty_file_assets) {
        REED_ARRAY_APPEND(reading->faulty_file_assets, file->assets.items, file->assets.count);
    }
    if (!is_sound) {
        file_free(file);
    }
    return is_sound ? file : NULL;
}

/// `depth` is how many files deep the prefab to be entered goes.
static bool check_depth(const Reading *reading, uint32_t depth, ReedError *cause) {
    return reading->depth + depth <= REED_PREFAB_DEPTH_LIMIT ||
           reed_error_set(cause, NULL, "prefabs are nested more than %d deep, which is the limit",
                          REED_PREFAB_DEPTH_LIMIT);
}

static bool check_chain(const Reading *reading, ReedName path, ReedError *cause) {
    uint32_t first = 0;
    while (first < reading->depth && reading->chain[first].id != path.id) {
        first++;
    }
    if (first == reading->depth) {
        return check_depth(reading, 1, cause);
    }

    ReedText chain = {0};
    for (uint32_t i = first; i < reading->depth; i++) {
        reed_text_format(&chain, "%s -> ", reed_name_text(reading->chain[i]));
    }
    reed_error_set(cause, NULL, "it contains itself: %s%s", chain.text, reed_name_text(path));
    reed_text_free(&chain);
    return false;
}

static void library_add(Library *library, SceneFile *prefab) {
    prefab->number = library->prefabs.count;
    REED_ARRAY_PUSH(&library->prefabs, prefab);
    reed_map_set_pointer(&library->by_path, prefab->path.id, prefab);
}

SceneFile *read_inner_prefab(Reading *reading, ReedName path, ReedError *cause) {
    cause->message[0] = '\0';
    SceneFile *prefab = reed_map_get_pointer(&reading->library->by_path, path.id);
    if (prefab) {
        return check_depth(reading, prefab->inner_depth + 1, cause) ? prefab : NULL;
    }
    if (reed_map_get(&reading->broken, path.id) || !check_chain(reading, path, cause)) {
        return NULL;
    }

    prefab = read_file(reading, path, true, cause);
    if (prefab) {
        library_add(reading->library, prefab);
    } else {
        reed_map_set(&reading->broken, path.id, true);
    }
    return prefab;
}

static SceneFile *finish_reading(Reading *reading, SceneFile *file, const ReedError *cause) {
    if (cause->message[0] != '\0') {
        reed_problems_add(reading->problems, REED_LOG_ERROR, cause);
    }
    reed_map_free(&reading->broken);
    return file;
}

SceneFile *read_scene(Reading *reading, ReedName path) {
    ReedError cause = {0};
    return finish_reading(reading, read_file(reading, path, false, &cause), &cause);
}

SceneFile *read_prefab(Reading *reading, ReedName path) {
    ReedError cause = {0};
    return finish_reading(reading, read_inner_prefab(reading, path, &cause), &cause);
}

void library_merge(Library *library, Library *other) {
    REED_ARRAY_EACH(prefab, &other->prefabs) {
        library_add(library, *prefab);
    }
    other->prefabs.count = 0;
}

/// Points the file's instances at the prefabs that have taken the places of theirs.
static void redirect(SceneFile *file, const ReedMap *twins) {
    REED_ARRAY_EACH(record, &file->records) {
        const SceneFile *twin = reed_map_get_pointer(twins, (uintptr_t)record->prefab);
        record->prefab = twin ? twin : record->prefab;
    }
}

static bool are_twins(const SceneFile *known, const SceneFile *fresh) {
    bool are_alike = known && !known->is_migrated && known->hash == fresh->hash &&
                     known->records.count == fresh->records.count;
    for (uint32_t i = 0; are_alike && i < fresh->records.count; i++) {
        are_alike = known->records.items[i].prefab == fresh->records.items[i].prefab;
    }
    return are_alike;
}

void library_merge_new(Library *library, Library *other, SceneFile *scene) {
    // Inner prefabs come first.
    ReedMap twins = {0};
    REED_ARRAY_EACH(prefab, &other->prefabs) {
        redirect(*prefab, &twins);
        SceneFile *known = reed_map_get_pointer(&library->by_path, (*prefab)->path.id);
        if (are_twins(known, *prefab)) {
            reed_map_set_pointer(&twins, (uintptr_t)*prefab, known);
        } else {
            library_add(library, *prefab);
        }
    }
    if (scene) {
        redirect(scene, &twins);
    }

    REED_ARRAY_REMOVE_IF(prefab, &other->prefabs, !reed_map_get(&twins, (uintptr_t)*prefab));
    reed_map_free(&twins);
}

void library_free(Library *library) {
    REED_ARRAY_EACH(prefab, &library->prefabs) {
        file_free(*prefab);
    }
    REED_ARRAY_FREE(&library->prefabs);
    reed_map_free(&library->by_path);
}
