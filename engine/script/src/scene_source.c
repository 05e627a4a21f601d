// Scenes and prefabs written in Lua. Each runs in a state of its own, since it may be read on any
// thread, and what it returns becomes JSON for the scene module to read as it would a file.
//
// So that mistakes can be placed, the line that built each table is noted as the file runs.
#include "internal.h"

#include <reed/map.h>
#include <reed/unicode.h>

#include <ctype.h>

/// How far below the start of its table a key is looked for.
#define KEY_SEARCH_BYTES 4096

typedef struct Source {
    ReedScript *script;
    const char *path;
    ReedString text;
    ReedIndexArray line_starts;

    ReedMap table_lines;
    const void *new_table; ///< Its line is known only once the next instruction has been reached.

    ReedJsonWriter writer;
    ReedIndexArray *lines;
    size_t counted; ///< How much of the JSON `lines` covers.
    uint32_t line;  ///< Of what is being written.
} Source;

static void note_line(lua_State *lua, lua_Debug *frame) {
    Source *source = script_of(lua)->source;
    if (!source->new_table) {
        return;
    }

    // A table that a module's function builds belongs to the line that called it.
    for (int level = 0; lua_getstack(lua, level, frame) && lua_getinfo(lua, "Sl", frame); level++) {
        if (frame->source[0] == '@' && strcmp(frame->source + 1, source->path) == 0) {
            reed_map_set(&source->table_lines, (uintptr_t)source->new_table,
                         (uint64_t)frame->currentline);
            break;
        }
    }
    source->new_table = NULL;
}

static void *note_tables(void *user, void *block, size_t old_size, size_t size) {
    Source *source = user;
    void *result = heap_reallocate(source->script->heap, block, old_size, size);
    if (!block && old_size == LUA_TTABLE) {
        source->new_table = result;
    }
    return result;
}

static void index_lines(Source *source) {
    REED_ARRAY_PUSH(&source->line_starts, 0);
    for (uint32_t i = 0; i < source->text.length; i++) {
        if (source->text.text[i] == '\n') {
            REED_ARRAY_PUSH(&source->line_starts, i + 1);
        }
    }
}

static bool is_word_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

/// The first line from `line` on that has `key` as a word, or else `line`.
static uint32_t find_key(const Source *source, uint32_t line, const char *key) {
    if (line == 0 || line > source->line_starts.count) {
        return line;
    }

    const char *text = source->text.text;
    size_t length = strlen(key);
    size_t start = source->line_starts.items[line - 1];
    size_t end = REED_MIN(source->text.length, start + KEY_SEARCH_BYTES);
    uint32_t found = line;
    for (size_t i = start; i + length < end; i++) {
        found += text[i] == '\n';
        if (text[i] == *key && memcmp(text + i, key, length) == 0 &&
            (i == 0 || !is_word_letter(text[i - 1])) && !is_word_letter(text[i + length])) {
            return found;
        }
    }
    return line;
}

/// Gives the present line to the JSON lines that have been begun since the last call.
static void cover(Source *source, ReedString json) {
    for (; source->counted < json.length; source->counted++) {
        if (json.text[source->counted] == '\n') {
            REED_ARRAY_PUSH(source->lines, source->line);
        }
    }
}

static void locate(void *user, const void *table, const char *key, ReedString written) {
    Source *source = user;
    cover(source, written);

    uint32_t line = (uint32_t)reed_map_get(&source->table_lines, (uintptr_t)table);
    line = line > 0 ? line : source->line;
    source->line = key ? find_key(source, line, key) : line;
}

static int evaluate(lua_State *lua) {
    Source *source = lua_touserdata(lua, 1);
    if (!modules_compile(lua, source->path, source->text)) {
        lua_error(lua);
    }

    lua_setallocf(lua, note_tables, source);
    lua_sethook(lua, note_line, LUA_MASKCOUNT, 1);
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, -1)) {
        raise_error(lua,
                    "the file must return a table, as in `return {format = 1, entities = {}}`");
    }

    REED_ARRAY_PUSH(source->lines, 1);
    if (!data_write(lua, lua_gettop(lua), &source->writer, locate, source)) {
        raise_error(lua, "%s:%u: %s", source->path, source->line,
                    source->script->complaint.message);
    }
    cover(source, reed_text_string(&source->writer.text));
    return 0;
}

bool translate_scene(void *user, const char *path, ReedString bytes, ReedTranslation *translation,
                     ReedProblems *problems) {
    ReedScriptDesc desc = *(const ReedScriptDesc *)user;
    desc.seed = reed_hash_bytes(path, strlen(path), desc.seed);

    ReedText storage = {0};
    Source source = {reed_script_create(&desc), path, reed_unicode_decode(bytes, &storage),
                     .lines = &translation->lines, .line = 1};
    source.script->source = &source;
    source.script->problems = problems;
    index_lines(&source);

    script_open(source.script);
    bool succeeded = guard_run(source.script, evaluate, &source, &(Culprit){.file = path});
    translation->json = source.writer.text;

    reed_script_destroy(source.script);
    reed_map_free(&source.table_lines);
    REED_ARRAY_FREE(&source.line_starts);
    reed_text_free(&storage);
    return succeeded;
}
