#include "script.h"

#include <reed/number.h>

#include <float.h>
#include <math.h>

/// Of blocks, and of objects that inherit from one another.
#define DEPTH_LIMIT 32

/// Steps in working out what one definition inherits, which a few lines can make exponential.
#define STEP_LIMIT 100000

typedef struct Parser {
    Game *game;
    const char *file, *next;
    uint32_t line;
} Parser;

void ogre_lose(Game *game, const OgreNode *node, const char *format, ...) {
    ReedError loss;
    va_list list;
    va_start(list, format);
    reed_error_set_list(&loss, node->file, format, list);
    va_end(list);
    loss.line = node->line;
    reed_import_lose_error(game->job, &loss);
}

static bool at_comment(const char *text) {
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

static void step(Parser *parser) {
    const char *at = parser->next++;
    parser->line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

static void skip_comment(Parser *parser) {
    if (parser->next[1] == '/') {
        parser->next += strcspn(parser->next, "\r\n");
        return;
    }

    const char *end = strstr(parser->next + 2, "*/");
    end = end ? end + 2 : parser->next + strlen(parser->next);
    while (parser->next < end) {
        step(parser);
    }
}

/// Passes over comments and any of `blanks`, and gives the letter after them.
static char peek(Parser *parser, const char *blanks) {
    while (*parser->next && (strchr(blanks, *parser->next) || at_comment(parser->next))) {
        at_comment(parser->next) ? skip_comment(parser) : step(parser);
    }
    return *parser->next;
}

static const char *take_word(Parser *parser) {
    const char *start = parser->next, *end = start + 1;
    if (*start == '"') {
        end += strcspn(++start, "\"\r\n");
        parser->next = end + (*end == '"');
    } else {
        while (*start != ':' && !strchr(" \t\r\n{}:", *end) && !at_comment(end)) {
            end++;
        }
        parser->next = end;
    }
    return reed_arena_string(parser->game->arena, (ReedString){start, (size_t)(end - start)});
}

static void take_line(Parser *parser, OgreNode *node) {
    for (bool names_parent = false; !strchr("\r\n{}", peek(parser, " \t"));) {
        const char *word = take_word(parser);
        if (node->words.count == 0 && same(word, "abstract")) {
            node->is_abstract = true;
        } else if (same(word, ":") || names_parent) {
            node->parent = word;
            names_parent = !names_parent;
        } else {
            *LIST_ADD(parser->game->arena, &node->words) = word;
        }
    }
}

static bool take_block(Parser *parser, OgreNode *block, uint32_t depth) {
    ReedArena *arena = parser->game->arena;
    for (char next; (next = peek(parser, " \t\r\n")) != '\0';) {
        OgreNode *node = REED_ARENA_NEW(arena, OgreNode, 1);
        *node = (OgreNode){.file = parser->file, .line = parser->line};
        if (next == '}') {
            step(parser);
            if (depth > 0) {
                return true;
            }
            ogre_lose(parser->game, node, "this } closes nothing");
            continue;
        }

        take_line(parser, node);
        node->is_object = peek(parser, " \t\r\n") == '{';
        if (node->words.count > 0) {
            *LIST_ADD(arena, &block->children) = node;
        }
        if (node->is_object && depth == DEPTH_LIMIT) {
            ogre_lose(parser->game, node, "the rest is left out: blocks nest over %d deep",
                      DEPTH_LIMIT);
            return false;
        }
        if (node->is_object && (step(parser), !take_block(parser, node, depth + 1))) {
            return false;
        }
    }

    if (depth > 0) {
        ogre_lose(parser->game, block, "this block is never closed");
    }
    return false;
}

static const char *key_for(Game *game, const char *kind, const char *name, bool is_exact) {
    return is_exact
               ? reed_arena_format(game->arena, "%s=%s", kind, name)
               : reed_arena_format(game->arena, "%s~%s", kind, in_lower_case(game->arena, name));
}

static const OgreNode *find(Game *game, const char *kind, const char *name) {
    const OgreNode *exact = game_recall(game, TOPIC_DEFINITION, key_for(game, kind, name, true));
    return exact ? exact : game_recall(game, TOPIC_DEFINITION, key_for(game, kind, name, false));
}

/// As in Ogre, the first definition of a name stands.
static void define(Game *game, const OgreNode *node) {
    const char *kind = ogre_word(node, 0), *name = ogre_word(node, 1);
    const char *exact = key_for(game, kind, name, true);
    if (game_recall(game, TOPIC_DEFINITION, exact)) {
        return;
    }

    if (!find(game, kind, name)) {
        game_note(game, TOPIC_DEFINITION, key_for(game, kind, name, false), node);
    }
    game_note(game, TOPIC_DEFINITION, exact, node);
    if (same(kind, "particle_system") && !node->is_abstract) {
        *LIST_ADD(game->arena, &game->particle_systems) = node;
    }
}

void ogre_read_scripts(Game *game) {
    for (uint32_t i = 0; i < game->files->count; i++) {
        const char *path = game->files->paths[i];
        if (!reed_path_has_suffix(path, ".material") && !reed_path_has_suffix(path, ".particle")) {
            continue;
        }

        const char *file = reed_source_find(game->files, path);
        const char *text = game_read_text(game, file);
        OgreNode script = {0};
        take_block(&(Parser){game, game_label(game, file), text ? text : "", 1}, &script, 0);
        REED_ARRAY_EACH(node, &script.children) {
            if ((*node)->is_object) {
                define(game, *node);
            }
        }
    }
}

typedef struct Expansion {
    Game *game;
    uint32_t steps;
} Expansion;

static bool is_exhausted(const Expansion *expansion) {
    return expansion->steps > STEP_LIMIT;
}

/// The place in `base` of the object that the child of `over` refines: the one of its name or, for
/// one with none, that in the same place among its kind. The count of `base` when there is none.
static uint32_t find_counterpart(Expansion *expansion, const OgreNode *base, const OgreNode *over,
                                 uint32_t place) {
    const OgreNode *child = over->children.items[place];
    const char *kind = ogre_word(child, 0), *name = ogre_word(child, 1);
    if (!child->is_object || same(kind, "emitter") || same(kind, "affector")) {
        return base->children.count;
    }

    uint32_t rank = 0;
    for (uint32_t i = 0; i < place; i++) {
        rank += same(ogre_word(over->children.items[i], 0), kind);
    }

    expansion->steps += place + base->children.count;
    for (uint32_t i = 0; i < base->children.count; i++) {
        const OgreNode *other = base->children.items[i];
        if (other->is_object && same(ogre_word(other, 0), kind) &&
            (*name ? same(ogre_word(other, 1), name) : rank-- == 0)) {
            return i;
        }
    }
    return base->children.count;
}

static OgreNode *lay_over(Expansion *expansion, const OgreNode *base, const OgreNode *over) {
    ReedArena *arena = expansion->game->arena;
    OgreNode *result = reed_arena_copy(arena, over, sizeof *over);
    memset(&result->children, 0, sizeof result->children);
    REED_ARRAY_EACH(child, &base->children) {
        *LIST_ADD(arena, &result->children) = *child;
    }

    expansion->steps += base->children.count + over->children.count;
    for (uint32_t i = 0; i < over->children.count && !is_exhausted(expansion); i++) {
        const OgreNode *child = over->children.items[i];
        uint32_t place = find_counterpart(expansion, base, over, i);
        if (place < base->children.count) {
            result->children.items[place] = lay_over(expansion, base->children.items[place], child);
        } else {
            *LIST_ADD(arena, &result->children) = child;
        }
    }
    return result;
}

static OgreNode *inherit(Expansion *expansion, const OgreNode *node, uint32_t depth) {
    Game *game = expansion->game;
    expansion->steps += depth > DEPTH_LIMIT ? STEP_LIMIT : 1;
    OgreNode *own = lay_over(expansion, node,
                             &(OgreNode){node->words, .is_object = node->is_object,
                                         .file = node->file, .line = node->line});
    for (uint32_t i = 0; i < own->children.count && !is_exhausted(expansion); i++) {
        own->children.items[i] = inherit(expansion, own->children.items[i], depth + 1);
    }
    if (!node->parent || !node->is_object || is_exhausted(expansion)) {
        return own;
    }

    const OgreNode *parent = find(game, ogre_word(node, 0), node->parent);
    if (!parent) {
        ogre_lose(game, node, "it inherits from \"%s\", which no script defines", node->parent);
        return own;
    }
    return lay_over(expansion, inherit(expansion, parent, depth + 1), own);
}

typedef struct Scope {
    const OgreNode *node;
    const struct Scope *outer;
} Scope;

static const char *value_of(Expansion *expansion, const Scope *scope, const char *variable) {
    for (; scope && !is_exhausted(expansion); scope = scope->outer) {
        expansion->steps += scope->node->children.count;
        for (uint32_t i = scope->node->children.count; i-- > 0;) {
            const OgreNode *child = scope->node->children.items[i];
            if (same(ogre_word(child, 0), "set") && same(ogre_word(child, 1), variable)) {
                return ogre_word(child, 2);
            }
        }
    }
    return variable;
}

static const OgreNode *substitute(Expansion *expansion, const OgreNode *node, const Scope *outer) {
    ReedArena *arena = expansion->game->arena;
    OgreNode *result = REED_ARENA_NEW(arena, OgreNode, 1);
    *result = (OgreNode){.is_object = node->is_object, .file = node->file, .line = node->line};
    REED_ARRAY_EACH(word, &node->words) {
        if (**word != '$') {
            *LIST_ADD(arena, &result->words) = *word;
            continue;
        }

        // A value such as "1 0 0" is several words.
        Parser value = {expansion->game, node->file, value_of(expansion, outer, *word)};
        take_line(&value, result);
    }

    REED_ARRAY_EACH(child, &node->children) {
        *LIST_ADD(arena, &result->children) = substitute(expansion, *child, &(Scope){node, outer});
    }
    return result;
}

const OgreNode *ogre_definition(Game *game, const char *kind, const char *name) {
    const OgreNode *node = find(game, kind, name);
    const char *key = reed_arena_format(game->arena, "%s!%s", kind, name);
    const OgreNode *whole = game_recall(game, TOPIC_DEFINITION, key);
    if (whole || !node) {
        return whole;
    }

    Expansion expansion = {game};
    whole = inherit(&expansion, node, 0);
    whole = is_exhausted(&expansion) ? node : substitute(&expansion, whole, NULL);
    if (is_exhausted(&expansion)) {
        ogre_lose(game, node, "\"%s\" inherits from itself, or from too much", name);
    }
    game_note(game, TOPIC_DEFINITION, key, whole);
    return whole;
}

const OgreNode *ogre_object(const OgreNode *node, const char *kind) {
    for (uint32_t i = 0; node && i < node->children.count; i++) {
        const OgreNode *child = node->children.items[i];
        if (child->is_object && alike(ogre_word(child, 0), kind)) {
            return child;
        }
    }
    return NULL;
}

const OgreNode *ogre_property(const OgreNode *node, const char *name) {
    for (uint32_t i = node ? node->children.count : 0; i-- > 0;) {
        const OgreNode *child = node->children.items[i];
        if (!child->is_object && alike(ogre_word(child, 0), name)) {
            return child;
        }
    }
    return NULL;
}

const char *ogre_word(const OgreNode *node, uint32_t index) {
    return node && index < node->words.count ? node->words.items[index] : "";
}

bool ogre_says(const OgreNode *node, const char *name, const char *value) {
    return alike(ogre_word(ogre_property(node, name), 1), value);
}

uint32_t ogre_numbers(const OgreNode *node, const char *name, float *numbers, uint32_t limit) {
    const OgreNode *property = ogre_property(node, name);
    uint32_t count = 0;
    for (double value; count < limit; numbers[count++] = (float)value) {
        if (!reed_number_parse(reed_string(ogre_word(property, count + 1)), &value) ||
            fabs(value) > FLT_MAX) {
            break;
        }
    }
    return count;
}

float ogre_number(const OgreNode *node, const char *name, float fallback) {
    ogre_numbers(node, name, &fallback, 1);
    return fallback;
}
