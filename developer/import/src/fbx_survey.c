// Adds up what an FBX file holds, before assimp unpacks it all.
#include "fbx.h"

/// What a key costs beyond the one count of each number in its two arrays.
#define KEY_WORK (2 + sizeof(FbxKey) / sizeof(float))

/// The last corner of a polygon has its index inverted. Finding those means inflating the array, so
/// the first pass takes each mesh for one polygon, which makes the most triangles.
static uint64_t count_corners(FbxFile *file, const FbxRecord *geometry, bool is_exact) {
    uint64_t count = fbx_count_numbers(file, geometry, "PolygonVertexIndex");
    uint64_t polygons = is_exact ? fbx_count_negatives(file, geometry, "PolygonVertexIndex") : 1;
    return count > 2 * polygons ? 3 * (count - 2 * polygons) : count;
}

static Totals add_up(FbxFile *file, bool is_exact) {
    Totals totals = {0};
    for (const FbxRecord *section = file->root.first_child; section; section = section->next) {
        for (const FbxRecord *record = section->first_child; record; record = record->next) {
            if (fbx_is(record->name, "Geometry")) {
                totals.corners += count_corners(file, record, is_exact);
            } else if (fbx_is(record->name, "AnimationCurve")) {
                totals.keys += fbx_count_numbers(file, record, "KeyTime");
            }
        }
    }
    totals.work = file->packed_count + totals.keys * KEY_WORK;
    return totals;
}

bool fbx_survey(FbxFile *file) {
    Totals totals = add_up(file, false);
    if (totals.corners > CORNER_LIMIT && file->packed_count <= WORK_LIMIT) {
        totals = add_up(file, true);
    }
    return !file->failed && draft_check_totals(file->draft, totals);
}
