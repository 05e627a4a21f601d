#include "graph.h"

void *graph_add(Graph *graph, ReedGpu *gpu, const ReedRenderPass *pass,
                const ReedRenderLayouts *layouts) {
    REED_ASSERT(pass->name && pass->draw);
    AddedPass added = {pass, layouts->renderer, reed_allocate(1)};
    if (pass->create) {
        const void *outer_owner = reed_gpu_set_owner(gpu, added.owner);
        added.state = pass->create(gpu, layouts);
        reed_gpu_set_owner(gpu, outer_owner);
    }

    for (; added.pass; added.pass = added.pass->sequel) {
        REED_ARRAY_PUSH(&graph->passes, added);
    }
    graph->is_sorted = false;
    return added.state;
}

void graph_remove(Graph *graph, ReedGpu *gpu, uint32_t index) {
    while (index > 0 && graph->passes.items[index - 1].owner == graph->passes.items[index].owner) {
        index--;
    }

    AddedPass going = graph->passes.items[index];
    if (going.pass->destroy) {
        going.pass->destroy(going.state);
    }
    reed_gpu_destroy_owned(gpu, going.owner);

    REED_ARRAY_REMOVE_IF(added, &graph->passes, added->owner == going.owner);
    reed_free(going.owner);
    graph->is_sorted = false;
}

void graph_free(Graph *graph, ReedGpu *gpu) {
    while (graph->passes.count > 0) {
        graph_remove(graph, gpu, graph->passes.count - 1);
    }
    REED_ARRAY_FREE(&graph->passes);
    REED_ARRAY_FREE(&graph->order);
}

void graph_apply(const Graph *graph, const ReedRenderChanges *changes) {
    REED_ARRAY_EACH(message, &changes->passes) {
        REED_ARRAY_EACH(added, &graph->passes) {
            if (added->pass == message->pass) {
                added->pass->apply(added->state, message->data);
            }
        }
    }
}

bool graph_prepare(const Graph *graph, const ReedRenderSettings *settings) {
    bool is_ready = true;
    REED_ARRAY_EACH(added, &graph->passes) {
        is_ready &= !added->pass->prepare || added->pass->prepare(added->state, settings);
    }
    return is_ready;
}

void graph_draw(Graph *graph, ReedPassScope scope, const ReedRenderFrame *frame, const char *goal) {
    if (!graph->is_sorted) {
        graph_sort(graph);
    }

    const uint32_t *order = graph->order.items;
    uint32_t end = graph->order.count;
    while (goal && end > 0 && !pass_provides(graph->passes.items[order[end - 1]].pass, goal)) {
        end--;
    }

    for (uint32_t i = 0; i < end; i++) {
        const AddedPass *added = &graph->passes.items[order[i]];
        const ReedRenderPass *pass = added->pass;
        if (pass->scope == scope && (!pass->is_on || pass->is_on(added->state, frame))) {
            pass->draw(added->state, frame);
        }
    }
}

void graph_count(const Graph *graph, ReedRenderStatistics *statistics) {
    REED_ARRAY_EACH(added, &graph->passes) {
        if (added->pass->count) {
            added->pass->count(added->state, statistics);
        }
    }
}
