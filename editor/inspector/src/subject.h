/// What the inspector shows: the selected entities, a file, or an entity of the running game.
#pragma once

#include <reed/arena.h>
#include <reed/editor.h>

/// A component, an entity's own properties, or a section of a file.
typedef struct Part {
    ReedDocumentComponent component;
    char *value; ///< Of the subject's own entity; null when the type is unknown.
    char *json;  ///< Of an unknown one.

    /// A mask over the value's bytes, of those in which the selected entities differ.
    uint8_t *mixed;
    bool is_shared, is_enabled_mixed;

    /// What the survey under way has found. It takes the place of the three above as it ends.
    uint8_t *found_mixed;
    bool found_lacking, found_enabled_mixed;
} Part;

#define ROTATION_MEMORY 32

/// The degrees that the last few rotations were made from. Many give the same quaternion, and the
/// user's own are the only ones that do not jump.
typedef struct Rotations {
    ReedQuat rotations[ROTATION_MEMORY];
    ReedVec3 degrees[ROTATION_MEMORY];
    uint32_t next;
} Rotations;

ReedVec3 rotation_degrees(const Rotations *memory, ReedQuat rotation);
ReedQuat rotation_remember(Rotations *memory, ReedVec3 degrees);

/// Replaces the angle about one axis, and gives all three.
ReedVec3 rotation_turn(Rotations *memory, ReedQuat *rotation, uint32_t axis, float degrees);

typedef struct Subject {
    ReedEditor *editor;

    /// Either this, with its entities, of which the last is the subject's own...
    ReedDocument *document;
    const ReedName *ids;
    uint32_t count;
    ReedName id;

    /// ...or these.
    ReedGame *game;
    ReedEntity entity;

    REED_ARRAY(Part) parts; ///< The first is the entity's properties, or the file's form.
    ReedOverrides overrides;
    Rotations rotations;
    uint32_t surveyed; ///< How many of `ids` have been compared with the subject's own.

    uint64_t revision, selection_revision, layout;
    ReedDocumentComponents components;
    ReedArena masks, values;
    REED_ARRAY(char) scratch;
} Subject;

// Each sets the subject for this frame.
void subject_show_selection(Subject *subject);
void subject_show_file(Subject *subject, ReedDocument *document);
void subject_show_running(Subject *subject);

/// Compares more of the selection, for a part of a frame. True while any is left.
bool subject_survey(Subject *subject);

void subject_free(Subject *subject);

static inline bool subject_is_file(const Subject *subject) {
    return subject->document && reed_document_info(subject->document).kind == REED_DOCUMENT_JSON;
}

Part *subject_find_part(const Subject *subject, ReedName name);

/// Reads an entity's value into memory that lasts until the next call. It notes the degrees that
/// the document has for its rotations.
char *subject_read(Subject *subject, ReedName id, const ReedType *type);

/// The subject's own override of a field, or with a null one of the whole component; or null.
const ReedOverride *subject_find_override(const Subject *subject, ReedName component,
                                          const char *field);
