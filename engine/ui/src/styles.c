#include "styles.h"

#include "document.h"

#include <reed/json_reflect.h>
#include <reed/unicode.h>

/// Finding a line takes time, so a theme that names more assets than this gives no line for them.
#define LOCATED_USE_LIMIT 1000

#define NAME_SEPARATORS " ,"

static const char *const kind_names[] = {
    [KIND_PLAIN] = "default",         [KIND_TEXT] = "text",
    [KIND_IMAGE] = "image",           [KIND_PANEL] = "panel",
    [KIND_SCROLL] = "scroll",         [KIND_BAR] = "bar",
    [KIND_BUTTON] = "button",         [KIND_TOGGLE] = "toggle",
    [KIND_SLIDER] = "slider",         [KIND_DROPDOWN] = "dropdown",
    [KIND_TEXT_FIELD] = "text_field", [KIND_LIST] = "list"};

typedef struct Reading {
    const ReedJsonReader *reader;
    ThemeFile *file;
} Reading;

static void note_asset(void *user, const ReedField *field, ReedName path, size_t offset) {
    const Reading *reading = user;
    ReedAssetUse use = {path, field->asset, reed_name(reading->reader->file)};
    if (reading->file->uses.count < LOCATED_USE_LIMIT) {
        reed_text_locate(reading->reader->source, offset, &use.line, &use.column);
    }
    REED_ARRAY_PUSH(&reading->file->uses, use);
}

static void read_theme(ReedJsonReader *reader, void *document) {
    ThemeFile *file = document;
    ReedJsonHooks hooks = {&(Reading){reader, file}, .note_asset = note_asset};
    reed_type_initialize(REED_TYPE(ReedUiTheme), &file->theme);
    reed_json_read_struct(reader, REED_TYPE(ReedUiTheme), &file->theme, &hooks);
}

static void free_file(void *data) {
    REED_ARRAY_FREE(&((ThemeFile *)data)->uses);
    reed_free(data);
}

static void *load_file(const ReedProject *project, const char *path, ReedProblems *problems) {
    ThemeFile *file = REED_NEW(ThemeFile);
    if (!document_load(project, path, REED_THEME_FORMAT, read_theme, file, problems)) {
        free_file(file);
        return NULL;
    }
    return file;
}

static void describe_file(const void *data, ReedJsonWriter *writer) {
    uint32_t count;
    const ReedUiStyle *styles =
        reed_list_items(((const ThemeFile *)data)->theme.styles, sizeof *styles, &count);

    reed_json_write_key(writer, "styles");
    reed_json_begin_inline_array(writer);
    for (uint32_t i = 0; i < count; i++) {
        reed_json_write_string(writer, reed_name_string(styles[i].name));
    }
    reed_json_end_array(writer);
}

const ReedAssetType theme_type = {"theme",   {THEME_SUFFIX}, load_file,
                                  free_file, describe_file,  REED_TYPE(ReedUiTheme)};

static ReedUiTheme read_builtin(void) {
    ThemeFile file = {0};
    ReedProblems problems = {0};
    document_read(ui_theme_files[0].name, reed_string(ui_theme_files[0].text), REED_THEME_FORMAT,
                  read_theme, &file, &problems);
    REED_ASSERT(problems.error_count == 0);
    REED_ARRAY_FREE(&file.uses);
    return file.theme;
}

static void load(Styles *styles) {
    if (styles->is_loaded) {
        return;
    }

    const ThemeFile *file =
        styles->path.id != 0 ? loader_get(styles->loader, &theme_type, styles->path) : NULL;
    styles->own = file ? file->theme : (ReedUiTheme){0};
    styles->builtin = read_builtin();
    styles->is_loaded = true;
}

/// Copies each field of `over` that differs from `unset`.
static void copy_set_fields(const ReedType *type, char *base, const char *over, const char *unset) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ReedField *field = &type->fields[i];
        size_t at = field->offset;
        if (field->type == REED_TYPE(ReedUiLook)) {
            copy_set_fields(field->type, base + at, over + at, unset + at);
        } else if (!reed_field_equal(field, over + at, unset + at)) {
            memcpy(base + at, over + at, field->size);
        }
    }
}

static void lay_over(ReedUiStyle *base, const ReedUiStyle *over) {
    // What a new font, fill or image replaces would otherwise show through in some state.
    base->bold_font = name_or(over->font, base->bold_font);
    if (color_is_set(over->fill) || over->accent_fill) {
        base->accent_fill = false;
        base->hover.fill = base->pressed.fill = (ReedColor){0};
    }
    if (over->image.id != 0) {
        base->hover.image = base->pressed.image = base->disabled.image = (ReedName){0};
    }

    ReedUiStyle unset;
    reed_type_initialize(REED_TYPE(ReedUiStyle), &unset);
    copy_set_fields(REED_TYPE(ReedUiStyle), (char *)base, (const char *)over, (const char *)&unset);
}

/// Null, with every style having been offered to the suggestion, when the theme has none so called.
static const ReedUiStyle *find_style(const ReedUiTheme *theme, ReedSuggestion *name) {
    uint32_t count;
    const ReedUiStyle *items = reed_list_items(theme->styles, sizeof *items, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (reed_string_like(name->word, reed_name_text(items[i].name))) {
            return &items[i];
        }
        reed_suggestion_offer(name, reed_name_text(items[i].name));
    }
    return NULL;
}

/// Lays the style of that name from both themes over `base`. False when neither has one.
static bool apply(const Styles *styles, ReedSuggestion *name, ReedUiStyle *base) {
    const ReedUiStyle *builtin = find_style(&styles->builtin, name);
    const ReedUiStyle *own = find_style(&styles->own, name);
    if (builtin) {
        lay_over(base, builtin);
    }
    if (own) {
        lay_over(base, own);
    }
    return builtin || own;
}

ReedString styles_next_name(const char **names) {
    *names += strspn(*names, NAME_SEPARATORS);
    ReedString name = {*names, strcspn(*names, NAME_SEPARATORS)};
    *names += name.length;
    return name;
}

bool styles_have(Styles *styles, ReedSuggestion *name) {
    load(styles);
    return find_style(&styles->builtin, name) || find_style(&styles->own, name);
}

static void merge(Styles *styles, uint32_t kinds, const char *names, ReedUiStyle *style) {
    for (Kind kind = 0; kind < REED_COUNT(kind_names); kind++) {
        if (kind == KIND_PLAIN || kinds & KIND_BIT(kind)) {
            apply(styles, &(ReedSuggestion){reed_string(kind_names[kind])}, style);
        }
    }

    for (ReedString word; (word = styles_next_name(&names)).length > 0;) {
        ReedSuggestion name = {word};
        if (!apply(styles, &name, style)) {
            loader_warn(styles->loader, "the theme has no style \"%.*s\"%s",
                        REED_STRING_ARGS(name.word), reed_suggestion_hint(&name));
        }
    }
    style->fill = style->accent_fill ? style->accent : style->fill;
    style->font_size = fmaxf(style->font_size, 1);
}

const ReedUiStyle *styles_get(Styles *styles, uint32_t kinds, ReedName names) {
    uint64_t key = (uint64_t)kinds << 32 | names.id;
    ReedUiStyle *style = reed_map_get_pointer(&styles->merged, key);
    if (!style) {
        load(styles);
        style = REED_ARENA_NEW(&styles->arena, ReedUiStyle, 1);
        merge(styles, kinds, reed_name_text(names), style);
        reed_map_set_pointer(&styles->merged, key, style);
    }
    return style;
}

ReedList styles_fallback_fonts(Styles *styles) {
    load(styles);
    return styles->own.fallback_fonts;
}

void styles_set_theme(Styles *styles, ReedName path) {
    styles_free(styles);
    *styles = (Styles){styles->loader, path};
}

void styles_free(Styles *styles) {
    reed_map_free(&styles->merged);
    reed_arena_free(&styles->arena);
}
