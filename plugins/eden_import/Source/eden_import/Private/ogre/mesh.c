// Chunks are read in a row, and each belongs to the last one of the kind above it.
#include "mesh.h"

enum {
    MESH = 0x3000,
    SUBMESH = 0x4000,
    SUBMESH_PRIMITIVE = 0x4010,
    SUBMESH_WEIGHT = 0x4100,
    GEOMETRY = 0x5000,
    DECLARATION = 0x5100,
    ELEMENT = 0x5110,
    BUFFER = 0x5200,
    BUFFER_DATA = 0x5210,
    SKELETON_LINK = 0x6000,
    SHARED_WEIGHT = 0x7000,
    POSES = 0xc000,
    POSE = 0xc100,
    POSE_VERTEX = 0xc111,
    ANIMATIONS = 0xd000,
    ANIMATION = 0xd100,
    TRACK = 0xd110,
    MORPH_KEY = 0xd111,
    POSE_KEY = 0xd112,
    POSE_SHARE = 0xd113,
};

#define ELEMENT_LIMIT 256

typedef struct Parser {
    Reader reader;
    Mesh *mesh;
    Vertices *shared, *geometry;
    bool may_morph_normals, pose_has_normals;
} Parser;

static void read_submesh(Parser *parser) {
    Reader *reader = &parser->reader;
    Submesh *submesh = LIST_ADD(reader->arena, &parser->mesh->submeshes);
    submesh->material = read_line(reader);
    submesh->primitive = PRIMITIVE_TRIANGLES;
    submesh->vertices =
        read_bool(reader) ? parser->shared : REED_ARENA_NEW(reader->arena, Vertices, 1);
    parser->geometry = submesh->vertices;

    uint32_t count = read_long(reader), size = read_bool(reader) ? 4 : 2;
    Reader indices = *reader;
    if (count > 0 && read_bytes(reader, (size_t)count * size)) {
        submesh->index_count = count;
        submesh->indices = REED_ARENA_NEW(reader->arena, uint32_t, count);
        for (uint32_t i = 0; i < count; i++) {
            submesh->indices[i] = (uint32_t)read_unsigned(&indices, size);
        }
    }
}

static bool read_element(Reader *reader, Vertices *vertices) {
    VertexElement *element = LIST_ADD(reader->arena, &vertices->elements);
    element->buffer = read_short(reader);
    element->type = read_short(reader);
    element->meaning = read_short(reader);
    element->offset = read_short(reader);
    element->set = read_short(reader);
    return vertices->elements.count <= ELEMENT_LIMIT;
}

static bool read_buffer(Reader *reader, Vertices *vertices) {
    uint32_t buffer = read_short(reader), stride = read_short(reader);
    Chunk data;
    return read_chunk(reader, &data) && data.id == BUFFER_DATA &&
           vertices_read_buffer(reader, vertices, buffer, stride);
}

/// Zero is the shared vertices, and submeshes follow. Null when there are no such.
static const Vertices *read_target(Parser *parser) {
    uint32_t target = read_short(&parser->reader);
    const Mesh *mesh = parser->mesh;
    const Vertices *vertices = target == 0 ? parser->shared
                               : target <= mesh->submeshes.count
                                   ? mesh->submeshes.items[target - 1].vertices
                                   : NULL;
    return vertices && vertices->positions ? vertices : NULL;
}

static bool read_pose(Parser *parser) {
    Pose *pose = LIST_ADD(parser->reader.arena, &parser->mesh->poses);
    pose->name = read_line(&parser->reader);
    pose->target = read_target(parser);
    parser->pose_has_normals = parser->may_morph_normals && read_bool(&parser->reader);
    return pose->target != NULL;
}

static bool read_pose_vertex(Parser *parser, Pose *pose) {
    PoseVertex *vertex = LIST_ADD(parser->reader.arena, &pose->moved);
    vertex->index = read_long(&parser->reader);
    vertex->offset = read_vec3(&parser->reader);
    read_bytes(&parser->reader, parser->pose_has_normals ? sizeof(ReedVec3) : 0);
    return vertex->index < pose->target->count;
}

static void read_morph_key(Parser *parser, PoseTrack *track) {
    Reader *reader = &parser->reader;
    PoseKey *key = LIST_ADD(reader->arena, &track->keys);
    key->time = read_float(reader);
    *LIST_ADD(reader->arena, &key->shares) = (PoseShare){parser->mesh->poses.count, 1};

    bool has_normals = parser->may_morph_normals && read_bool(reader);
    Pose *pose = LIST_ADD(reader->arena, &parser->mesh->poses);
    *pose = (Pose){"", track->target};
    for (uint32_t i = 0; i < track->target->count && !reader->is_cut_short; i++) {
        ReedVec3 offset = reed_vec3_subtract(read_vec3(reader), track->target->positions[i]);
        *LIST_ADD(reader->arena, &pose->moved) = (PoseVertex){i, offset};
        read_bytes(reader, has_normals ? sizeof(ReedVec3) : 0);
    }
}

static bool read_animation_part(Parser *parser, Chunk chunk) {
    Reader *reader = &parser->reader;
    Pose *pose = LIST_LAST(&parser->mesh->poses);
    PoseClip *clip = LIST_LAST(&parser->mesh->clips);
    PoseTrack *track = clip ? LIST_LAST(&clip->tracks) : NULL;
    PoseKey *key = track ? LIST_LAST(&track->keys) : NULL;

    if (chunk.id == POSE) {
        return read_pose(parser);
    } else if (chunk.id == POSE_VERTEX && pose) {
        return read_pose_vertex(parser, pose);
    } else if (chunk.id == ANIMATION) {
        clip = LIST_ADD(reader->arena, &parser->mesh->clips);
        clip->name = read_line(reader);
        clip->length = read_float(reader);
    } else if (chunk.id == TRACK && clip) {
        read_short(reader); // Whether its keys are morphs or poses, which they say themselves.
        track = LIST_ADD(reader->arena, &clip->tracks);
        track->target = read_target(parser);
        return track->target != NULL;
    } else if (chunk.id == MORPH_KEY && track) {
        read_morph_key(parser, track);
    } else if (chunk.id == POSE_KEY && track) {
        LIST_ADD(reader->arena, &track->keys)->time = read_float(reader);
    } else if (chunk.id == POSE_SHARE && key) {
        PoseShare *share = LIST_ADD(reader->arena, &key->shares);
        share->pose = read_short(reader);
        share->weight = read_float(reader);
        return share->pose < parser->mesh->poses.count;
    } else if (chunk.id != POSES && chunk.id != ANIMATIONS) {
        // Such as levels of detail, bounds and edge lists, which Reed works out for itself.
        read_bytes(reader, chunk.size);
    }
    return true;
}

static bool read_part(Parser *parser, Chunk chunk) {
    Reader *reader = &parser->reader;
    Submesh *submesh = LIST_LAST(&parser->mesh->submeshes);
    switch (chunk.id) {
    case MESH:
        read_bool(reader); // Whether it has a skeleton.
        return true;
    case SUBMESH:
        read_submesh(parser);
        return true;
    case SUBMESH_PRIMITIVE:
        return submesh && (submesh->primitive = read_short(reader)) != 0;
    case SUBMESH_WEIGHT:
        return submesh && vertices_read_weight(reader, submesh->vertices);
    case GEOMETRY:
        if (parser->geometry->elements.count > 0) {
            return false;
        }
        parser->geometry->count = read_long(reader);
        return true;
    case DECLARATION:
        return true;
    case ELEMENT:
        return read_element(reader, parser->geometry);
    case BUFFER:
        return read_buffer(reader, parser->geometry);
    case SKELETON_LINK:
        parser->mesh->skeleton = read_line(reader);
        return true;
    case SHARED_WEIGHT:
        return vertices_read_weight(reader, parser->shared);
    default:
        return read_animation_part(parser, chunk);
    }
}

static bool check_version(Parser *parser, const char *version, ReedError *error) {
    static const char prefix[] = "[MeshSerializer_v";
    if (!version || strncmp(version, prefix, strlen(prefix)) != 0) {
        return reed_error_set(error, NULL, "this is not a binary Ogre mesh");
    }

    const char *number = version + strlen(prefix);
    parser->may_morph_normals = same(number, "1.100]") || same(number, "1.8]");
    return parser->may_morph_normals || same(number, "1.41]") || same(number, "1.40]") ||
           same(number, "1.30]") ||
           reed_error_set(error, NULL,
                          "the mesh is of version %.*s; save it as 1.100 with OgreMeshUpgrader",
                          (int)strcspn(number, "]"), number);
}

bool mesh_read(ReedString bytes, ReedArena *arena, Mesh *mesh, ReedError *error) {
    *mesh = (Mesh){0};
    Vertices *shared = REED_ARENA_NEW(arena, Vertices, 1);
    Parser parser = {.mesh = mesh, .shared = shared, .geometry = shared};
    if (!check_version(&parser, reader_open(&parser.reader, bytes, arena), error)) {
        return false;
    }

    for (Chunk chunk; read_chunk(&parser.reader, &chunk);) {
        size_t offset = (size_t)((const char *)parser.reader.next - bytes.text) - CHUNK_HEADER_SIZE;
        if (!read_part(&parser, chunk) && !parser.reader.is_cut_short) {
            return reed_error_set(error, NULL, "the mesh is damaged at byte %zu", offset);
        }
    }
    return !parser.reader.is_cut_short || reed_error_set(error, NULL, "the mesh is cut short");
}
