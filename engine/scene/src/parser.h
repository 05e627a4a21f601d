// The state of reading one file, which parser.c, linker.c and asset_uses.c share.
#pragma once

#include "file.h"

/// An entity field that gave an id, which may belong to a later entity.
typedef struct Reference {
    ReedName id;
    uint32_t offset;
    const char *field;
} Reference;

typedef struct AssetNote {
    ReedName path;
    const char *kind;
    uint32_t offset, record;
} AssetNote;

typedef struct Parser {
    ReedJsonReader reader;
    ReedJsonHooks hooks;
    Reading *reading;
    SceneFile *file;
    bool is_prefab;

    /// Some prefab could not be read, so ids that are not found may be no fault of this file.
    bool lacks_prefab;

    bool has_counted_ahead;

    uint32_t record;      ///< The one being read or overridden.
    size_t entity_offset; ///< Of the entity being read.

    REED_ARRAY(Reference) references;
    REED_ARRAY(AssetNote) asset_notes;
    ReedMap noted_assets;
    REED_ARRAY(const SceneFile *) prefabs; ///< Those used directly, each once.
    ReedMap used_prefabs;
} Parser;

/// Once every entity is read: finds parents and references by id, and refuses cycles and shared
/// tags.
void link_records(Parser *parser);

/// Fills the file's assets from as much as was read.
void list_assets(Parser *parser);

/// True once for each path as each kind: a file that is a good model is no good as a sound.
bool is_first_asset_use(Parser *parser, ReedName path, const char *kind);

/// Fills `suggestion` from a file's ids, and returns what to add to a message about an unknown one.
const char *id_hint(const Parser *parser, const SceneFile *file, ReedSuggestion *suggestion);
