// An FBX file's objects, their properties, and the links between them.
#include "fbx_records.h"

enum {
    FIRST_PROPERTY_NUMBER = 4, ///< After its name, two types and its flags.
    NAME_LIMIT = 1024,
};

typedef REED_ARRAY(FbxLink *) Links;

/// Where two objects claim one id, a node wins, so that no cycle of nodes goes unseen.
static void add_object(FbxFile *file, const FbxRecord *record) {
    uint64_t id = fbx_value(file, record, 0).id;
    if (!fbx_object(file, id, "Model", NULL)) {
        reed_map_set_pointer(&file->objects, id, record);
    }
}

static void add_link(FbxFile *file, const FbxRecord *record, Links *links) {
    ReedString kind = fbx_value(file, record, 0).text;
    if (fbx_is(record->name, "C") && !fbx_is(kind, "PP")) {
        FbxLink *link = REED_ARENA_NEW(file->draft->arena, FbxLink, 1);
        *link = (FbxLink){fbx_value(file, record, 1).id, fbx_value(file, record, 2).id,
                          fbx_is(kind, "OP") ? fbx_value(file, record, 3).text : (ReedString){0}};
        REED_ARRAY_PUSH(links, link);
    }
}

/// assimp follows the nodes by recursion, and makes one again for each parent that it has.
static bool check_tree(FbxFile *file, uint64_t parent, int depth, uint32_t *count) {
    if (depth > NODE_DEPTH_LIMIT || ++*count > NODE_LIMIT) {
        return draft_fail(file->draft,
                          "its nodes form a cycle, are nested more than %d deep or number over %d",
                          NODE_DEPTH_LIMIT, NODE_LIMIT);
    }

    for (FbxCursor child = fbx_children(file, parent, "Model", NULL); fbx_next(&child);) {
        if (child.property.length == 0 && !check_tree(file, child.id, depth + 1, count)) {
            return false;
        }
    }
    return !file->failed;
}

bool fbx_index_objects(FbxFile *file) {
    Links links = {0};
    for (const FbxRecord *section = file->root.first_child; section; section = section->next) {
        for (const FbxRecord *record = section->first_child; record; record = record->next) {
            if (fbx_is(section->name, "Objects")) {
                add_object(file, record);
            } else if (fbx_is(section->name, "Connections")) {
                add_link(file, record, &links);
            }
        }
    }

    // Each link goes in front of the others, so they are taken from the last.
    for (uint32_t i = links.count; i-- > 0;) {
        FbxLink *link = links.items[i];
        link->next_to_parent = reed_map_get_pointer(&file->to_parent, link->parent);
        link->next_from_child = reed_map_get_pointer(&file->from_child, link->child);
        reed_map_set_pointer(&file->to_parent, link->parent, link);
        reed_map_set_pointer(&file->from_child, link->child, link);
    }
    REED_ARRAY_FREE(&links);

    uint32_t count = 0;
    return check_tree(file, 0, 0, &count);
}

void fbx_close(FbxFile *file) {
    reed_map_free(&file->objects);
    reed_map_free(&file->to_parent);
    reed_map_free(&file->from_child);
}

void fbx_property(FbxFile *file, const FbxRecord *object, const char *name, double *numbers,
                  uint32_t count) {
    const FbxRecord *table = fbx_child(file, object, "Properties70");
    const FbxRecord *record = table ? table->first_child : NULL;
    while (record && fbx_spend(file, 1) && !fbx_is(fbx_value(file, record, 0).text, name)) {
        record = record->next;
    }

    for (uint32_t i = 0; i < count && !file->failed; i++) {
        FbxValue value = fbx_value(file, record, FIRST_PROPERTY_NUMBER + i);
        numbers[i] = value.is_present ? value.number : numbers[i];
    }
}

/// A name is "Class::name" in text. In binary, the class follows the name and a NUL.
const char *fbx_name(const FbxFile *file, const FbxRecord *object) {
    ReedString whole = fbx_value(file, object, 1).text;
    whole.length = REED_MIN(whole.length, NAME_LIMIT);
    const char *name = reed_arena_string(file->draft->arena, whole);
    const char *mark = file->is_binary ? NULL : strstr(name, "::");
    return mark ? mark + strlen("::") : name;
}

const FbxRecord *fbx_object(const FbxFile *file, uint64_t id, const char *kind,
                            const char *subclass) {
    const FbxRecord *record = reed_map_get_pointer(&file->objects, id);
    bool matches = record && fbx_is(record->name, kind) &&
                   (!subclass || fbx_is(fbx_value(file, record, 2).text, subclass));
    return matches ? record : NULL;
}

FbxCursor fbx_children(FbxFile *file, uint64_t parent, const char *kind, const char *subclass) {
    return (FbxCursor){file, reed_map_get_pointer(&file->to_parent, parent), kind, subclass};
}

FbxCursor fbx_parents(FbxFile *file, uint64_t child, const char *kind, const char *subclass) {
    return (FbxCursor){file, reed_map_get_pointer(&file->from_child, child), kind, subclass, true};
}

bool fbx_next(FbxCursor *cursor) {
    cursor->object = NULL;
    while (!cursor->object && cursor->link && fbx_spend(cursor->file, STEP_COST)) {
        const FbxLink *link = cursor->link;
        cursor->link = cursor->climbs ? link->next_from_child : link->next_to_parent;
        cursor->id = cursor->climbs ? link->parent : link->child;
        cursor->object = fbx_object(cursor->file, cursor->id, cursor->kind, cursor->subclass);
        cursor->property = link->property;
    }
    return cursor->object != NULL;
}
