/// What the comments in the project's scripts say about their components:
///
///     ---Turns its entity.
///     ---@field speed number Degrees a second.
///     local Spinner = reed.component("spinner", { speed = 120.0 })
#pragma once

#include <reed/editor.h>
#include <reed/map.h>

/// The scripts are read when first asked about, and again when they have changed.
typedef struct ScriptNotes {
    ReedEditor *editor;
    uint64_t catalog_revision, stamp;
    ReedMap docs, files; ///< The ids of names, under the hash of a component and its field.
} ScriptNotes;

/// Null when there is none.
const char *script_notes_doc(ScriptNotes *notes, const ReedType *type, const char *field);

/// What any component is for, in C or in Lua; or null.
const char *script_notes_summary(ScriptNotes *notes, const ReedType *type);

/// The script that declares the component, or the empty name.
ReedName script_notes_file(ScriptNotes *notes, const ReedType *type);

void script_notes_free(ScriptNotes *notes);
