/// An FBX file, binary or text, as a tree of records and as the graph of objects that they hold.
/// Values are read only when they are asked for.
#pragma once

#include "draft.h"

/// A name, some values, and more records.
typedef struct FbxRecord {
    ReedString name, values;
    struct FbxRecord *first_child, *next;
} FbxRecord;

/// Joins an object to another, or to a property of it.
typedef struct FbxLink {
    uint64_t child, parent;
    ReedString property;
    struct FbxLink *next_to_parent, *next_from_child;
} FbxLink;

typedef struct FbxFile {
    Draft *draft;
    ReedString bytes;
    bool is_binary;
    FbxRecord root;
    uint64_t packed_count;         ///< Of the numbers in all binary arrays.
    ReedMap objects;               ///< From an id to its record.
    ReedMap to_parent, from_child; ///< From an id to its first link, in the file's order.
    bool failed;                   ///< From then on, the functions here give empty results.
} FbxFile;

/// Also refuses a file that assimp would not survive. A NUL follows `source`. Whatever it returns,
/// call fbx_close.
bool fbx_open(FbxFile *file, Draft *draft, ReedString source);
void fbx_close(FbxFile *file);

/// Marks the file as failed, unless `succeeded`. Returns whether all is still well.
static inline bool fbx_require(FbxFile *file, bool succeeded) {
    file->failed |= !succeeded;
    return !file->failed;
}

static inline bool fbx_spend(FbxFile *file, uint64_t work) {
    return !file->failed && fbx_require(file, draft_spend(file->draft, work));
}

/// These take a null record as one that is empty.
const FbxRecord *fbx_child(FbxFile *file, const FbxRecord *record, const char *name);

typedef struct FbxValue {
    bool is_present;
    double number;
    uint64_t id;
    ReedString text;
} FbxValue;

FbxValue fbx_value(const FbxFile *file, const FbxRecord *record, uint32_t index);

/// A record that is one array. Release with reed_free.
typedef struct FbxNumbers {
    double *items;
    uint32_t count;
} FbxNumbers;

FbxNumbers fbx_numbers(FbxFile *file, const FbxRecord *parent, const char *name);

/// How many numbers fbx_numbers would give, and how many of them, if they are 32-bit integers, are
/// below zero. Neither holds the array in memory.
uint64_t fbx_count_numbers(FbxFile *file, const FbxRecord *parent, const char *name);
uint64_t fbx_count_negatives(FbxFile *file, const FbxRecord *parent, const char *name);

/// Reads up to `count` numbers of one of an object's properties, if it has that.
void fbx_property(FbxFile *file, const FbxRecord *object, const char *name, double *numbers,
                  uint32_t count);

/// Without its class. It lasts as long as the draft.
const char *fbx_name(const FbxFile *file, const FbxRecord *object);

/// The object with this id if it is a `kind`, such as "Deformer", of the `subclass`, such as
/// "Skin", or of any for null.
const FbxRecord *fbx_object(const FbxFile *file, uint64_t id, const char *kind,
                            const char *subclass);

/// Goes through the objects of one kind that are linked to a parent, or that a child is linked to.
typedef struct FbxCursor {
    FbxFile *file;
    const FbxLink *link;
    const char *kind, *subclass;
    bool climbs;

    /// What fbx_next found.
    uint64_t id;
    const FbxRecord *object;
    ReedString property;
} FbxCursor;

FbxCursor fbx_children(FbxFile *file, uint64_t parent, const char *kind, const char *subclass);
FbxCursor fbx_parents(FbxFile *file, uint64_t child, const char *kind, const char *subclass);
bool fbx_next(FbxCursor *cursor);

/// Builds `objects` and the links, and checks the tree of nodes. For fbx_open.
bool fbx_index_objects(FbxFile *file);

static inline bool fbx_is(ReedString text, const char *expected) {
    return reed_string_equal(text, reed_string(expected));
}
