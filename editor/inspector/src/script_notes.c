#include "script_notes.h"

#include <reed/catalog.h>
#include <reed/hash.h>

#define SCRIPT_SIZE_LIMIT REED_MIB(16)
#define SPACES " \t"
#define LINE_ENDS "\r\n"

static uint64_t key_of(ReedString component, ReedString field) {
    return reed_hash_bytes(field.text, field.length,
                           reed_hash_bytes(component.text, component.length, 0));
}

/// Passes over `prefix` and the spaces after it.
static bool take(const char **text, const char *prefix) {
    bool has_it = strncmp(*text, prefix, strlen(prefix)) == 0;
    if (has_it) {
        *text += strlen(prefix);
        *text += strspn(*text, SPACES);
    }
    return has_it;
}

static ReedString take_word(const char **text) {
    ReedString word = {*text, strcspn(*text, SPACES LINE_ENDS)};
    *text += word.length;
    *text += strspn(*text, SPACES);
    return word;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static void note_comments(ScriptNotes *notes, ReedString component, const char *first,
                          const char *end) {
    ReedText summary = {0};
    for (const char *line = first; line < end; line = next_line(line)) {
        const char *text = line + strspn(line, SPACES);
        take(&text, "---");
        if (take(&text, "@field")) {
            ReedString field = take_word(&text);
            field.length -= field.length > 0 && field.text[field.length - 1] == '?';
            take_word(&text);
            take(&text, "#");
            reed_map_set(&notes->docs, key_of(component, field),
                         reed_name_intern((ReedString){text, strcspn(text, LINE_ENDS)}).id);
        } else if (*text != '@') {
            reed_text_format(&summary, "%s%.*s", summary.length > 0 ? " " : "",
                             (int)strcspn(text, LINE_ENDS), text);
        }
    }

    reed_map_set(&notes->docs, key_of(component, reed_string("")),
                 reed_name_intern(reed_text_string(&summary)).id);
    reed_text_free(&summary);
}

/// The name that the line gives to `reed.component`; empty when it has no such call.
static ReedString declared_name(const char *line) {
    const char *end = line + strcspn(line, "\n");
    for (const char *text = line; text < end; text++) {
        if (take(&text, "reed.component")) {
            take(&text, "(");
            text += strspn(text, SPACES LINE_ENDS);
            bool is_quoted = *text == '"' || *text == '\'';
            return (ReedString){text + is_quoted, is_quoted ? strcspn(text + 1, "\"'\n") : 0};
        }
    }
    return reed_string("");
}

static void read_script(ScriptNotes *notes, const char *path) {
    ReedBytes bytes;
    if (!reed_project_read(reed_editor_project(notes->editor), path, SCRIPT_SIZE_LIMIT, &bytes,
                           NULL)) {
        return;
    }

    const char *comments = bytes.data;
    take(&comments, "\xef\xbb\xbf");
    for (const char *line = comments; *line; line = next_line(line)) {
        const char *text = line + strspn(line, SPACES);
        if (take(&text, "---")) {
            continue;
        }

        ReedString name = take(&text, "--") ? reed_string("") : declared_name(text);
        if (name.length > 0) {
            reed_map_set(&notes->files, key_of(name, reed_string("")), reed_name(path).id);
            note_comments(notes, name, comments, line);
        }
        comments = next_line(line);
    }
    reed_free(bytes.data);
}

static bool is_script(const ReedCatalogEntry *entry) {
    return entry->info.kind == REED_FILE_REGULAR && reed_path_is_script(entry->name);
}

static void refresh(ScriptNotes *notes) {
    const ReedCatalog *catalog = reed_editor_catalog(notes->editor);
    if (notes->catalog_revision == reed_catalog_revision(catalog)) {
        return;
    }

    uint32_t count;
    const ReedCatalogEntry *entries = reed_catalog_entries(catalog, &count);
    uint64_t stamp = 0;
    for (const ReedCatalogEntry *entry = entries; entry < entries + count; entry++) {
        if (is_script(entry)) {
            stamp = reed_hash_bytes(entry->path, strlen(entry->path),
                                    stamp + (uint64_t)entry->info.modified);
        }
    }

    notes->catalog_revision = reed_catalog_revision(catalog);
    if (stamp != notes->stamp) {
        notes->stamp = stamp;
        script_notes_free(notes);
        for (const ReedCatalogEntry *entry = entries; entry < entries + count; entry++) {
            if (is_script(entry)) {
                read_script(notes, entry->path);
            }
        }
    }
}

static ReedName look_up(ScriptNotes *notes, const ReedMap *map, const ReedType *type,
                        const char *field) {
    refresh(notes);
    uint64_t id = reed_map_get(map, key_of(reed_string(type->name), reed_string(field)));
    return (ReedName){type->role == REED_ROLE_COMPONENT ? (uint32_t)id : 0};
}

const char *script_notes_doc(ScriptNotes *notes, const ReedType *type, const char *field) {
    ReedName doc = look_up(notes, &notes->docs, type, field);
    return doc.id != 0 ? reed_name_text(doc) : NULL;
}

const char *script_notes_summary(ScriptNotes *notes, const ReedType *type) {
    return type->doc && *type->doc ? type->doc : script_notes_doc(notes, type, "");
}

ReedName script_notes_file(ScriptNotes *notes, const ReedType *type) {
    return look_up(notes, &notes->files, type, "");
}

void script_notes_free(ScriptNotes *notes) {
    reed_map_free(&notes->docs);
    reed_map_free(&notes->files);
}
