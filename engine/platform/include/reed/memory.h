/// The heap and virtual memory. Any thread. Running out ends the program with a message and exit
/// status 1, so callers check sizes that come from files and never check results.
#pragma once

#include <reed/base.h>

/// Zeroed. Release with reed_free.
REED_API __attribute__((malloc, returns_nonnull)) void *reed_allocate(size_t size);

/// Keeps the contents; what is added is not zeroed. `memory` may be null.
REED_API __attribute__((returns_nonnull)) void *reed_reallocate(void *memory, size_t size);

/// `memory` may be null.
REED_API void reed_free(void *memory);

/// A NUL-terminated copy. Release with reed_free.
REED_API char *reed_duplicate(ReedString string);

#define REED_NEW(Type) ((Type *)reed_allocate(sizeof(Type)))
#define REED_NEW_ARRAY(Type, count) ((Type *)reed_allocate(sizeof(Type) * (size_t)(count)))

/// Addresses and sizes of virtual memory are multiples of this, itself a multiple of any page size.
#define REED_VIRTUAL_GRANULE REED_KIB(64)

/// Claims address space that costs no memory until it is committed.
REED_API void *reed_virtual_reserve(size_t size);

/// Makes part of a reservation usable. It reads as zero, and a page costs memory once written.
REED_API void reed_virtual_commit(void *address, size_t size);

/// Asks for large pages, which pay where a range is dense: fewer faults and fewer TLB misses.
REED_API void reed_virtual_prefer_large_pages(void *address, size_t size);

/// Takes the address and the size of a whole reservation.
REED_API void reed_virtual_release(void *address, size_t size);

/// The bytes of physical memory that this process uses now; zero if the system does not say.
REED_API size_t reed_memory_resident(void);
