/// Finds the strings that Lua source gives outright, such as a sound's path, from its tokens alone.
///
///     ReedLuaScan scan = reed_lua_scan(source);
///     while (reed_lua_next(&scan)) {
///         if (scan.is_whole_string && reed_lua_follows(&scan, "audio . play (")) { ... }
///     }
#pragma once

#include <reed/text.h>

/// How many tokens a pattern can look back over.
#define REED_LUA_SCAN_MEMORY 8

/// It points into the source, and owns nothing.
typedef struct ReedLuaScan {
    ReedString token; ///< Of a short string, what lies between its quotes. A long one is empty.
    size_t offset;    ///< Of the token, with its quote.

    /// The token is a string that is not empty, has no escapes and is not joined to more.
    bool is_whole_string;

    ReedString before[REED_LUA_SCAN_MEMORY]; ///< The nearest first.
    ReedString source, rest;
} ReedLuaScan;

/// `source` is UTF-8, and need not be valid Lua.
static inline ReedLuaScan reed_lua_scan(ReedString source) {
    return (ReedLuaScan){.source = source, .rest = source};
}

/// Goes to the next token, past comments. False at the end.
REED_API bool reed_lua_next(ReedLuaScan *scan);

/// Whether the tokens before this one are those of `pattern`, which has single spaces between them.
/// A `?` stands for any one.
REED_API bool reed_lua_follows(const ReedLuaScan *scan, const char *pattern);
