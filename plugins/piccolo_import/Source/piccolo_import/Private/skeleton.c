// Skeletons, and the clips that move them.
#include "animation.h"

/// A joint's number has 16 bits, and a model may need one more joint than there are bones.
#define BONE_LIMIT 65000
#define LEAST_SECONDS 0.001f
#define USUAL_FRAME_RATE 30.0f

static Bone read_bone(Game *game, Data bone, uint32_t index, const char *file) {
    int64_t parent = data_integer(data_member(bone, "parent_index"), 0);
    const char *name = string_at(bone, "name");
    return (Bone){game_unique(game, FORMAT(game, "bone of %s", file), *name ? name : "bone"),
                  parent >= 0 && parent < index ? (uint32_t)parent : NO_BONE,
                  data_placement(data_member(bone, "binding_pose")),
                  data_matrix(data_member(bone, "tpose_matrix"))};
}

static const Skeleton *convert_skeleton(Game *game, Data data) {
    Data bones = data_member(data, "bones_map");
    uint32_t count = data_count(bones);
    if (count == 0 || count > BONE_LIMIT) {
        data_lose(data, "the skeleton is left out: it has %u bones, and needs from 1 to %d", count,
                  BONE_LIMIT);
        return NULL;
    }

    Skeleton *skeleton = REED_ARENA_NEW(game->job->arena, Skeleton, 1);
    *skeleton = (Skeleton){data.file->name, REED_ARENA_NEW(game->job->arena, Bone, count), count};
    for (uint32_t i = 0; i < count; i++) {
        Data bone = data_item(bones, i);
        if (data_integer(data_member(bone, "index"), i) != i) {
            data_lose(bone, "the skeleton is left out, since its bones are not listed by index");
            return NULL;
        }
        skeleton->bones[i] = read_bone(game, bone, i, skeleton->file);
    }
    return skeleton;
}

const Skeleton *skeleton_read(Game *game, const char *name, const char *user) {
    Data data = data_open(game, name, user);
    if (!data.value) {
        return NULL;
    }

    Memo *memo = game_memo(game, FORMAT(game, "skeleton %s", data.file->name));
    if (!memo->is_done) {
        *memo = (Memo){true, convert_skeleton(game, data)};
    }
    return memo->result;
}

/// A key says how a bone differs from its rest.
static void write_key(float *values, ReedGlbProperty property, const Placement *rest, Data key) {
    if (property == REED_GLB_ROTATION) {
        ReedQuat rotation = reed_quat_multiply(rest->rotation, data_rotation(key));
        memcpy(values, &rotation, sizeof rotation);
        return;
    }

    ReedVec3 vector = property == REED_GLB_POSITION
                          ? reed_vec3_add(rest->position, data_vector(key))
                          : reed_vec3_multiply(rest->scale, data_sizes(key, 1));
    memcpy(values, &vector, sizeof vector);
}

/// A channel with too few keys holds its last to the end.
static void add_track(Game *game, Clip *clip, uint32_t frame_count, ReedGlbTrack track,
                      const Placement *rest, Data keys) {
    uint32_t given = REED_MIN(data_count(keys), frame_count);
    if (given == 0) {
        return;
    }

    size_t width = track.property == REED_GLB_ROTATION ? 4 : 3;
    track.key_count = given + (given < frame_count || given == 1);
    float *times = REED_ARENA_NEW(game->job->arena, float, track.key_count);
    float *values = REED_ARENA_NEW(game->job->arena, float, track.key_count *width);
    for (uint32_t i = 0; i < track.key_count; i++) {
        bool is_last = i + 1 == track.key_count;
        times[i] = is_last ? clip->seconds
                           : clip->seconds * (float)i / (float)REED_MAX(frame_count - 1, 1);
        write_key(values + i * width, track.property, rest,
                  data_item(keys, REED_MIN(i, given - 1)));
    }

    track.times = times;
    track.values = values;
    clip->tracks[clip->track_count++] = track;
}

/// Exporters drop the spaces from bones' names, and keep them in channels'.
static bool are_same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (!*a || reed_lower_case(*a) != reed_lower_case(*b)) {
            return !*a && !*b;
        }
    }
}

static int64_t find_bone(const Skeleton *skeleton, const char *name) {
    for (uint32_t i = 0; i < skeleton->bone_count; i++) {
        if (are_same_name(skeleton->bones[i].name, name)) {
            return i;
        }
    }
    return -1;
}

static const Clip *convert_clip(Game *game, const Skeleton *skeleton, Data file, Data map,
                                float seconds) {
    static const char *const key_lists[] = {"position_keys", "rotation_keys", "scaling_keys"};
    Data data = data_member(file, "clip_data"), channels = data_member(data, "node_channels");
    uint32_t frame_count = (uint32_t)REED_MAX(data_integer(data_member(data, "total_frame"), 0), 0);
    int64_t count =
        REED_MIN(data_integer(data_member(data, "node_count"), UINT32_MAX), data_count(channels));

    ReedArena *arena = game->job->arena;
    bool *is_moved = REED_ARENA_NEW(arena, bool, skeleton->bone_count);
    Clip *clip = REED_ARENA_NEW(arena, Clip, 1);
    *clip = (Clip){
        file.file->name, seconds >= LEAST_SECONDS ? seconds : (float)frame_count / USUAL_FRAME_RATE,
        REED_ARENA_NEW(arena, ReedGlbTrack, skeleton->bone_count * REED_COUNT(key_lists))};

    for (uint32_t i = 0; i < count; i++) {
        Data channel = data_item(channels, i);
        const char *name = string_at(channel, "name");
        int64_t bone = map.value ? data_integer(data_item(map, i), -1) : find_bone(skeleton, name);
        if (bone < 0 || bone >= skeleton->bone_count || is_moved[bone]) {
            data_lose(channel,
                      "the channel \"%s\" is left out, since it has no bone of its own in %s", name,
                      skeleton->file);
            continue;
        }

        is_moved[bone] = true;
        for (uint32_t j = 0; j < REED_COUNT(key_lists); j++) {
            add_track(game, clip, frame_count, (ReedGlbTrack){(uint32_t)bone, (ReedGlbProperty)j},
                      &skeleton->bones[bone].rest, data_member(channel, key_lists[j]));
        }
    }

    if (clip->track_count == 0) {
        data_lose(file, "the clip is left out, since it moves no bone");
        return NULL;
    }
    return clip;
}

static Memo *use_of(Game *game, const char *path) {
    return game_memo(game, FORMAT(game, "used %s", path));
}

bool clip_is_used(Game *game, const char *path) {
    return use_of(game, path)->is_done;
}

const Clip *clip_read(Game *game, const Skeleton *skeleton, const char *name, const char *map_name,
                      float seconds, const char *user) {
    const char *path = game_find(game, name, user);
    if (!path) {
        return NULL;
    }

    Data map = data_member(data_open(game, map_name, user), "convert");
    Memo *memo = game_memo(game, FORMAT(game, "clip %s\n%s\n%s\n%s", path, skeleton->file,
                                        map.value ? map.file->name : "", as_number(game, seconds)));
    if (!memo->is_done) {
        ReedArena arena = {0};
        Data file = data_read(game, path, &arena);
        *memo = (Memo){true, file.value ? convert_clip(game, skeleton, file, map, seconds) : NULL};
        use_of(game, path)->is_done = true;
        reed_arena_free(&arena);
    }
    return memo->result;
}
