/// Interned values: immutable text and lists that a component holds as a 32-bit id. Equal values
/// have equal ids, and they last as long as the process, so copying a component copies them.
/// Ids differ from run to run: save, sort and hash the contents instead. Any thread.
#pragma once

#include <reed/array.h>

/// The zero name is the empty string.
typedef struct ReedName {
    uint32_t id;
} ReedName;

/// Copies the text.
REED_API ReedName reed_name_intern(ReedString string);

/// For text that keeps changing: the name lasts only until each borrowing has been returned, unless
/// it is interned too. Its id may then come to mean other text.
REED_API ReedName reed_name_borrow(ReedString string);
REED_API void reed_name_return(ReedName name);

/// The name with this text if one is interned or borrowed, or else the zero name.
REED_API ReedName reed_name_find(ReedString string);

/// Roughly the bytes that all names and lists take now.
REED_API size_t reed_name_memory(void);

/// NUL-terminated.
REED_API ReedString reed_name_string(ReedName name);

/// As reed_name_intern and reed_name_string, for NUL-terminated text.
static inline ReedName reed_name(const char *text) {
    return reed_name_intern(reed_string(text));
}

static inline const char *reed_name_text(ReedName name) {
    return reed_name_string(name).text;
}

typedef REED_ARRAY(ReedName) ReedNameArray;

/// Looks through them one by one.
static inline bool reed_name_array_has(const ReedNameArray *names, ReedName name) {
    for (uint32_t i = 0; i < names->count; i++) {
        if (names->items[i].id == name.id) {
            return true;
        }
    }
    return false;
}

/// Appends `name`, unless it is there.
static inline void reed_name_array_include(ReedNameArray *names, ReedName name) {
    if (!reed_name_array_has(names, name)) {
        REED_ARRAY_PUSH(names, name);
    }
}

/// A list of plain values. The zero list is empty.
typedef struct ReedList {
    uint32_t id;
} ReedList;

/// Copies the items. Their padding counts in comparing, so it is zeroed.
REED_API ReedList reed_list_intern(const void *items, size_t item_size, uint32_t count);

/// The items, aligned to eight bytes; null when there are none.
REED_API const void *reed_list_items(ReedList list, size_t item_size, uint32_t *count);
