/// The Inspector panel.
#pragma once

#include "script_notes.h"
#include "subject.h"
#include "workbench.h"

#include <reed/assets_panel.h>
#include <reed/gui_chooser.h>
#include <reed/inspector.h>

/// The width of a button that has only an icon.
#define TOOL_WIDTH REED_GUI_FIELD_HEIGHT

/// Stands for values that differ.
#define MIXED_TEXT "\u2014"

/// One angle of a rotation, which each entity takes while it keeps its other two.
typedef struct Turn {
    bool is_set;
    uint32_t offset, axis;
    float degrees;
} Turn;

/// A change to one part of the subject, from the first frame of a drag to the last.
typedef struct Editing {
    bool is_open; ///< A transaction is.
    ReedName part;
    REED_ARRAY(uint8_t) touched; ///< A mask over the part's bytes.
    Turn turn;
    uint64_t row; ///< See ReedSheet's `path`.
} Editing;

typedef struct Choice {
    const char *label, *detail, *tooltip;
    ReedIcon icon;
    ReedGuiColor color;
    ReedName name;
    ReedEntity entity;
    bool is_new; ///< It is only what the user has typed.
} Choice;

/// The searchable list, of which one is open at most.
typedef struct Picker {
    ReedGuiChooser chooser;
    REED_ARRAY(Choice) choices;
    ReedArena arena;
} Picker;

/// Where Back leads, from a file that was opened from one of its fields.
typedef struct Trail {
    ReedName file; ///< That it leads from.
    ReedNameArray ids;
    ReedName earlier_file;
    ReedEntity running;
} Trail;

/// The materials and shaders that have been read for their parameters.
typedef struct ShaderFiles {
    uint64_t revision; ///< Of the catalog.
    REED_ARRAY(void *) loaded;
    ReedMap places; ///< One more than each one's place in `loaded`.
} ShaderFiles;

void shader_files_clear(ShaderFiles *files);

typedef struct Inspector {
    ReedWorkspace *workspace;
    ReedEditor *editor;
    ReedGui *gui;
    ReedCatalog *catalog;

    Subject subject;
    Editing editing;
    Picker picker;
    Workbench workbench;
    ShaderFiles shader_files;
    ScriptNotes notes;
    Trail trail;
    REED_ARRAY(const ReedInspector *) customs;

    /// What a field has led to. It is selected once the frame is drawn.
    ReedName next_file;
    ReedEntity next_entity;

    uint64_t failed_attempt; ///< At opening the selected file.

    ReedArena frame; ///< Emptied before each is drawn.
    ReedText text;   ///< For the widget being drawn.
    ReedMap flipped; ///< The rows that the user has folded or unfolded.
    ReedMap pages;   ///< Of long lists.

    ReedName copied_component;
    ReedText copied_values;

    /// Why the last edit was refused. While the selection lasts, it stands under that row if there
    /// is one, and otherwise under that part.
    ReedError refusal;
    ReedName refused_part;
    uint64_t refused_row, refused_selection;
} Inspector;

extern const ReedPanel inspector_panel;

/// "max_distance" is "Max Distance". It lasts the frame.
const char *inspector_title(Inspector *inspector, const char *name);

void inspector_refuse(Inspector *inspector, ReedName part, const ReedError *error);
void inspector_draw_refusal(Inspector *inspector, ReedName part, uint64_t row);

void inspector_go_back(Inspector *inspector);

/// The last that is provided for the type; one with no members when there is none.
const ReedInspector *inspector_for(const Inspector *inspector, const ReedType *type);

void entity_view_draw(Inspector *inspector);
void file_view_draw(Inspector *inspector, ReedName path);

/// The header and the rows of one of the subject's parts, but the first.
void section_draw(Inspector *inspector, Part *part);
ReedIcon section_icon(Inspector *inspector, const ReedType *type);

/// Calls `act` for each of the subject's entities, as one undo step that a failure takes back.
typedef bool EntityAction(const Subject *subject, ReedName id, ReedName component,
                          const void *argument, ReedError *error);
void editing_for_each(Inspector *inspector, const char *verb, ReedName component, EntityAction *act,
                      const void *argument);

/// Writes the bytes of `value` that `touched` marks to the subject.
void editing_change(Inspector *inspector, Part *part, const char *value, const uint8_t *touched,
                    Turn turn);
void editing_finish(Inspector *inspector, bool is_cancelled);

void prefab_view_draw(Inspector *inspector);

/// Each acts on the subject's own entity. Reverting also does so to the others that are selected.
void prefab_revert(Inspector *inspector, const ReedOverride *override);
void prefab_fill_menu(Inspector *inspector, const ReedOverride *override);

/// Fills the picker's choices with picker_offer.
typedef void PickerFiller(Inspector *inspector, const char *search, void *user);

/// Draws the popup that was opened with this id, below the last widget. Gives what is chosen in
/// this frame, or null.
const Choice *picker_draw(Inspector *inspector, const char *id, const char *hint,
                          PickerFiller *fill, void *user);

/// `label` and `detail` are copied. False once the list is full.
bool picker_offer(Inspector *inspector, Choice choice);

/// Whether `field` is one of `words`, which have spaces between them.
bool is_among(const char *field, const char *words);

/// The `follow` of a state machine, and of one of its layers.
void machine_follow(ReedSheet *sheet, const void *earlier, void *value);
void machine_layer_follow(ReedSheet *sheet, const void *before, void *value);

extern const ReedInspector engine_inspectors[], animation_inspectors[]; ///< Each ends with no type.
