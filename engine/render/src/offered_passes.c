// The passes that modules provide, which come and go with them.
#include "renderer.h"

#include <reed/swap.h>

static bool has_pass(const ReedRenderer *renderer, const ReedRenderPass *pass) {
    REED_ARRAY_EACH(added, &renderer->graph.passes) {
        if (added->pass == pass) {
            return true;
        }
    }
    return false;
}

void offered_passes_update(ReedRenderer *renderer) {
    if (!renderer->host || renderer->host_revision == reed_host_revision(renderer->host)) {
        return;
    }

    renderer->host_revision = reed_host_revision(renderer->host);
    REED_SERVICE_EACH(ReedRenderPass, pass, renderer->host, REED_RENDER_PASS_SERVICE) {
        if (!has_pass(renderer, pass)) {
            reed_renderer_add_pass(renderer, pass);
        }
    }
}

static bool is_going(const ReedSwap *swap, const ReedRenderPass *pass) {
    return REED_SWAP_DROPS(swap, pass, pass->create, pass->draw);
}

/// The new passes are made by the next reed_renderer_apply.
static void leave(void *self, ReedSwap *swap) {
    ReedRenderer *renderer = self;
    for (uint32_t i = 0; i < renderer->graph.passes.count;) {
        if (is_going(swap, renderer->graph.passes.items[i].pass)) {
            graph_remove(&renderer->graph, renderer->gpu, i);
        } else {
            i++;
        }
    }
}

void reed_renderer_add_passes(ReedRenderer *renderer, ReedHost *host) {
    renderer->host = host;
    renderer->host_revision = UINT64_MAX;
    reed_host_follow(host, &(ReedFollower){renderer, REED_FOLLOWER_GAME, leave});
    offered_passes_update(renderer);
}

void offered_passes_stop(ReedRenderer *renderer) {
    if (renderer->host) {
        reed_host_unfollow(renderer->host, renderer);
    }
}
