// Models whose files really hold all that they claim.
#include "cases.h"

#include <reed/text.h>

#include <zlib.h>

#define TRIANGLES "more than 33554432 triangles"

static void refuse(const char *name, const char *path, const char *message) {
    assert_says(MEASURE(name, 1, "info", path).log.data, path, message);
    assert_true(reed_file_remove(path, NULL));
}

/// Each of `targets` moves every vertex, and each vertex in its own way.
static void write_morphing_gltf(uint32_t side, uint32_t targets) {
    write_grid("a.gltf", side, 1);
    char *text = (char *)test_read("a.gltf").text;
    *strstr(text, "}]}], \"nodes\"") = '\0';
    write_excess(&(Excess){"a.gltf", test_format("%s, 'targets': [", text), "{'POSITION': 0},",
                           targets, "]}]}], 'nodes': [{'mesh': 0}]}"});
}

void gltf_models(void **state) {
    (void)state;
    write_excess(&(Excess){"a.gltf", GLTF "'nodes': [",
                           "{'name': 'n$', 'translation': [$, 0, 0], 'rotation': [0, 0, 0, 1], "
                           "'scale': [1, 1, 1]},",
                           1048577, "]}"});
    refuse("glTF: nodes", "a.gltf", "more than 1048576 nodes");

    write_excess(&(Excess){"a.gltf",
                           GLTF
                           "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 3}],"
                           "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [",
                           "{'attributes': {'POSITION': 0}},", 1048577, "]}]}"});
    refuse("glTF: meshes shown, all different", "a.gltf", "more than 1048576 parts");

    write_morphing_gltf(256, 64);
    refuse("glTF: vertices moved, by 64 targets", "a.gltf", "more than 4194304 vertices");
    write_morphing_gltf(1024, 4);
    refuse("glTF: vertices moved, by 4 targets", "a.gltf", "more than 4194304 vertices");
}

static void write_fbx_triangles(uint32_t count) {
    enum {
        BATCH = 4096
    };
    static int32_t corners[BATCH][3];
    for (int i = 0; i < BATCH; i++) {
        corners[i][1] = 1;
        corners[i][2] = ~2;
    }

    ReedString room = {REED_ARENA_NEW(test_arena(), char, REED_MIB(8)), REED_MIB(8)};
    z_stream stream = {.next_out = (Bytef *)room.text, .avail_out = (uInt)room.length};
    deflateInit(&stream, Z_BEST_SPEED);
    for (uint32_t done = 0; done < count; done += BATCH) {
        stream.next_in = (Bytef *)corners;
        stream.avail_in = REED_MIN(BATCH, count - done) * sizeof corners[0];
        deflate(&stream, Z_NO_FLUSH);
    }
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    write_fbx_array("a.fbx", "Geometry", "PolygonVertexIndex", 3 * count,
                    (ReedString){room.text, stream.total_out});
    deflateEnd(&stream);
}

static void add_to_fbx(const char *head, const char *item, uint32_t count, const char *tail) {
    append_excess(&(Excess){"a.fbx", head, item, count, tail});
}

/// Node 1 shows geometry 2, which has `points` and one triangle. Deformer 3 is of that `kind`.
static void begin_deformed_fbx(const char *kind, uint32_t points) {
    add_to_fbx(test_format(FBX_TEXT
                           "Model: 1, 'Model::', 'Mesh' {\n}\n"
                           "Deformer: 3, 'Deformer::', '%s' {\n}\n"
                           "Geometry: 2, 'Geometry::', 'Mesh' {\nVertices: *%u {\na: 0,1,0",
                           kind, 3 * points),
               ",$,0,0", points - 1, "\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n");
}

#define FBX_LINKS "}\nConnections: {\nC: 'OO', 1, 0\nC: 'OO', 2, 1\nC: 'OO', 3, 2\n"

/// Every channel shows one shape, which moves all the points.
static void write_morphing_fbx(uint32_t points, uint32_t channels) {
    begin_deformed_fbx("BlendShape", points);
    add_to_fbx(test_format("Geometry: 4, 'Geometry::', 'Shape' {\nIndexes: *%u {\na: 0", points),
               ",^", points - 1, "\n}\n");
    add_to_fbx(test_format("Vertices: *%u {\na: 0,0,1", 3 * points), ",^,0,0", points - 1,
               "\n}\n}\n");
    add_to_fbx("", "Deformer: 1$, 'SubDeformer::', 'BlendShapeChannel' {\n}\n", channels,
               FBX_LINKS);
    add_to_fbx("", "C: 'OO', 1$, 3\nC: 'OO', 4, 1$\n", channels, "}\n");
}

void fbx_models(void **state) {
    (void)state;
    write_fbx_triangles((1 << 25) + 1);
    refuse("FBX: triangles", "a.fbx", TRIANGLES);

    // At the limit it gets as far as assimp, which finds that it is no whole model.
    write_fbx_triangles(1 << 25);
    assert_contains(REFUSED("info", "a.fbx"), "the model cannot be read");

    write_excess(&(Excess){
        "a.fbx",
        FBX_TEXT "Geometry: 1, 'Geometry::', 'Mesh' {\nPolygonVertexIndex: *100663299 {\na: 0,1,-3",
        ",0,1,-3", 1 << 25, "\n}\n}\n}\n"});
    refuse("FBX as text: triangles", "a.fbx", TRIANGLES);

    add_to_fbx(FBX_TEXT, "Model: ^, 'Model::', 'Null' {\n}\n", 1048577, "}\nConnections: {\n");
    add_to_fbx("", "C: 'OO', ^, 0\n", 1048577, "}\n");
    refuse("FBX: nodes", "a.fbx", "number over 1048576");

    begin_deformed_fbx("Skin", 3);
    add_to_fbx(
        "",
        "Model: 1$, 'Model::', 'LimbNode' {\n}\nDeformer: 9000000$, 'SubDeformer::', 'Cluster' {\n"
        "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n}\n",
        65537, FBX_LINKS);
    add_to_fbx("", "C: 'OO', 1$, 0\nC: 'OO', 9000000$, 3\nC: 'OO', 1$, 9000000$\n", 65537, "}\n");
    refuse("FBX: joints", "a.fbx", "more than 65536 joints in a skin");

    write_morphing_fbx(3, 65537);
    refuse("FBX: morph targets", "a.fbx", "more than 65536 morph targets");
    write_morphing_fbx(65537, 64);
    refuse("FBX: vertices moved", "a.fbx", "more than 4194304 vertices");
}

void obj_models(void **state) {
    (void)state;
    write_excess(&(Excess){"a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\n", "f 1 2 3 4\n",
                           1 << 24, ""});
    refuse("OBJ: triangles", "a.obj", TRIANGLES);
}
