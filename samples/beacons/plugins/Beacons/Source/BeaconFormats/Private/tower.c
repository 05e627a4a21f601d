// A model format. A .tower file draws a tower from the side, with a # for each half metre.
#include "formats.h"

#include <reed/number.h>

#define BLOCK 0.5

/// In OBJ, a negative index counts back from the last vertex.
static const char box_faces[] = "f -8/-2 -4/-2 -2/-1 -6/-1\nf -7/-2 -5/-1 -1/-1 -3/-2\n"
                                "f -8/-2 -7/-2 -3/-2 -4/-2\nf -6/-1 -2/-1 -1/-1 -5/-1\n"
                                "f -8/-2 -6/-1 -5/-1 -7/-2\nf -4/-2 -3/-2 -1/-1 -2/-1\n";

static void add_storey(ReedText *obj, uint32_t storey, uint32_t storey_count, double width) {
    for (int corner = 0; corner < 8; corner++) {
        reed_text_format(obj, "v %s %s %s\n",
                         reed_number_format(corner & 1 ? width / 2 : -width / 2).text,
                         reed_number_format((corner & 2 ? storey + 1 : storey) * BLOCK).text,
                         reed_number_format(corner & 4 ? width / 2 : -width / 2).text);
    }
    reed_text_format(obj, "vt 0.5 %s\nvt 0.5 %s\n%s",
                     reed_number_format((double)storey / storey_count).text,
                     reed_number_format((storey + 1.0) / storey_count).text, box_faces);
}

static bool convert(ReedCook *cook, ReedString source, ReedText *obj, ReedError *error) {
    ReedText storage = {0};
    Lines lines = split_lines(source, &storage);
    bool is_sound = lines.count > 0;
    for (uint32_t i = 0; i < lines.count && is_sound; i++) {
        ReedString line = lines.items[lines.count - 1 - i];
        size_t blocks = strspn(line.text + strspn(line.text, " "), "#");
        add_storey(obj, i, lines.count, (double)blocks * BLOCK);
        is_sound = blocks > 0;
    }

    REED_ARRAY_FREE(&lines);
    reed_text_free(&storage);
    return is_sound || reed_error_set(error, reed_cook_path(cook), "a tower is lines of #");
}

const ReedSourceFormat tower_format = {
    {".tower"}, .version = 1, .convert_model = convert, .model_suffix = ".obj"};
