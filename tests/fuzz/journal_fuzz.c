// The editor's journal, and its own reading of scenes and other files. An input's journal has no
// checksums: each line is given its own.
#include "fuzz.h"

#include <reed/editor.h>
#include <reed/hash.h>
#include <reed/json_tree.h>

#include <inttypes.h>

#define JOURNAL "journal"
#define STORED_PROJECT FUZZ_STORED "/project"
#define STORED_JOURNALS FUZZ_STORED "/editor/journal"

enum {
    CHECKSUM_SIZE = 17
};

static ReedString take_line(ReedString *rest) {
    const char *end = memchr(rest->text, '\n', rest->length);
    ReedString line = {rest->text, end ? (size_t)(end - rest->text) : rest->length};
    size_t taken = line.length + (end != NULL);
    *rest = (ReedString){rest->text + taken, rest->length - taken};
    return line;
}

static FuzzInput without_checksums(const char *path) {
    const char *text = "";
    for (ReedString rest = fuzz_source(path); rest.length > 0;) {
        ReedString line = take_line(&rest);
        text = reed_arena_format(fuzz_arena(), "%s%.*s\n", text, (int)line.length - CHECKSUM_SIZE,
                                 line.text + CHECKSUM_SIZE);
    }
    return (FuzzInput){{{JOURNAL, reed_string(text)}}, 1};
}

static void seed(void) {
    FuzzInput input = without_checksums(STORED_JOURNALS "/29wyq7l6.journal");
    FUZZ_ADD_FILES(&input, STORED_PROJECT, "assets/lawn.instances");
    fuzz_seed(&input);

    input = without_checksums(STORED_JOURNALS "/nr0xbjny.journal");
    FUZZ_ADD_FILES(&input, STORED_PROJECT, "scenes/main.scene.json", "prefabs/lamp.prefab.json");
    fuzz_seed(&input);

    FUZZ_SEED_FILES(FUZZ_SEEDS, JOURNAL, "nested.scene.json", "outer.prefab.json",
                    "inner.prefab.json");
    FUZZ_SEED_FILES(FUZZ_SEEDS, "nested.scene.json", "outer.prefab.json", "inner.prefab.json");
    FUZZ_SEED_FILES(FUZZ_SEEDS, "outer.prefab.json", "inner.prefab.json");
    FUZZ_SEED_FILES(STORED_PROJECT, REED_PROJECT_FILE);
    FUZZ_SEED_FILES(STORED_PROJECT, "assets/arm.machine.json");
    fuzz_seed_text(JOURNAL, "[\"journal\", 1, \"a.material.json\", \"\"]\n"
                            "[\"step\", \"A\", [\"create\", \"data\", \"\"], "
                            "[\"set\", \"data\", \"\", \"material\", \"roughness\", \"1\"]]\n");
}

static void write_journal(ReedString rest) {
    ReedText text = {0};
    while (rest.length > 0) {
        ReedString line = take_line(&rest);
        reed_text_format(&text, "%016" PRIx64 " ", reed_hash_bytes(line.text, line.length, 0));
        reed_text_append(&text, line);
        reed_text_add(&text, "\n");
    }
    fuzz_write(".reed/journal/a.journal", reed_text_string(&text));
    reed_text_free(&text);
}

/// Asks what the panels would.
static void use_documents(ReedEditor *editor) {
    reed_editor_preview(editor);
    const ReedDocument *shown = reed_editor_document(editor);
    ReedDocumentComponents components = {0};
    ReedOverrides overrides = {0};
    ReedText text = {0};
    for (const ReedDocumentEntity *entity = reed_document_first(shown); entity;
         entity = reed_document_next(entity, NULL)) {
        reed_document_world_transform(shown, entity->id);
        reed_document_overrides(shown, entity->id, &overrides);
        reed_document_components(shown, entity->id, &components);
        REED_ARRAY_EACH(component, &components) {
            reed_document_describe(shown, entity->id, reed_name_text(component->name), NULL, &text);
        }
    }

    uint32_t count;
    ReedDocument *const *documents = reed_editor_documents(editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        text.length = 0;
        reed_document_write(documents[i], &text);
        REED_ASSERT(reed_document_info(documents[i]).kind == REED_DOCUMENT_CUSTOM ||
                    reed_json_parse("", reed_text_string(&text), fuzz_arena(), NULL));
    }
    reed_text_free(&text);
    REED_ARRAY_FREE(&components);
    REED_ARRAY_FREE(&overrides);
}

static bool run(const FuzzInput *input) {
    fuzz_need_editor();
    const char *path = input->files[0].path;
    if (fuzz_is(input, JOURNAL)) {
        write_journal(input->files[0].bytes);
    }

    ReedError error;
    ReedProject *project = fuzz_project();
    ReedEditor *editor = reed_editor_create(fuzz_host(), project, &error);
    REED_ASSERT(editor);
    reed_editor_seed_ids(editor, 1);
    bool is_open = fuzz_is(input, JOURNAL) ? reed_editor_recover(editor, &error)
                   : fuzz_is(input, ".scene.json") || fuzz_is(input, ".prefab.json")
                       ? reed_editor_open(editor, path, &error)
                       : reed_editor_open_file(editor, path, &error) != NULL;
    bool is_good =
        fuzz_check(is_open, &error) && (!fuzz_is(input, JOURNAL) || reed_editor_undo_name(editor));

    use_documents(editor);
    while (reed_editor_undo(editor, NULL)) {
    }
    reed_editor_preview(editor);
    while (reed_editor_redo(editor, NULL)) {
    }
    reed_editor_save_all(editor, NULL);

    reed_editor_destroy(editor);
    reed_project_close(project);
    return is_good;
}

FUZZ_TARGET(journal);
