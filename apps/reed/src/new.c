#include "command.h"

#include <reed/json_tree.h>

#include <stdio.h>

#define TEMPLATE_FILE_LIMIT REED_MIB(64)

/// Until `reed merge --install` has been run in a clone, git merges these as it does any file.
#define GIT_ATTRIBUTES \
    "*.scene.json merge=reed\n*.prefab.json merge=reed\n*.instances binary merge=reed\n"

typedef struct NewFile {
    const char *path;
    ReedString contents;
} NewFile;

/// The whole project is made in memory first, so that a failure leaves the folder as it was.
typedef struct Plan {
    ReedPath template_folder;
    const char *project_name;
    ReedArena arena;
    REED_ARRAY(NewFile) files;
    bool failed;
    ReedError error;
} Plan;

static void add_file(Plan *plan, const char *path, ReedString contents) {
    NewFile file = {reed_arena_string(&plan->arena, reed_string(path)),
                    {reed_arena_string(&plan->arena, contents), contents.length}};
    REED_ARRAY_PUSH(&plan->files, file);
}

static bool add_project_file(Plan *plan, ReedString original) {
    ReedJsonValue *settings =
        reed_json_parse(REED_PROJECT_FILE, original, &plan->arena, &plan->error);
    ReedJsonValue *name = reed_json_member(settings, "name");
    if (!name) {
        return settings &&
               reed_error_set(&plan->error, REED_PROJECT_FILE, "the template has no name");
    }
    name->string = reed_string(plan->project_name);

    ReedJsonWriter writer = {0};
    reed_json_write_tree(&writer, settings);
    add_file(plan, REED_PROJECT_FILE, reed_text_string(&writer.text));
    reed_text_free(&writer.text);
    return true;
}

static void add_template_file(void *user, const char *path) {
    Plan *plan = user;
    ReedBytes bytes = {0};
    plan->failed =
        plan->failed || !reed_file_read(reed_path_join(plan->template_folder.text, path).text,
                                        TEMPLATE_FILE_LIMIT, &bytes, &plan->error);

    if (!plan->failed && strcmp(path, REED_PROJECT_FILE) == 0) {
        plan->failed = !add_project_file(plan, reed_bytes_string(bytes));
    } else if (!plan->failed) {
        add_file(plan, path, reed_bytes_string(bytes));
    }
    reed_free(bytes.data);
}

static bool carry_out(Plan *plan, const char *folder) {
    REED_ARRAY_EACH(file, &plan->files) {
        ReedPath path = reed_path_join(folder, file->path);
        if (reed_file_info(path.text).kind != REED_FILE_MISSING) {
            return reed_error_set(&plan->error, path.text,
                                  "this exists already, and `reed new` overwrites nothing; name "
                                  "another folder");
        }
    }

    if (reed_file_info(reed_path_join(folder, ".gitignore").text).kind == REED_FILE_MISSING) {
        add_file(plan, ".gitignore", reed_string(REED_PROJECT_IGNORED_FILES));
    }
    if (reed_file_info(reed_path_join(folder, ".gitattributes").text).kind == REED_FILE_MISSING) {
        add_file(plan, ".gitattributes", reed_string(GIT_ATTRIBUTES));
    }
    for (uint32_t i = 0; i < plan->files.count; i++) {
        const NewFile *file = &plan->files.items[i];
        if (!reed_file_write(reed_path_join(folder, file->path).text, file->contents,
                             &plan->error)) {
            while (i-- > 0) {
                reed_file_remove(reed_path_join(folder, plan->files.items[i].path).text, NULL);
            }
            return false;
        }
    }
    return true;
}

static const char *find_template(const Arguments *arguments) {
    static const char *const templates[] = {"empty", "third-person"};
    const char *name = arguments_value(arguments, "--template");
    ReedSuggestion suggestion = {reed_string(name ? name : templates[0])};

    for (size_t i = 0; i < REED_COUNT(templates); i++) {
        if (reed_string_like(suggestion.word, templates[i])) {
            return templates[i];
        }
        reed_suggestion_offer(&suggestion, templates[i]);
    }
    usage_error(arguments->command, "the templates are empty and third-person, not \"%s\"%s", name,
                reed_suggestion_hint(&suggestion));
    return NULL;
}

static Status run(ReedHost *host, const Arguments *arguments) {
    (void)host;
    const char *template = find_template(arguments);
    if (!template) {
        return STATUS_USAGE;
    }

    ReedPath folder = reed_path_absolute(arguments->operand);
    Plan plan = {reed_path_join(reed_path_installed("templates").text, template),
                 reed_path_name(folder.text)};
    reed_folder_walk(plan.template_folder.text, add_template_file, &plan);
    if (!plan.failed && plan.files.count == 0) {
        plan.failed =
            !reed_error_set(&plan.error, plan.template_folder.text, "the template is missing");
    }

    Status status = STATUS_SUCCESS;
    if (plan.failed || !carry_out(&plan, arguments->operand)) {
        status = failure(&plan.error);
    } else {
        printf("Made the project \"%s\". Run `reed play` in %s to see it.\n", plan.project_name,
               folder.text);
    }

    REED_ARRAY_FREE(&plan.files);
    reed_arena_free(&plan.arena);
    return status;
}

const Command new_command = {
    .name = "new",
    .operand = "DIR",
    .summary = "Makes a project that plays at once.",
    .example = "reed new crates --template third-person",
    .options = {{"--template", "NAME", "empty, the default, or third-person."}},
    .run = run,
};
