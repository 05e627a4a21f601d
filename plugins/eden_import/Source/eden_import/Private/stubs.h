/// Lua components that stand for a game's C++ components and behaviour scripts.
#pragma once

#include "records.h"

/// What a field's values have in common, as a set.
enum {
    IS_BOOLEAN = 1,
    IS_NUMBER = 2,
    IS_VECTOR = 4,
    IS_ROTATION = 8,
    IS_SINGLE = 16
};

typedef struct StubField {
    const char *key, *name; ///< EDEN's and Reed's.
    const char *first;      ///< The first value seen, which is its default.
    uint32_t traits;
} StubField;

typedef struct Stub {
    const char *original, *name;
    bool is_behaviour, is_on_button, is_on_body;
    REED_ARRAY(StubField) fields;
    Words methods; ///< As its C++ class names them.
} Stub;

/// Before the rest. It takes what the last import declared out of the job's components.
void stubs_begin(Game *game);

/// Learns of the record's components, and of the types of their fields.
void stubs_observe(Game *game, const Record *record, const char *file);

/// Null for one of the engine's, but for a BEHAVIOUR.
Stub *stub_of(Game *game, const Component *component);

/// Writes the component as a scene gives it, with every field.
void stub_write_values(Game *game, const Stub *stub, const Component *component,
                       ReedJsonWriter *writer);

/// Snake case that Lua takes, and that nothing else in `scope` has. Null is that of components.
const char *stub_identifier(Game *game, const Stub *scope, const char *original);

/// classes.c: learns methods and the first scene from the game's C++, if that is there.
void classes_read(Game *game);

/// stub_scripts.c
void stubs_write_scripts(Game *game);
