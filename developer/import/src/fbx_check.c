// assimp follows an FBX file's records and nodes by recursion, and believes the lengths of its
// arrays. This looks the file over first, for what would overflow the stack or fill the memory.
#include "assimp.h"

#include <reed/map.h>

#include <stdlib.h>

#define BINARY_MARK "Kaydara FBX Binary"

enum {
    RECORD_DEPTH_LIMIT = 64,
    VERSION_OFFSET = 23,
    FIRST_WIDE_VERSION = 7500,
    DEFLATE_RATIO_LIMIT = 1032,
};

typedef struct Link {
    uint64_t child;
    uint32_t next; ///< The parent's next link, plus one.
} Link;

typedef struct Checker {
    Draft *draft;
    ReedString file;
    ReedMap nodes;      ///< The ids of the objects that are nodes.
    ReedMap first_link; ///< Plus one, by the parent's id.
    REED_ARRAY(Link) links;
    uint32_t visit_count;
} Checker;

/// `ids` are the record's first two integers.
static void note_record(Checker *checker, ReedString name, const uint64_t ids[2]) {
    if (reed_string_equal(name, reed_string("Model"))) {
        reed_map_set(&checker->nodes, ids[0], 1);
    } else if (reed_string_equal(name, reed_string("C"))) {
        uint64_t next = reed_map_set(&checker->first_link, ids[1], checker->links.count + 1);
        REED_ARRAY_PUSH(&checker->links, (Link){ids[0], (uint32_t)next});
    }
}

static bool refuse_nesting(Checker *checker) {
    return draft_fail(checker->draft, "its records are nested more than %d deep",
                      RECORD_DEPTH_LIMIT);
}

/// Zero past the end of the file.
static uint64_t take_integer(const Checker *checker, uint64_t *offset, size_t size) {
    uint64_t value = 0;
    if (*offset <= checker->file.length && size <= checker->file.length - *offset) {
        memcpy(&value, checker->file.text + *offset, size);
    }
    *offset += size;
    return value;
}

static bool scan_properties(Checker *checker, ReedString name, uint64_t offset, uint64_t end) {
    uint64_t ids[2] = {0};
    for (size_t id_count = 0; offset < end;) {
        char type = (char)take_integer(checker, &offset, 1);
        if (type == 'L' && id_count < REED_COUNT(ids)) {
            ids[id_count++] = take_integer(checker, &offset, sizeof(uint64_t));
        } else if (type == 'S' || type == 'R') {
            uint64_t length = take_integer(checker, &offset, sizeof(uint32_t));
            offset += length;
        } else if (type >= 'a') {
            uint64_t count = take_integer(checker, &offset, sizeof(uint32_t));
            offset += sizeof(uint32_t);
            uint64_t length = take_integer(checker, &offset, sizeof(uint32_t));
            offset += length;
            if (offset > end || count > length * DEFLATE_RATIO_LIMIT) {
                return draft_fail(checker->draft, "the model is damaged: an array is cut short");
            }
        } else {
            offset += type == 'C' ? 1 : type == 'Y' ? 2 : type == 'I' || type == 'F' ? 4 : 8;
        }
    }
    note_record(checker, name, ids);
    return true;
}

/// A record gives its end, how many properties it has, their size and its name. Its children
/// follow the properties, and end with a record of zeros.
static bool scan_records(Checker *checker, uint64_t offset, uint64_t end, size_t word, int depth) {
    while (offset < end) {
        uint64_t record_end = take_integer(checker, &offset, word);
        offset += word;
        uint64_t size = take_integer(checker, &offset, word);
        uint64_t name_length = take_integer(checker, &offset, 1);
        uint64_t start = offset + name_length;
        if (record_end == 0) {
            break;
        }
        if (record_end > end || start > record_end || size > record_end - start) {
            return draft_fail(checker->draft, "the model is damaged or cut short");
        }
        if (depth == RECORD_DEPTH_LIMIT) {
            return refuse_nesting(checker);
        }

        ReedString name = {checker->file.text + offset, name_length};
        if (!scan_properties(checker, name, start, start + size) ||
            !scan_records(checker, start + size, record_end, word, depth + 1)) {
            return false;
        }
        offset = record_end;
    }
    return true;
}

static bool scan_binary(Checker *checker) {
    uint64_t offset = VERSION_OFFSET;
    bool is_wide = take_integer(checker, &offset, sizeof(uint32_t)) >= FIRST_WIDE_VERSION;
    return scan_records(checker, offset, checker->file.length,
                        is_wide ? sizeof(uint64_t) : sizeof(uint32_t), 0);
}

/// A record is `Name: value, "value", ...`, with its children in braces. `;` starts a comment.
static bool scan_text(Checker *checker) {
    const char *text = checker->file.text;
    ReedString name = {0};
    uint64_t ids[2] = {0};
    size_t id_count = 0;

    for (int depth = 0; *text;) {
        size_t length = strcspn(text, " \t\r\n,:;\"{}");
        if (text[length] == ':') {
            name = (ReedString){text, length++};
            id_count = 0;
        } else if (length > 0 && id_count < REED_COUNT(ids)) {
            ids[id_count++] = strtoull(text, NULL, 10);
            if (id_count == (name.length == 1 ? 2 : 1)) {
                note_record(checker, name, ids);
            }
        } else if (*text == ';' || *text == '"') {
            length = 1 + strcspn(text + 1, *text == ';' ? "\r\n" : "\"");
            length += text[length] != '\0';
        } else if ((depth += (*text == '{') - (*text == '}')) > RECORD_DEPTH_LIMIT) {
            return refuse_nesting(checker);
        }
        text += REED_MAX(length, 1);
    }
    return true;
}

static bool visit_children(Checker *checker, uint64_t parent, int depth) {
    if (depth > NODE_DEPTH_LIMIT || ++checker->visit_count > NODE_LIMIT) {
        return draft_fail(checker->draft,
                          "its nodes form a cycle, are nested more than %d deep or number over %d",
                          NODE_DEPTH_LIMIT, NODE_LIMIT);
    }

    for (uint64_t i = reed_map_get(&checker->first_link, parent); i > 0;) {
        REED_ASSERT(i <= checker->links.count);
        Link link = checker->links.items[i - 1];
        if (reed_map_get(&checker->nodes, link.child) &&
            !visit_children(checker, link.child, depth + 1)) {
            return false;
        }
        i = link.next;
    }
    return true;
}

bool fbx_check(Draft *draft, ReedString source) {
    Checker checker = {draft, source};
    bool is_binary = strncmp(source.text, BINARY_MARK, strlen(BINARY_MARK)) == 0;
    bool valid =
        (is_binary ? scan_binary(&checker) : scan_text(&checker)) && visit_children(&checker, 0, 0);

    reed_map_free(&checker.nodes);
    reed_map_free(&checker.first_link);
    REED_ARRAY_FREE(&checker.links);
    return valid;
}
