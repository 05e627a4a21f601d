/// Finds out about the file on show: the facts of an asset, or the problems of one being edited.
#pragma once

#include <reed/inspector.h>
#include <reed/json_tree.h>

/// Zeroed but for `editor`, it is ready. Its game is made when it is first needed.
typedef struct Workbench {
    ReedEditor *editor;
    ReedProject *project; ///< A copy, in which a document stands for its file.
    ReedGame *game;
    ReedEntity entity;

    ReedName path;
    uint64_t stamp; ///< Of the file or the document that the results are for.
    bool is_done;
    ReedAsset asset;

    const ReedJsonValue *facts; ///< What `reed info` prints, or null.
    ReedProblems problems;      ///< Each names its place within the file as its `file`.
    ReedArena arena;
} Workbench;

/// Each works on its results without waiting, and returns whether they are up to date. Until then
/// they are the last for the same file, or none.
bool workbench_learn_facts(Workbench *workbench, ReedName path);
bool workbench_find_problems(Workbench *workbench, const ReedDocument *document,
                             const ReedInspector *custom);

ReedEntity workbench_entity(Workbench *workbench, ReedWorld **world);
void workbench_free(Workbench *workbench);
