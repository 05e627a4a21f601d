// The folder that a game is exported to. The work is done in a hidden folder inside it, which is
// sure to be on the same file system, and only what an export writes is ever replaced.
#include "exporting.h"

#include <reed/library.h>

#define WORK_FOLDER ".reed-export"
#define LOCK_FILE WORK_FOLDER "/lock"
#define STAGE_FOLDER WORK_FOLDER "/new"
#define EARLIER_FOLDER WORK_FOLDER "/old"

typedef REED_ARRAY(const char *) Names;

typedef struct Listing {
    ReedArena *arena;
    Names names;
} Listing;

static bool has(const char *folder, const char *path) {
    return reed_file_info(reed_path_join(folder, path).text).kind != REED_FILE_MISSING;
}

bool destination_is_export(const char *folder) {
    ReedPath engine = reed_path_join(REED_SHIPPED_LIBRARY_FOLDER,
                                     reed_path_name(reed_library_engine_path().text));

    // The second is left by an export that was killed as it replaced another.
    return (reed_shipment_is_in(folder) && has(folder, engine.text)) || has(folder, EARLIER_FOLDER);
}

static void note_name(void *user, const char *name) {
    Listing *listing = user;
    REED_ARRAY_PUSH(&listing->names, reed_arena_string(listing->arena, reed_string(name)));
}

static Names list(Export *export, const char *folder) {
    Listing listing = {&export->arena};
    reed_folder_list(folder, note_name, &listing);
    return listing.names;
}

static bool check_folder(Export *export, ReedError *error) {
    const char *folder = export->folder.text;
    Names names = list(export, folder);
    bool is_empty = names.count == 0;
    REED_ARRAY_FREE(&names);

    return is_empty || destination_is_export(folder) ||
           reed_error_set(error, folder,
                          "this folder has files in it and is not an earlier export, so it is left "
                          "alone; name a new or an empty one");
}

static void remove_inside(const Export *export, const char *path) {
    reed_file_remove(reed_path_join(export->folder.text, path).text, NULL);
}

bool destination_open(Export *export) {
    ReedError error;
    const char *folder = export->folder.text;
    bool is_new = reed_file_info(folder).kind == REED_FILE_MISSING;
    if (!check_folder(export, &error) || !reed_folder_create(folder, &error)) {
        return export_fail(export, &error);
    }

    export->lock = reed_file_hold(reed_path_join(folder, LOCK_FILE).text, &error);
    if (!export->lock) {
        reed_error_set(&error, folder, "it cannot be written, or another export is under way: %s",
                       error.message);
        return export_fail(export, &error);
    }

    export->made_folder = is_new;
    export->stage = reed_path_join(folder, STAGE_FOLDER);
    remove_inside(export, STAGE_FOLDER);
    return reed_folder_create(export->stage.text, &error) || export_fail(export, &error);
}

/// Moves all of the entries, or none.
static bool move_all(const Names *names, const char *from, const char *to, ReedError *error) {
    for (uint32_t i = 0; i < names->count; i++) {
        if (!reed_file_move(reed_path_join(from, names->items[i]).text,
                            reed_path_join(to, names->items[i]).text, error)) {
            move_all(&(Names){names->items, i}, to, from, NULL);
            return false;
        }
    }
    return true;
}

/// What an earlier export wrote: the same entries as this one, but for its program's name.
static Names list_earlier(const Export *export, const Names *staged) {
    const char *folder = export->folder.text;
    ReedShipment earlier;
    const char *program = reed_shipment_read(folder, &earlier, NULL)
                              ? reed_path_name(reed_name_text(earlier.program))
                              : export->program;

    Names names = {0};
    REED_ARRAY_EACH(name, staged) {
        if (strcmp(*name, export->program) != 0 && has(folder, *name)) {
            REED_ARRAY_PUSH(&names, *name);
        }
    }
    if (reed_file_info(reed_path_join(folder, program).text).kind == REED_FILE_REGULAR) {
        REED_ARRAY_PUSH(&names, program);
    }
    return names;
}

bool destination_commit(Export *export) {
    const char *folder = export->folder.text;
    ReedPath aside = reed_path_join(folder, EARLIER_FOLDER);
    Names staged = list(export, export->stage.text);
    Names earlier = list_earlier(export, &staged);
    remove_inside(export, EARLIER_FOLDER);

    ReedError error;
    bool is_clear =
        reed_folder_create(aside.text, &error) && move_all(&earlier, folder, aside.text, &error);
    bool is_done = is_clear && move_all(&staged, export->stage.text, folder, &error);
    if (is_clear && !is_done) {
        move_all(&earlier, aside.text, folder, NULL);
    }

    REED_ARRAY_FREE(&staged);
    REED_ARRAY_FREE(&earlier);
    return is_done || export_fail(export, &error);
}

void destination_close(Export *export) {
    if (!export->lock) {
        return;
    }

    remove_inside(export, WORK_FOLDER);
    reed_file_release(export->lock);

    Names left = list(export, export->folder.text);
    if (export->made_folder && left.count == 0) {
        reed_file_remove(export->folder.text, NULL);
    }
    REED_ARRAY_FREE(&left);
}
