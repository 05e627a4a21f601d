/// The rows of one part of the subject.
#pragma once

#include "state.h"

/// A struct that is being drawn, within those above it.
typedef struct Scope {
    const struct Scope *outer;
    const ReedType *type;
    const ReedInspector *inspector;
    char *value;
    const char *defaults;
    const char *field;    ///< That it is the value of, or an item of; null at the top.
    bool skips_key;       ///< Its first field is drawn elsewhere.
    const char *complete; ///< Of a layered value: what it comes to, with no field unset.
} Scope;

struct ReedSheet {
    Inspector *inspector;
    ReedGui *gui;
    Part *part;
    char *value;      ///< A copy of the part's.
    uint8_t *touched; ///< A mask over it.
    Turn turn;
    ReedGuiEdit edit; ///< All that the widgets have done so far.
    uint32_t change_count;

    const Scope *scope;
    Scope top;
    uint64_t path;  ///< A hash of the way to the row being drawn.
    uint32_t depth; ///< How far labels are indented.
    float width;    ///< For the next widget.
};

/// Between these, the part's fields can be drawn. The second writes what was changed.
void sheet_begin(ReedSheet *sheet, Inspector *inspector, Part *part);
void sheet_end(ReedSheet *sheet);

/// Says why the row being drawn cannot have what the user gave it, and shows that below the row.
void sheet_refuse(ReedSheet *sheet, const ReedError *error);
void sheet_draw_refusal(ReedSheet *sheet);

/// A struct with its defaults. It lasts the frame.
const char *sheet_defaults(ReedSheet *sheet, const ReedType *type);

/// Draws the value of the present scope, through its ReedInspector if that has a `draw`.
void sheet_draw_scope(ReedSheet *sheet);

/// Draws a struct's rows, one step further in.
void sheet_draw_struct(ReedSheet *sheet, Scope scope);

/// Enters a field or an item, and gives what sheet_leave needs.
uint64_t sheet_enter(ReedSheet *sheet, const char *name, uint32_t index);
void sheet_leave(ReedSheet *sheet, uint64_t path);

/// Whether the row being drawn is unfolded; `flips` changes that.
bool sheet_is_open(ReedSheet *sheet, bool starts_open, bool flips);

typedef struct Label {
    const char *text, *tooltip;
    ReedIcon icon; ///< Before the text.
    ReedGuiColor color;
    float reserved;     ///< At the right of the label's column.
    bool is_wide;       ///< It takes all of the row but `reserved`.
    const char *detail; ///< Dim, after the text.
} Label;

/// Draws the label of a row, and leaves it as the last widget. True when it is clicked.
bool sheet_label(ReedSheet *sheet, const Label *label);

/// Puts the next widget beside the last label, which was at `row`.
void sheet_go_to_value(ReedSheet *sheet, ReedRect row, float reserved);

/// The room for the next row, and the width of its label's column.
ReedRect sheet_next_row(const ReedSheet *sheet);
float sheet_label_width(ReedRect row);
float sheet_indent(const ReedSheet *sheet, ReedRect row);

/// A small button after the last widget.
bool sheet_tool(ReedSheet *sheet, const char *id, ReedIcon icon, const char *tooltip);

// Each draws the widgets of a value, `sheet->width` wide.
void value_draw(ReedSheet *sheet, const ReedField *field, void *value);
void name_draw(ReedSheet *sheet, const ReedField *field, ReedName *value);
void asset_draw(ReedSheet *sheet, const ReedField *field, ReedName *value);
void entity_draw(ReedSheet *sheet, const ReedField *field, ReedEntity *value);

/// Makes a zero number or vector one that the field allows.
void value_bring_within_limits(const ReedField *field, void *value);

/// Sets a name that the user has given, unless the field's check refuses it.
bool name_set(ReedSheet *sheet, const ReedField *field, ReedName *value, ReedName name);

/// Each draws the popup "choices", and says whether a value was chosen in this frame.
bool name_pick(ReedSheet *sheet, const ReedField *field, ReedName *name);
bool asset_pick(ReedSheet *sheet, const ReedField *field, ReedName *path);

/// Refills `paths` with those of the field's kind that are dropped on `rect` in this frame.
void asset_take_drop(ReedSheet *sheet, const ReedField *field, ReedRect rect, ReedNameArray *paths);

/// Draws what stands beside a list's label at `row`, and then its items if it is open.
void list_draw(ReedSheet *sheet, const ReedField *field, ReedList *value, ReedRect row,
               bool is_open);

/// Draws a list of a shader's parameters or textures, with no label of its own. False, with nothing
/// drawn, for any other list, and when there is no shader to go by.
bool shader_rows_draw(ReedSheet *sheet, const ReedField *field, ReedList *list);
