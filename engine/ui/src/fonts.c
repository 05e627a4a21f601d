#include "fonts.h"

#include <reed/library.h>

#include <stdio.h>

#define FONT_SIZE_LIMIT REED_MIB(256)
#define BUILTIN_PREFIX "builtin:"
#define BOLD_FONT "builtin:sans-bold"
#define SYMBOL_FONT "builtin:symbols"

/// Lines are centred on half the height of a capital, which is about this in most fonts.
#define USUAL_CAPITAL_HEIGHT 0.7f

typedef struct FontFile {
    ReedBytes bytes;
    char family[128];
    uint32_t glyph_count;
} FontFile;

static bool read_builtin(const char *path, ReedBytes *bytes, ReedError *error) {
    static const char *const files[][2] = {{DEFAULT_FONT, "IBMPlexSans-Regular.ttf"},
                                           {BOLD_FONT, "IBMPlexSans-SemiBold.ttf"},
                                           {SYMBOL_FONT, "DejaVuSans.ttf"}};
    ReedPath folder = reed_path_installed("fonts");
    for (size_t i = 0; i < REED_COUNT(files); i++) {
        if (reed_string_like(reed_string(path), files[i][0])) {
            return reed_file_read(reed_path_join(folder.text, files[i][1]).text, FONT_SIZE_LIMIT,
                                  bytes, error);
        }
    }
    return reed_error_set(error, path, "the built-in fonts are \"%s\", \"%s\" and \"%s\"",
                          DEFAULT_FONT, BOLD_FONT, SYMBOL_FONT);
}

/// Of a collection, this opens the first font.
static FT_Face open_face(FT_Library library, const FontFile *file) {
    FT_Face face = NULL;
    FT_Error failure = FT_New_Memory_Face(library, (const FT_Byte *)file->bytes.data,
                                          (FT_Long)file->bytes.size, 0, &face);
    return failure ? NULL : face;
}

static hb_face_t *open_shaping_face(const FontFile *file) {
    hb_blob_t *blob = hb_blob_create(file->bytes.data, (unsigned)file->bytes.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_blob_destroy(blob);
    return face;
}

/// Both libraries must take the file: only FreeType reads WOFF, and only HarfBuzz bare bitmaps.
static bool inspect(FontFile *file, const char *path, ReedError *error) {
    hb_face_t *shaping_face = open_shaping_face(file);
    file->glyph_count = hb_face_get_glyph_count(shaping_face);
    hb_face_destroy(shaping_face);

    FT_Library library;
    REED_ASSERT(FT_Init_FreeType(&library) == 0);
    FT_Face face = open_face(library, file);
    bool is_usable = face && FT_IS_SCALABLE(face) && file->glyph_count > 0;
    if (is_usable && face->family_name) {
        snprintf(file->family, sizeof file->family, "%s", face->family_name);
    }
    FT_Done_FreeType(library);

    return is_usable ||
           reed_error_set(error, path, "it is not a TrueType or OpenType font with outlines");
}

static void free_file(void *data) {
    reed_free(((FontFile *)data)->bytes.data);
    reed_free(data);
}

static void *load_file(const ReedProject *project, const char *path, ReedProblems *problems) {
    FontFile *file = REED_NEW(FontFile);
    ReedError error;
    bool is_read = strncmp(path, BUILTIN_PREFIX, strlen(BUILTIN_PREFIX)) == 0
                       ? read_builtin(path, &file->bytes, &error)
                       : reed_project_read(project, path, FONT_SIZE_LIMIT, &file->bytes, &error);
    if (!is_read || !inspect(file, path, &error)) {
        reed_problems_add(problems, REED_LOG_ERROR, &error);
        free_file(file);
        return NULL;
    }
    return file;
}

static void describe_file(const void *data, ReedJsonWriter *writer) {
    const FontFile *file = data;
    reed_json_write_key(writer, "family");
    reed_json_write_string(writer, reed_string(file->family));
    reed_json_write_key(writer, "glyphs");
    reed_json_write_number(writer, file->glyph_count);
}

const ReedAssetType font_type = {
    "font", {".ttf", ".otf", ".ttc"}, load_file, free_file, describe_file};

static Font *open_font(Fonts *fonts, const FontFile *file) {
    if (!fonts->library) {
        REED_ASSERT(FT_Init_FreeType(&fonts->library) == 0);
        fonts->buffer = hb_buffer_create();
    }

    hb_face_t *face = open_shaping_face(file);
    Font *font = REED_NEW(Font);
    font->shaper = hb_font_create(face);
    font->ems_per_unit = 1.0f / (float)hb_face_get_upem(face);
    font->face = open_face(fonts->library, file);
    hb_face_destroy(face);

    hb_codepoint_t capital;
    hb_glyph_extents_t extents;
    bool has_capital = hb_font_get_nominal_glyph(font->shaper, 'H', &capital) &&
                       hb_font_get_glyph_extents(font->shaper, capital, &extents);
    font->middle =
        (has_capital ? (float)extents.y_bearing * font->ems_per_unit : USUAL_CAPITAL_HEIGHT) / 2;

    REED_ARRAY_PUSH(&fonts->opened, font);
    font->number = fonts->opened.count;
    return font;
}

static Font *find(Fonts *fonts, ReedName path) {
    Font *font = reed_map_get_pointer(&fonts->by_path, path.id);
    const FontFile *file =
        font || path.id == 0 ? NULL : loader_get(fonts->loader, &font_type, path);
    if (file) {
        font = open_font(fonts, file);
        reed_map_set_pointer(&fonts->by_path, path.id, font);
    }
    return font;
}

Font *fonts_get(Fonts *fonts, ReedName path) {
    Font *font = find(fonts, path);
    return font ? font : find(fonts, reed_name(DEFAULT_FONT));
}

static bool has_character(const Font *font, uint32_t character) {
    hb_codepoint_t glyph;
    return font && hb_font_get_nominal_glyph(font->shaper, character, &glyph);
}

Font *fonts_choose(Fonts *fonts, Font *first, uint32_t character) {
    if (has_character(first, character)) {
        return first;
    }

    static const char *const last_resorts[] = {DEFAULT_FONT, SYMBOL_FONT};
    uint32_t count;
    const ReedName *paths = reed_list_items(fonts->fallbacks, sizeof *paths, &count);
    for (uint32_t i = 0; i < count + REED_COUNT(last_resorts); i++) {
        Font *font = find(fonts, i < count ? paths[i] : reed_name(last_resorts[i - count]));
        if (has_character(font, character)) {
            return font;
        }
    }

    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    char tag[5] = {0};
    hb_tag_to_string(hb_script_to_iso15924_tag(script), tag);
    loader_warn(fonts->loader,
                "no font has some characters of the script \"%s\"; add a font that does to the "
                "theme's \"fallback_fonts\"",
                script == HB_SCRIPT_COMMON ? "symbols" : tag);
    return first;
}

void fonts_free(Fonts *fonts) {
    REED_ARRAY_EACH(font, &fonts->opened) {
        hb_font_destroy((*font)->shaper);
        reed_free(*font);
    }
    if (fonts->library) {
        hb_buffer_destroy(fonts->buffer);
        FT_Done_FreeType(fonts->library);
    }
    REED_ARRAY_FREE(&fonts->opened);
    reed_map_free(&fonts->by_path);
}
