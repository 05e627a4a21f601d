/// Growing arrays of any type. A zeroed array is empty and ready; growing moves the items.
/// The macros take a pointer to the array and evaluate it more than once.
#pragma once

#include <reed/memory.h>

#define REED_ARRAY(Type) \
    struct { \
        Type *items; \
        uint32_t count, capacity; \
    }

/// Makes room for `wanted` items in all.
#define REED_ARRAY_RESERVE(array, wanted) \
    ((wanted) > (array)->capacity \
         ? (void)((array)->items = (__typeof__((array)->items))reed_array_grow( \
                      (array)->items, &(array)->capacity, wanted, sizeof *(array)->items)) \
         : (void)0)

/// Appends a value, which must not mention the array's own `count` or `items`.
#define REED_ARRAY_PUSH(array, ...) \
    (REED_ARRAY_RESERVE(array, (size_t)(array)->count + 1), \
     (void)((array)->items[(array)->count++] = (__VA_ARGS__)))

/// Appends `added` items from `source`.
#define REED_ARRAY_APPEND(array, source, added) \
    (REED_ARRAY_RESERVE(array, (size_t)(array)->count + (added)), \
     reed_array_fill((array)->items, &(array)->count, source, added, sizeof *(array)->items))

/// Appends zeroed items until there are at least `wanted`.
#define REED_ARRAY_EXTEND(array, wanted) \
    ((wanted) > (array)->count ? REED_ARRAY_APPEND(array, NULL, (wanted) - (array)->count) \
                               : (void)0)

/// Removes an item by moving the last one into its place.
#define REED_ARRAY_REMOVE_SWAP(array, index) \
    ((void)((array)->items[index] = (array)->items[(array)->count - 1]), (void)(array)->count--)

/// Removes each item for which `condition` holds, with `item` pointing at it. The rest keep their
/// order.
#define REED_ARRAY_REMOVE_IF(item, array, condition) \
    do { \
        uint32_t item##_kept = 0; \
        REED_ARRAY_EACH(item, array) { \
            if (!(condition)) { \
                (array)->items[item##_kept++] = *(item); \
            } \
        } \
        (array)->count = item##_kept; \
    } while (0)

#define REED_ARRAY_FREE(array) \
    (reed_free((void *)(array)->items), (void)memset(array, 0, sizeof *(array)))

/// Declares `item` and points it at each item in turn.
#define REED_ARRAY_EACH(item, array) \
    for (__typeof__((array)->items + 0) item = (array)->items; \
         (item) && (item) < (array)->items + (array)->count; (item)++)

typedef REED_ARRAY(uint32_t) ReedIndexArray;

/// For the macros above.
REED_API __attribute__((returns_nonnull)) void *reed_array_grow(void *items, uint32_t *capacity,
                                                                size_t wanted, size_t item_size);
REED_API void reed_array_fill(void *items, uint32_t *count, const void *source, size_t added,
                              size_t item_size);
