// An importer writes to a temporary folder, so that a failure leaves the project as it was.
#include "importing.h"

#include <reed/importer.h>

typedef struct Delivery {
    ReedEditor *editor;
    const char *folder;
    bool replaces;
    ReedNameArray *paths;
    ReedError *error;
    bool has_failed;
} Delivery;

static bool has_contents(const char *path, ReedBytes contents) {
    ReedBytes bytes = {0};
    bool is_same = reed_file_read(path, contents.size, &bytes, NULL) &&
                   reed_string_equal(reed_bytes_string(bytes), reed_bytes_string(contents));
    reed_free(bytes.data);
    return is_same;
}

static bool make_room(const Delivery *delivery, const char *path, const char *found) {
    if (reed_file_info(found).kind == REED_FILE_FOLDER) {
        return reed_error_set(delivery->error, path, "the project has a folder of that name");
    }
    return delivery->replaces
               ? reed_editor_delete_file(delivery->editor, path, delivery->error)
               : reed_error_set(delivery->error, path,
                                "the project has a different file of that name; move it, or "
                                "import with \"replace\"");
}

static bool place(const Delivery *delivery, const char *path, ReedBytes contents) {
    ReedPath found;
    bool exists = reed_project_resolve(reed_editor_project(delivery->editor), path, &found, NULL);
    if (exists && has_contents(found.text, contents)) {
        return true;
    }

    REED_ARRAY_PUSH(delivery->paths, reed_name(path));
    return (!exists || make_room(delivery, path, found.text)) &&
           reed_editor_create_file(delivery->editor, path, reed_bytes_string(contents),
                                   delivery->error);
}

static void deliver_file(void *user, const char *path) {
    Delivery *delivery = user;
    ReedBytes contents = {0};
    delivery->has_failed = delivery->has_failed ||
                           !reed_file_read(reed_path_join(delivery->folder, path).text,
                                           REED_SOURCE_SIZE_LIMIT, &contents, delivery->error) ||
                           !place(delivery, path, contents);
    reed_free(contents.data);
}

static bool deliver(Delivery *delivery) {
    reed_editor_begin(delivery->editor, "Import");
    reed_folder_walk(delivery->folder, deliver_file, delivery);
    if (delivery->has_failed) {
        reed_editor_cancel(delivery->editor);
        delivery->paths->count = 0;
    } else {
        reed_editor_commit(delivery->editor);
    }
    return !delivery->has_failed;
}

static const ReedProjectImporter *find_importer(const ReedHost *host, const char *source,
                                                ReedError *error) {
    if (reed_file_info(source).kind == REED_FILE_MISSING) {
        reed_error_set(error, source, "there is no such file or folder");
        return NULL;
    }

    const ReedProjectImporter *importer = reed_project_importer_of(host, source);
    if (!importer) {
        reed_error_set(error, source,
                       "no plugin imports this; a model, image or sound needs only to be copied "
                       "into the project");
    }
    return importer;
}

bool importing_run(ReedEditor *editor, const char *source, const ReedImportOptions *options,
                   ReedNameArray *paths, ReedProblems *losses, ReedError *error) {
    ReedPath absolute = reed_path_absolute(reed_path_normalize(source).text);
    const ReedProjectImporter *importer =
        find_importer(reed_editor_host(editor), absolute.text, error);
    ReedPath folder;
    if (!importer || !reed_folder_create_temporary(&folder, error)) {
        return false;
    }

    ReedImportJob job = {reed_editor_project(editor), absolute.text, folder.text, losses};
    bool is_done = importer->run(&job, error) &&
                   deliver(&(Delivery){editor, folder.text, options->replace, paths, error});
    reed_file_remove(folder.text, NULL);

    ReedError warning;
    if (is_done && job.scene.id && !reed_editor_open(editor, reed_name_text(job.scene), &warning)) {
        reed_problems_add(losses, REED_LOG_WARNING, &warning);
    }
    return is_done;
}

bool reed_editor_import(ReedEditor *editor, const char *source, const ReedImportOptions *options,
                        ReedNameArray *paths, ReedError *error) {
    ReedProblems losses = {0};
    bool is_done = importing_run(editor, source, options, paths, &losses, error);
    reed_problems_flush(&losses, "import");
    reed_problems_free(&losses);
    return is_done;
}
