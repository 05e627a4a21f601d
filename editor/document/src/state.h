// The editor's state, and what its files share.
#pragma once

#include "store.h"

#include <reed/hash.h>

#define LOG_CATEGORY "editor"
#define STATE_FOLDER ".reed"

/// A prefab as instances use it: its file, or its open document if that is modified.
typedef struct Prefab {
    ReedName path;          ///< As instances spell it.
    ReedDocument *document; ///< Null when it cannot be read,
    ReedError error;        ///< and why.
    ReedFileInfo stamp;
    uint64_t edited_hash; ///< Of the open document that it was taken from, or zero.
    ReedName true_path;
    bool is_loaded, is_stale;
} Prefab;

typedef struct Step {
    ReedName name;
    Operations operations;
    ReedDocument *shown; ///< The scene or prefab that it was made in, if it concerns that.
    ReedName shown_path; ///< Of what was on show as it began.
    ReedName taken_path; ///< Of what was on show until undoing the step took its file away.
    bool changes_selection, has_failed;
    ReedNameArray selection_before, selection_after;
} Step;

typedef struct History {
    REED_ARRAY(Step) steps;
    uint32_t done; ///< The steps after these can be redone.

    Step open;
    ReedIndexArray starts; ///< For each transaction that is open, its first operation.
    ReedMap open_sets;     ///< From an entry's hash to its operation in `open` plus one.
    uint32_t folded;       ///< How many of those operations the map covers.
} History;

typedef struct Selection {
    ReedNameArray ids;
    ReedMap members;
    uint64_t revision;
} Selection;

typedef struct StandIn {
    ReedName component; ///< That a script declares.
    ReedType type;
} StandIn;

typedef struct Preview {
    ReedGame *game;
    ReedDocument *document; ///< The one whose nodes have entities in it, or null.
    Nodes stale;
    ReedNameArray ids; ///< By entity index.
    REED_ARRAY(StandIn *) stand_ins;
} Preview;

/// A journal that another editor left.
typedef struct Leftover {
    Journal journal;
    int64_t modified;
    ReedRecovery recovery;
} Leftover;

typedef struct Extension {
    const ReedEditorExtension *service;
    void *state;
} Extension;

typedef struct JournalFlush JournalFlush;

struct ReedEditor {
    ReedHost *host;
    ReedProject *project;
    uint64_t revision, files_revision;
    ReedRandom random, id_random;
    REED_ARRAY(Extension) extensions;
    uint64_t host_revision; ///< As those were last brought up to date.

    // components.c
    ReedGame *declarer; ///< A game that has loaded the scripts, and owns their types.
    uint64_t scripts_stamp;
    REED_ARRAY(const ReedType *) components;
    ReedMap components_by_name;

    // documents.c
    REED_ARRAY(ReedDocument *) documents;
    REED_ARRAY(ReedDocument *) trashed; ///< Their files are deleted, but steps may bring them back.
    ReedDocument *document;

    // prefabs.c
    REED_ARRAY(Prefab *) prefabs;
    ReedMap prefabs_by_path;
    uint32_t prefab_depth;

    History history;
    Selection selection;
    Preview preview;
    JournalFlush *flush; ///< The latest, or null.

    // recovery.c
    REED_ARRAY(Leftover) leftovers;
    REED_ARRAY(ReedRecovery) recoveries;
    bool is_recovering;

    // play.c
    ReedGame *running;
    ReedTimeline *timeline;
    ReedProject *running_project;
    ReedEntity running_selection;
    bool is_headless;

    // commands.c and selection_commands.c
    REED_ARRAY(ReedCommand) commands;
    ReedEditorClipboard clipboard;
    ReedText own_clipboard;
    ReedVec3 spawn_point;

    // scripting.c
    ReedScript *script;
    ReedProject *script_project;
    REED_ARRAY(ReedScriptLibrary) libraries;
    uint32_t script_depth; ///< Of the transactions that were open as the running script began.
    bool is_in_script;
    char *reply; ///< The text that a function last gave a script.
};

static inline uint64_t next_revision(ReedEditor *editor) {
    return ++editor->revision;
}

static inline bool document_is_modified(const ReedDocument *document) {
    return document->hash != document->saved.hash || !document->saved.bytes.data;
}

static inline const char *path_of(const ReedDocument *document) {
    return reed_name_text(document->info.path);
}

static inline ReedBytes bytes_copy(ReedString string) {
    return string.text ? (ReedBytes){reed_duplicate(string), string.length} : (ReedBytes){0};
}

// editor.c

/// The games of one that is not headless have sound, and the player's own saves and settings.
ReedEditor *editor_create(ReedHost *host, ReedProject *project, bool is_headless, ReedError *error);

/// Eight letters and digits.
ReedName id_from_bits(uint64_t bits);

/// One that the document has never had.
ReedName fresh_id(const ReedDocument *document);

/// The path from the project's root, spelt as the disk spells as much of it as exists.
bool editor_locate(const ReedEditor *editor, const char *path, ReedName *located, ReedError *error);
ReedPath editor_absolute(const ReedEditor *editor, ReedName path);

/// Fails for a located path that is not to be written, since other projects share the file.
bool editor_owns(const ReedEditor *editor, const char *path, ReedError *error);

// following.c and former_names.c

/// Creates those that modules offer and the editor lacks.
void extensions_create(ReedEditor *editor);
void editor_follow_host(ReedEditor *editor);
void former_names_update(ReedEditor *editor);

// components.c

/// Lists the declarer's types; and has the documents and the preview take in a change of them.
void components_list(ReedEditor *editor);
void components_announce(ReedEditor *editor);

bool components_declare(ReedEditor *editor, ReedError *error);
void components_free(ReedEditor *editor);

/// Runs the scripts again if any has changed, to learn the components that they now declare.
bool components_follow_scripts(ReedEditor *editor, ReedError *error);

/// An empty world that has every component, and reads scenes that are written in Lua.
ReedWorld *declared_world(const ReedEditor *editor);

// documents.c

/// Null unless a module has one for that file.
const ReedDocumentType *find_document_type(const ReedEditor *editor, const char *path);

typedef enum Opening {
    OPEN_NORMALLY,
    OPEN_QUIETLY,         ///< With no warnings.
    OPEN_EVEN_IF_MISSING, ///< As an empty document.
} Opening;

/// Closes a document that is not on show and has no history.
void document_release(ReedDocument *document);

/// As reed_editor_open_file.
ReedDocument *editor_open_path(ReedEditor *editor, ReedName path, Opening opening,
                               ReedError *error);

/// An empty document for a path; null when the editor cannot edit such a file.
ReedDocument *document_create_for(ReedEditor *editor, ReedName path);

/// Gives a file's bytes, or for one in Lua the JSON that it stands for.
bool editor_read_file(ReedEditor *editor, ReedName path, ReedBytes *bytes, ReedError *error);

/// The documents at or under `path` leave and return with their files, which lie at `trash`.
void documents_trash(ReedEditor *editor, ReedName path, ReedName trash);
void documents_restore(ReedEditor *editor, ReedName trash);

ReedString new_scene_text(void);
void documents_free(ReedEditor *editor);

// saving.c

/// Takes the bytes.
void version_set(Version *version, ReedBytes bytes, uint64_t hash);

bool stamps_differ(ReedFileInfo a, ReedFileInfo b);
void document_check_file(ReedDocument *document);

/// Saves as many of the modified documents as it can.
bool editor_save_modified(ReedEditor *editor, bool includes_scenes, ReedError *error);

/// A path with no suffix gets that of the kind.
bool editor_locate_new(const ReedEditor *editor, const char *path, ReedDocumentKind kind,
                       ReedName *located, ReedError *error);

// prefabs.c

/// Never null; it lasts as long as the editor.
Prefab *prefab_get(ReedEditor *editor, ReedName path);

typedef enum PrefabCheck {
    CHECK_HIDDEN_EDITS, ///< Only in documents that are not on show.
    CHECK_EDITS,
    CHECK_FILES, ///< As well as edits.
    CHECK_NOTHING_IS_CURRENT,
} PrefabCheck;

/// Reads again the prefabs that have changed, and makes their instances anew.
void prefabs_refresh(ReedEditor *editor, PrefabCheck check);

/// Whether it is the file `path`, or has an instance of that at any depth.
bool prefab_uses(const Prefab *prefab, ReedName path);
void prefabs_free(ReedEditor *editor);

// prefab_users.c

/// As references_retarget and, for a prefab, also in every file that has an instance of it.
void rename_everywhere(ReedDocument *document, Renaming *renaming);

// history.c

/// Begins a transaction, unless the document cannot be edited.
bool edit_begin(ReedDocument *document, const char *name, ReedError *error);

/// Commits or cancels it, and returns `succeeded`.
bool edit_end(ReedDocument *document, bool succeeded);

/// Fails when a transaction is open. `action` is such as "save".
bool history_check_idle(const ReedEditor *editor, const char *action, ReedError *error);

/// To be called before the selection changes.
void history_note_selection(ReedEditor *editor);

void history_forget(ReedEditor *editor, const ReedDocument *document);
void history_free(History *history);
void step_free(Step *step);

// custom.c

bool custom_change(ReedDocument *document, ReedString change, bool is_reversed, ReedError *error);
bool custom_replace(ReedDocument *document, ReedString bytes, ReedError *error);
bool custom_apply(const Operation *operation, bool is_undo, ReedError *error);

// selection.c

/// Takes out the entities that are gone.
void selection_prune(ReedEditor *editor);

// marks.c

ReedPath marks_path(const ReedEditor *editor, ReedName path);
void marks_load(ReedDocument *document);
void marks_save(ReedDocument *document);

// preview.c

/// Hears that a node has changed.
void preview_note(Node *node);

/// Empties the preview if it shows this document.
void preview_forget(ReedEditor *editor, const ReedDocument *document);
void preview_free(Preview *preview);

// stand_ins.c

/// Takes their icons from the components as they are declared now.
void stand_ins_follow(Preview *preview, ReedTypeList components);

/// Gives an entity of the preview those for its components, and no others.
void stand_ins_fill(const Preview *preview, ReedEntity entity,
                    const ReedDocumentComponents *components);

/// After the preview's game is gone.
void stand_ins_free(Preview *preview);

// journal.c

#define JOURNAL_FORMAT 1
#define JOURNAL_SUFFIX ".journal"
#define JOURNAL_FOLDER_COUNT 2

/// The project's own, and one among the user's caches for a project that cannot be written.
ReedPath journal_folder(const ReedEditor *editor, uint32_t number);

/// Notes a step that was just done, redone or undone, in the journal of each open document.
void journal_step(ReedEditor *editor, const Step *step, bool is_undo);

/// Writes anew the journals that are behind, and removes those with nothing to tell.
void journals_catch_up(ReedEditor *editor);

/// Notes that the file is about to have these bytes.
void journal_note_saving(ReedDocument *document, ReedString bytes);
void journal_close(Journal *journal, bool removes_file);

/// Of a file's bytes or of a journal's line, as a journal spells it.
typedef struct Checksum {
    char text[17];
} Checksum;

Checksum checksum_of(ReedString bytes);

// journal_flush.c

/// Starts sending the journals' new steps to the disk, unless the last are still on their way.
void journals_start_flush(ReedEditor *editor);
void journals_finish_flush(ReedEditor *editor);

// recovery.c

void recoveries_find(ReedEditor *editor);
void recoveries_free(ReedEditor *editor);

// graft.c

typedef struct Graft {
    ReedDocument *destination;
    const Node *previous; ///< The record to put the copies after.
    ReedName parent;      ///< Of the roots, unless `keeps_parents`.
    bool keeps_parents;
    bool keeps_ids;       ///< Those that the destination does not have.
    bool drops_tags;      ///< All of them, and not only those that are taken.
    const Node *unpacked; ///< An instance to be copied as entities of the destination's own.
    Renaming renaming;    ///< Gets every id that is copied.
    Nodes records;        ///< Gets those that are made.
} Graft;

void graft_free(Graft *graft);

/// The ids of a document's top-level entities. The caller frees them.
ReedNameArray list_top_level(const ReedDocument *document);

/// Copies entities of any document, with their descendants.
void graft_entities(Graft *graft, const ReedDocument *source, const ReedNameArray *roots);

/// Fails when the copies make the destination contain itself, or put it over its limit.
bool graft_check(const Graft *graft, ReedError *error);

/// Gives `node` the components and properties of `model`, but not its parent.
void node_copy_values(Node *node, const Node *model, Renaming *renaming);
void node_copy_key(Node *node, const Node *model, Key key, Renaming *renaming);

// edit_create.c, edit_entities.c, edit_transform.c and edit_values.c

/// Null, with a message, when there is no such entity.
Node *edit_find(const ReedDocument *document, ReedName id, ReedError *error);

/// Turns names as a person gave them into a key of the node. `field` may be null.
bool edit_find_key(const Node *node, const char *component, const char *field, Key *key,
                   ReedError *error);

/// Says that `type` has no such field or, if that is null, that there is no such component.
bool explain_unknown_name(const ReedDocument *document, const ReedType *type, ReedString name,
                          ReedError *error);

/// Fails when a game could not load so many entities from the document.
bool check_entity_limit(const ReedDocument *document, uint64_t count, ReedError *error);

/// Fails when an entity other than `node`, which may be null, has the tag.
bool check_tag(const ReedDocument *document, const Node *node, ReedName tag, ReedError *error);

/// Its name, or else its id.
const char *node_label(const Node *node);

/// As edit_begin, once every id is found.
bool begin_on_entities(ReedDocument *document, const char *name, const ReedName *ids,
                       uint32_t count, ReedError *error);

/// The zero id is the top level, which in a prefab is its root.
bool find_parent(const ReedDocument *document, ReedName id, Node **parent, ReedError *error);

/// Loads the text of a scene that is to be grafted. Null on failure.
ReedDocument *load_fragment(ReedEditor *editor, ReedString text, ReedLogLevel level,
                            ReedError *error);

/// As reed_edit_set_world_transform, for a node of any document.
bool node_put_world_transform(Node *node, const ReedAffine *matrix, ReedError *error);

bool set_world_position(ReedDocument *document, ReedName id, ReedVec3 position, ReedError *error);

/// The record after which a new last child of `parent`, which may be null, belongs.
const Node *place_for_child(const ReedDocument *document, const Node *parent);

/// Creates an entity where the others are, and puts them under it. Zero on failure.
ReedName edit_group(ReedDocument *document, const ReedName *ids, uint32_t count, ReedString name,
                    ReedError *error);

/// Starts the object of a new entity, which may have no name.
ReedJsonWriter begin_entity(ReedString name);

/// Ends and releases such an object, and creates it under `parent` at `position` in the world.
ReedName edit_create_at(ReedDocument *document, ReedJsonWriter *entity, ReedName parent,
                        ReedVec3 position, ReedError *error);

// overrides.c

/// The root of the instance that has the override, or null.
Node *override_instance(const ReedDocument *document, const ReedOverride *override);
Key override_key(const ReedOverride *override);

/// reed_edit_revert or reed_edit_apply.
typedef bool OverrideAction(ReedDocument *document, const ReedOverride *overrides, uint32_t count,
                            ReedError *error);

// files.c and relink.c

bool files_apply(ReedEditor *editor, const Operation *operation, bool is_undo, ReedError *error);

bool move_on_disk(const ReedEditor *editor, ReedName from, ReedName to, ReedError *error);

/// A path under the trash that no file has.
ReedName place_in_trash(ReedEditor *editor, ReedName path);

/// Moves a file or folder together with the references to it. Both paths are located.
bool relink_move(ReedEditor *editor, ReedName from, ReedName to, ReedProblems *mentions,
                 ReedError *error);

// file_commands.c, selection_commands.c and scripting.c

void add_file_commands(ReedEditor *editor);
void add_selection_commands(ReedEditor *editor);
void scripting_free(ReedEditor *editor);
void scripting_write_annotations(const ReedHost *host, ReedText *text);
