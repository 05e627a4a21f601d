/// A renderer's passes, and the order that follows from what they read and write.
#pragma once

#include <reed/render_pass.h>

typedef struct AddedPass {
    const ReedRenderPass *pass;
    void *state;
    void *owner; ///< An address of its own, for the GPU objects that `create` made.
} AddedPass;

/// Zeroed, it is ready.
typedef struct Graph {
    REED_ARRAY(AddedPass) passes; ///< As they were added.
    ReedIndexArray order;         ///< Of those that can run.
    bool is_sorted;
} Graph;

/// Returns the state that the pass created.
void *graph_add(Graph *graph, ReedGpu *gpu, const ReedRenderPass *pass,
                const ReedRenderLayouts *layouts);

/// Also removes the passes that share its state.
void graph_remove(Graph *graph, ReedGpu *gpu, uint32_t index);
void graph_free(Graph *graph, ReedGpu *gpu);

/// Changes for a pass that was not added are dropped.
void graph_apply(const Graph *graph, const ReedRenderChanges *changes);

/// Whether every pass is ready to draw with these settings.
bool graph_prepare(const Graph *graph, const ReedRenderSettings *settings);

/// Runs the passes of one scope that are on. If `goal` is not null, stops once that name is ready.
void graph_draw(Graph *graph, ReedPassScope scope, const ReedRenderFrame *frame, const char *goal);
void graph_count(const Graph *graph, ReedRenderStatistics *statistics);

/// Fills `order`. A pass that cannot have a place is left out, and the log says why.
void graph_sort(Graph *graph);

/// Whether the pass writes or changes that name.
bool pass_provides(const ReedRenderPass *pass, const char *name);
