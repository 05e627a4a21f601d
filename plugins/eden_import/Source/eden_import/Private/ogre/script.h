/// Ogre's text format for materials and particle systems. All is in the job's arena.
#pragma once

#include "../game.h"

/// A property, which is a line of words, or an object, which has a block after that.
typedef struct OgreNode {
    Words words; ///< One at least. An object's `abstract` and `: Parent` are not among them.
    REED_ARRAY(const struct OgreNode *) children;
    bool is_object, is_abstract;
    const char *parent;
    const char *file;
    uint32_t line;
} OgreNode;

/// Reads every script of the game, and lists its particle systems.
void ogre_read_scripts(Game *game);

/// The object of that kind and name, with what it inherits and with its variables replaced. The
/// name may be in another letter case. Null when there is none.
const OgreNode *ogre_definition(Game *game, const char *kind, const char *name);

// These take null for a node that is not there.

/// The first object of that kind in `node`.
const OgreNode *ogre_object(const OgreNode *node, const char *kind);

/// The last property of that name in `node`.
const OgreNode *ogre_property(const OgreNode *node, const char *name);

/// Word zero is the node's kind or name. "" when there are not so many.
const char *ogre_word(const OgreNode *node, uint32_t index);

/// Whether the property's first value is `value`.
bool ogre_says(const OgreNode *node, const char *name, const char *value);

/// Reads up to `limit` of the numbers that a property's values start with. Returns how many.
uint32_t ogre_numbers(const OgreNode *node, const char *name, float *numbers, uint32_t limit);
float ogre_number(const OgreNode *node, const char *name, float fallback);

void ogre_lose(Game *game, const OgreNode *node, const char *format, ...) REED_PRINTF(3, 4);
