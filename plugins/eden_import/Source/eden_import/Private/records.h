/// What EDEN's scene and blueprint files list, as they give it. All is in the job's arena.
#pragma once

#include "game.h"

#include <reed/embedded.h>
#include <reed/math.h>

extern const ReedEmbeddedFile eden_lua[];

typedef struct Component {
    const char *name;
    const ReedJsonValue *arguments; ///< An object of strings, and nulls for what is no text.
} Component;

typedef struct Record {
    const char *name;
    REED_ARRAY(Component) components; ///< Each name once.
} Record;

typedef struct Listing {
    const char *file, *label;
    bool is_read;
    ReedError failure; ///< Why not.
    REED_ARRAY(Record) records;
    const ReedJsonValue *layers;
} Listing;

/// Runs the files in the sandbox. The first is that of the blueprints, whose `file` may be null.
void listings_read(Game *game, Listing *listings, uint32_t count);

/// Warns of a file that could not be read, and says what comes of that.
void listing_lose(Game *game, const Listing *listing, const char *outcome);

/// Null when it has none of that name.
const Component *record_component(const Record *record, const char *name);

/// The parts between bars, without the blanks around them. Empty text has none.
Words value_parts(ReedArena *arena, const char *text);

/// Whether the whole text is a number that a float can hold.
bool value_number(const char *text, double *number);

/// Whether the text is just `count` numbers.
bool value_numbers(ReedArena *arena, const char *text, float *numbers, uint32_t count);

/// `true|degrees|x|y|z` or `false|w|x|y|z`.
bool value_rotation(ReedArena *arena, const char *text, ReedQuat *rotation);

/// One component, being read. An argument that is missing or wrong is a loss, and gives `fallback`.
typedef struct Arguments {
    Game *game;
    const char *file, *entity;
    const Component *component;
} Arguments;

const char *argument_text(const Arguments *arguments, const char *key);
bool argument_boolean(const Arguments *arguments, const char *key);
float argument_number(const Arguments *arguments, const char *key, float fallback);
ReedVec3 argument_vector(const Arguments *arguments, const char *key, ReedVec3 fallback);
ReedQuat argument_rotation(const Arguments *arguments, const char *key);
void arguments_lose(const Arguments *arguments, const char *format, ...) REED_PRINTF(2, 3);
