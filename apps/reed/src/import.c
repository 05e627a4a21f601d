#include "tools.h"

#include <reed/conversion.h>
#include <reed/process.h>

#include <stdio.h>

#define LOG_CATEGORY "import"

/// How many files of a kind the summary names.
#define LISTED_LIMIT 20

static bool show_progress(void *user, const char *task, float fraction) {
    (void)user;
    reed_log_progress(LOG_CATEGORY, task, fraction);
    return !reed_process_interrupted();
}

static void list_files(const ReedImportResult *result, bool lists_removals, const char *heading) {
    uint32_t count = 0;
    REED_ARRAY_EACH(change, &result->changes) {
        if ((lists_removals ? !change->staged : change->comes_back) && count++ < LISTED_LIMIT) {
            printf("%s  %s\n", count == 1 ? heading : "", change->path);
        }
    }
    if (count > LISTED_LIMIT) {
        printf("  and %u more\n", count - LISTED_LIMIT);
    }
}

static void report(ReedImportResult *result, const ReedImportDesc *desc) {
    uint32_t kept = result->losses.list.count;
    uint32_t loss_count = result->losses.warning_count + result->losses.error_count;
    reed_problems_flush(&result->losses, LOG_CATEGORY);
    if (loss_count > kept) {
        reed_log(REED_LOG_WARNING, LOG_CATEGORY, "and %u more", loss_count - kept);
    }

    list_files(result, true, "No longer given by the source, and moved to .reed/trash:\n");
    list_files(result, false, "Missing from the project, and written again:\n");

    uint32_t count = result->changes.count;
    printf("Imported %s into %s: %u file%s changed, %u warning%s.\n", desc->source,
           reed_project_root(desc->project), count, plural(count), loss_count, plural(loss_count));
    if (result->scene.id) {
        printf("Its scene is %s.\n", reed_name_text(result->scene));
    }
}

static Status convert(ReedHost *host, const ReedImportDesc *desc) {
    ReedError error;
    const ReedConverter *converter =
        reed_host_start_service(host, "conversion", REED_CONVERTER_SERVICE, &error);
    ReedImport *import = converter ? converter->create(desc, &error) : NULL;
    if (!import) {
        return failure(&error);
    }

    reed_process_catch_interrupts();
    bool is_done = converter->run(import, &error) && converter->commit(import, &error);
    reed_log_progress(LOG_CATEGORY, "", 1);
    if (is_done) {
        report(converter->result(import), desc);
    }
    converter->destroy(import);
    return is_done ? STATUS_SUCCESS : failure(&error);
}

/// `model` is the project in `folder`, or the empty one if there is none yet. Its scripts are run
/// to learn their components.
static Status import_like(ReedHost *host, ReedProject *model, const char *folder,
                          const Arguments *arguments) {
    ReedError error;
    ReedGame *game = create_quiet_game(host, model, &error);
    if (!game) {
        return failure(&error);
    }
    reed_script_load(reed_game_script(game), NULL);

    ReedProject *project = reed_project_check_folder(folder, NULL)
                               ? reed_project_copy(model)
                               : reed_project_create(folder, reed_host_types(host));
    Status status =
        convert(host, &(ReedImportDesc){host, project, arguments->operand,
                                        reed_world_types(reed_game_world(game)),
                                        arguments_value(arguments, "--replace") != NULL,
                                        arguments_value(arguments, "--keep-start-scene") != NULL,
                                        show_progress});
    reed_project_close(project);
    reed_game_destroy(game);
    return status;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    // Importers are Editor modules, so that no game spends time on loading them.
    ReedError error;
    if (!load_editor(host, &error)) {
        return failure(&error);
    }

    const char *into = arguments_value(arguments, "--into");
    const char *folder = into ? into : ".";
    ReedPath empty = empty_project_folder();
    ReedProject *model = open_project_for(
        host, reed_project_check_folder(folder, NULL) ? folder : empty.text, REED_MODULE_EDITOR);
    if (!model) {
        return STATUS_FAILURE;
    }

    Status status = import_like(host, model, folder, arguments);
    reed_project_close(model);
    return status;
}

const Command import_command = {
    .name = "import",
    .operand = "SOURCE",
    .summary = "Converts a Blender file, or another engine's project.\n"
               "Importing a source again updates its files, and keeps your changes to them.",
    .example = "reed import harbour.blend --into crates",
    .options =
        {
            {"--into", "DIR",
             "The project, which is made if need be. By default, the current one."},
            {"--replace", NULL, "Let the source win over your files and changes."},
            {"--keep-start-scene", NULL, "Do not make the imported level the start scene."},
        },
    .run = run,
};
