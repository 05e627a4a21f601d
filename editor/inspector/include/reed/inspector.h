/// How a module changes what the inspector shows for a type, which otherwise follows from its
/// reflection alone:
///
///     static void draw_door(ReedSheet *sheet, void *value) {
///         Door *door = value;
///         reed_sheet_field(sheet, "speed");
///         reed_sheet_row(sheet, "Angle", "How far it stands open.");
///         if (reed_gui_button(reed_sheet_gui(sheet), "shut", &(ReedGuiButton){"Shut"})) {
///             door->angle = 0;
///             reed_sheet_touch(sheet, &door->angle, sizeof door->angle, REED_EDIT_AT_ONCE);
///         }
///     }
///
///     static const ReedInspector door = {"Door", .draw = draw_door};
///     reed_host_provide(host, REED_INSPECTOR_SERVICE, &door);
///
/// A value is a copy. The inspector writes what was touched in it to every selected entity, or to
/// the file or the running game, and sees to undo. Main thread only.
#pragma once

#include <reed/editor.h>
#include <reed/panel.h>

#define REED_INSPECTOR_SERVICE "inspector"

/// The rows of one component, or of one file, while they are drawn.
typedef struct ReedSheet ReedSheet;

/// Names to choose from, for a text field or a list of names. The user may still type another.
typedef struct ReedOffer {
    /// The field, at any depth within the type. "mask.name" is a `name` within a `mask`.
    const char *field;
    void (*list)(ReedSheet *sheet, const void *value, ReedNameArray *names);
} ReedOffer;

/// All but `type` is optional. Of several for one type, the last to be provided is used.
typedef struct ReedInspector {
    /// A component, a section of reed.json, a file's form, or a struct in any of those, by its name
    /// in C; or a script's component.
    const char *type;

    /// Takes the place of the usual rows.
    void (*draw)(ReedSheet *sheet, void *value);

    /// False for a field that has no effect, the others being as they are.
    bool (*shows)(const void *value, const char *field);

    /// For a layered type: sets every field of `value`, a copy, to what it comes to.
    void (*complete)(ReedSheet *sheet, void *value);

    const ReedOffer *offers; ///< Ends with a null field.

    /// Appends a few words about an item of a list, to stand on its folded row.
    void (*summarize)(const void *value, ReedText *text);

    /// Called when the user has changed the value, to change and touch what must go with that.
    void (*follow)(ReedSheet *sheet, const void *before, void *value);

    /// For a component that is drawn with materials: appends their paths, if the entity has that
    /// component. Its `appearance` then has a row for each parameter of their shaders.
    void (*list_materials)(ReedWorld *world, ReedEntity entity, ReedNameArray *paths);

    /// For a file's form: finds its problems, in place of loading it. The world's project gives the
    /// file with its unsaved edits.
    void (*check)(ReedWorld *world, const char *path, ReedProblems *problems);
} ReedInspector;

/// Those that the sheet is drawn in.
REED_API ReedWorkspace *reed_sheet_workspace(const ReedSheet *sheet);

static inline ReedGui *reed_sheet_gui(const ReedSheet *sheet) {
    return reed_sheet_workspace(sheet)->gui;
}

/// The entity on show, in the preview or the running game; for a file, an entity that is free for
/// any use, in a world of the inspector's own. Null, as `world` may then be, when there is none.
REED_API ReedEntity reed_sheet_entity(ReedSheet *sheet, ReedWorld **world);

/// The usual rows of the value that `draw` was given: of one field, or of all.
REED_API void reed_sheet_field(ReedSheet *sheet, const char *name);
REED_API void reed_sheet_fields(ReedSheet *sheet);

/// Draws a label. The next widget goes beside it.
REED_API void reed_sheet_row(ReedSheet *sheet, const char *label, const char *tooltip);

/// Whether the selected entities differ in this part of the value.
REED_API bool reed_sheet_is_mixed(const ReedSheet *sheet, const void *part, size_t size);

/// What a button does, as against a drag.
#define REED_EDIT_AT_ONCE ((ReedGuiEdit){.changed = true, .finished = true})

/// Reports what a widget did to a part of the value. The changes up to a finish are one undo step.
REED_API void reed_sheet_touch(ReedSheet *sheet, const void *part, size_t size, ReedGuiEdit edit);
