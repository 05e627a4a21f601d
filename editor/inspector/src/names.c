// Text fields, and the names that are offered for them.
#include "sheet.h"

#define BOX_LINES 3

/// Whether `path`, such as "mask.name", is the end of the way from `from` down to `field`.
static bool leads_to(const char *path, const ReedSheet *sheet, const Scope *from,
                     const char *field) {
    const Scope *scope = sheet->scope;
    for (size_t end = strlen(path); field && end >= strlen(field);) {
        size_t start = end - strlen(field);
        if (strncmp(path + start, field, end - start) != 0 ||
            (start > 0 && path[start - 1] != '.')) {
            return false;
        }
        if (start == 0 || scope == from) {
            return start == 0;
        }

        end = start - 1;
        field = scope->field;
        scope = scope->outer;
    }
    return false;
}

typedef struct Offering {
    ReedSheet *sheet;
    const ReedOffer *offer; ///< Null when there is none.
    const void *value;
} Offering;

static Offering find_offering(ReedSheet *sheet, const ReedField *field) {
    for (const Scope *scope = sheet->scope; scope; scope = scope->outer) {
        for (const ReedOffer *offer = scope->inspector->offers; offer && offer->field; offer++) {
            if (leads_to(offer->field, sheet, scope, field->name)) {
                return (Offering){sheet, offer, scope->value};
            }
        }
    }
    return (Offering){sheet};
}

static void fill_names(Inspector *inspector, const char *search, void *user) {
    const Offering *offering = user;
    ReedNameArray names = {0};
    if (offering->offer) {
        offering->offer->list(offering->sheet, offering->value, &names);
    }

    bool is_offered = false;
    REED_ARRAY_EACH(name, &names) {
        const char *text = reed_name_text(*name);
        is_offered |= strcmp(text, search) == 0;
        if (reed_gui_matches(search, text)) {
            picker_offer(inspector, (Choice){*text ? text : "None", .name = *name});
        }
    }
    if (*search && !is_offered) {
        picker_offer(inspector, (Choice){search, .icon = REED_ICON_ADD, .name = reed_name(search),
                                         .is_new = true});
    }
    REED_ARRAY_FREE(&names);
}

bool name_pick(ReedSheet *sheet, const ReedField *field, ReedName *name) {
    Offering offering = find_offering(sheet, field);
    const Choice *choice =
        picker_draw(sheet->inspector, "choices", "Type a name", fill_names, &offering);
    *name = choice ? choice->name : *name;
    return choice != NULL;
}

bool name_set(ReedSheet *sheet, const ReedField *field, ReedName *value, ReedName name) {
    ReedError error;
    if (field->check && !field->check(reed_name_text(name), &error)) {
        sheet_refuse(sheet, &error);
        return false;
    }

    *value = name;
    reed_sheet_touch(sheet, value, sizeof *value, REED_EDIT_AT_ONCE);
    return true;
}

void name_draw(ReedSheet *sheet, const ReedField *field, ReedName *value) {
    ReedGui *gui = sheet->gui;
    ReedText *text = &sheet->inspector->text;
    bool is_mixed = reed_sheet_is_mixed(sheet, value, sizeof *value);
    bool has_offer = find_offering(sheet, field).offer != NULL;
    const char *shown = is_mixed ? "" : reed_name_text(*value);

    text->length = 0;
    reed_text_add(text, shown);
    bool is_box = strchr(shown, '\n') || strcmp(field->name, "text") == 0;
    ReedGuiTextField options = {.hint = is_mixed ? MIXED_TEXT : NULL,
                                .lines = is_box ? BOX_LINES : 1};
    reed_gui_set_width(gui, sheet->width - (has_offer ? TOOL_WIDTH : 0));
    ReedGuiEdit edit = reed_gui_text_field(gui, field->name, text, &options);
    if (edit.finished && !edit.cancelled && strcmp(reed_text_string(text).text, shown) != 0) {
        name_set(sheet, field, value, reed_name_intern(reed_text_string(text)));
    }

    if (has_offer && sheet_tool(sheet, "choose", REED_ICON_DOWN, NULL)) {
        reed_gui_open_popup(gui, "choices");
    }
    ReedName chosen = {0};
    if (has_offer && name_pick(sheet, field, &chosen)) {
        name_set(sheet, field, value, chosen);
    }
}
