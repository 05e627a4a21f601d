// Divides animators among threads. A job does those that need nothing but themselves, and leaves
// the rest, such as new ones, to the world's thread. The result does not depend on which did what.
#include "internal.h"

/// Fewer animators than this are done before other threads could wake.
#define LEAST_CROWD 128

typedef struct Stepping {
    Animation *animation;
    float seconds;
} Stepping;

void shares_deal(Animation *animation, bool only_running) {
    const ReedBitset *present = &animation->animators->present;
    uint32_t count = 0;
    animation->share_count = 0;

    REED_BITSET_EACH_WORD(word, present) {
        REED_ARRAY_EXTEND(&animation->shares, animation->share_count + 1);
        Share *share = &animation->shares.items[animation->share_count++];
        share->word = word;
        share->left =
            only_running ? reed_column_running(animation->animators, word) : present->words[word];
        share->events.count = 0;
        recipes_clear(&share->recipes);
        count += (uint32_t)__builtin_popcountll(share->left);
    }
    animation->has_crowd = count >= LEAST_CROWD;
}

void shares_run(Animation *animation, ReedRangeFunction *function, void *user) {
    reed_jobs_parallel_for(animation->has_crowd ? reed_world_jobs(animation->world) : NULL,
                           animation->share_count, 1, function, user);
}

void shares_free(Animation *animation) {
    REED_ARRAY_EACH(share, &animation->shares) {
        REED_ARRAY_FREE(&share->events);
        recipes_free(&share->recipes);
    }
    REED_ARRAY_FREE(&animation->shares);
}

static void step_range(void *user, uint32_t begin, uint32_t end) {
    const Stepping *stepping = user;
    Animation *animation = stepping->animation;
    for (Share *share = animation->shares.items + begin; begin < end; begin++, share++) {
        uint64_t left = share->left;
        for (uint64_t bits = left; bits != 0; bits &= bits - 1) {
            uint32_t index = reed_first_index(share->word, bits);
            Player player;
            if (player_peek(animation, reed_entity_at(animation->world, index), &player) &&
                player.animator->root_motion == REED_ROOT_MOTION_OFF) {
                player_step(&player, stepping->seconds, &share->events);
                left &= ~reed_bit(index);
            }
        }
        share->left = left;
    }
}

/// Lists the share's events from `next` on whose entities come before `index`, and returns where
/// that ends.
static uint32_t list_events(Animation *animation, const Share *share, uint32_t next,
                            uint32_t index) {
    for (; next < share->events.count && share->events.items[next].entity.index < index; next++) {
        REED_ARRAY_PUSH(&animation->events, share->events.items[next]);
    }
    return next;
}

static void finish_step(Animation *animation, const Share *share, float seconds) {
    uint32_t next = 0;
    for (uint64_t bits = share->left; bits != 0; bits &= bits - 1) {
        uint32_t index = reed_first_index(share->word, bits);
        next = list_events(animation, share, next, index);

        Player player;
        if (player_open(animation, reed_entity_at(animation->world, index), &player)) {
            player_step(&player, seconds, &animation->events);
        }
    }
    list_events(animation, share, next, REED_NO_INDEX);
}

void shares_step(Animation *animation, float seconds) {
    animation->events.count = 0;
    shares_deal(animation, true);

    // Jobs cannot tell watches of what they write.
    reed_column_write_set(animation->animators, &animation->animators->present);
    shares_run(animation, step_range, &(Stepping){animation, seconds});
    for (uint32_t i = 0; i < animation->share_count; i++) {
        finish_step(animation, &animation->shares.items[i], seconds);
    }
}
