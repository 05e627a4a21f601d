/// String tables, and finding a key's text among them.
#pragma once

#include "loader.h"

#include <reed/json_tree.h>

#define STRING_TABLE_SUFFIX ".strings.json"
#define STRING_TABLE_FORMAT 1

// plurals.c

/// The categories of Unicode's CLDR.
typedef enum Plural {
    PLURAL_ZERO,
    PLURAL_ONE,
    PLURAL_TWO,
    PLURAL_FEW,
    PLURAL_MANY,
    PLURAL_OTHER,
    PLURAL_COUNT,
} Plural;

extern const char *const plural_names[PLURAL_COUNT];

/// A language that is not known counts as English does.
Plural plural_of(const char *language, double count);

/// Whether two codes are one, as "pt-BR" and "pt_br" are.
bool language_equal(ReedString a, ReedString b);

/// The "pt" of "pt-BR".
ReedString language_base(const char *language);

// string_table.c

typedef struct Phrase {
    const char *key;
    const char *forms[PLURAL_COUNT]; ///< PLURAL_OTHER is never null.
    bool has_plurals;
    size_t offset; ///< In the table's source.
} Phrase;

/// The data of a string table asset.
typedef struct StringTable {
    const char *name; ///< Of its language; may be null.
    REED_ARRAY(Phrase) phrases;
    ReedMap places; ///< In `phrases`, plus one, by a hash of the key.
    ReedString source;
    ReedArena arena;
} StringTable;

/// Null when it has no such key, or `table` is null.
const Phrase *string_table_find(const StringTable *table, ReedString key);

/// Takes the text up to the next gap off `pattern`, and then that gap, such as `{name}`, whose name
/// it gives. The name is empty if there was none.
ReedString pattern_next(ReedString *pattern, ReedString *gap);

// translator.c

typedef struct Language {
    ReedName code, path;
} Language;

/// Zeroed but for the first four members, it is ready.
typedef struct Translator {
    Loader *loader;
    ReedName folder;
    ReedName language, default_language;

    bool is_listed;
    REED_ARRAY(Language) languages;
    ReedText result;
    ReedArena scratch;
} Translator;

/// Fills `languages`, unless it has already.
void translator_list(Translator *translator);

/// Lists them again, if it has before. Returns whether there are more or fewer.
bool translator_relist(Translator *translator);

/// Null when the language has no table, or that cannot be loaded.
const StringTable *translator_table(Translator *translator, ReedString language);

/// Both try "pt-BR", say, and then "pt".
bool translator_knows(Translator *translator, const char *language);
const Phrase *translator_find(Translator *translator, ReedName language, ReedString key);

/// `arguments` is JSON, or empty. The result is NUL-terminated, and valid until the next call.
ReedString translator_text(Translator *translator, ReedString key, ReedString arguments);

void translator_free(Translator *translator);

// lua_keys.c

typedef void KeyVisitor(void *user, ReedString key, size_t offset);

/// Visits each string in Lua source that is plainly a key, as those of `reed.tr("key")` are.
void lua_visit_keys(ReedString source, KeyVisitor *visit, void *user);
