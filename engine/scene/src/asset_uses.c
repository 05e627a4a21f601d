// Lists the assets that a file names, and where.
#include "parser.h"

#include <reed/hash.h>
#include <reed/unicode.h>

#include <stdlib.h>

static int compare_notes(const void *a, const void *b) {
    uint32_t first = ((const AssetNote *)a)->offset;
    uint32_t second = ((const AssetNote *)b)->offset;
    return (first > second) - (first < second);
}

/// Counts lines from each note to the next, so that the source is passed over once in all.
static void list_own_assets(Parser *parser) {
    SceneFile *file = parser->file;
    ReedString source = parser->reader.source;
    if (parser->asset_notes.count > 1) {
        qsort(parser->asset_notes.items, parser->asset_notes.count, sizeof(AssetNote),
              compare_notes);
    }

    ReedAssetUse use = {.file = file->path, .line = 1, .column = 1};
    size_t offset = 0;
    REED_ARRAY_EACH(note, &parser->asset_notes) {
        uint32_t lines;
        uint32_t columns;
        ReedString rest = {source.text + offset, source.length - offset};
        reed_text_locate(rest, note->offset - offset, &lines, &columns);
        offset = note->offset;

        use.line += lines - 1;
        use.column = lines > 1 ? columns : use.column + columns - 1;
        use.path = note->path;
        use.kind = note->kind;
        use.entity = record_label(&file->records.items[note->record]);
        REED_ARRAY_PUSH(&file->assets, use);
    }
}

bool is_first_asset_use(Parser *parser, ReedName path, const char *kind) {
    return !reed_map_set(&parser->noted_assets, reed_hash_bytes(kind, strlen(kind), path.id), true);
}

static void list_prefab_assets(Parser *parser) {
    REED_ARRAY_EACH(prefab, &parser->prefabs) {
        REED_ARRAY_EACH(use, &(*prefab)->assets) {
            if (is_first_asset_use(parser, use->path, use->kind)) {
                REED_ARRAY_PUSH(&parser->file->assets, *use);
            }
        }
    }
}

void list_assets(Parser *parser) {
    list_own_assets(parser);
    list_prefab_assets(parser);
}
