// What the renderer and the debug views leave out. The camera is at the origin, and looks along -Z.
#include "cases.h"

#define PICTURE \
    "--size=64x64", "--screenshot=a.png", "--view=0,0,0,0,0", "--set=render.quality=lowest"

/// Plays a script that makes `count` entities: `entity` is Lua, and may use `i`.
static const char *draw_many(const char *name, int count, const char *entity) {
    test_write("scripts/a.lua",
               test_format("reed.component('a').start = function()\n"
                           "  for i = 1, %d do reed.create{components = {%s}} end\n"
                           "end",
                           count, entity));
    return MEASURE(name, 0, PLAY, PICTURE, "--set=render.lamp_shadows=64",
                   "--set=particles.limit=2000000")
        .log.data;
}

void drawing_that_warns(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int count;
        const char *entity, *message;
    } kinds[] = {
        {"Directional lights", 5, "light = {type = 'directional'}", "only 4 and 16384 can shine"},
        {"Lamps", 16385, "light = {shadows = false}, transform = {position = {i, 0, -5}}",
         "only 4 and 16384 can shine"},
        {"Probes' boxes", 129,
         "light_probe_volume = {size = {1, 1, 1}, spacing = 9}, transform = {position = {3 * i, 0, "
         "0}}",
         "4096 probes in all"},
        {"Reflection probes", 33, "reflection_probe = {}, transform = {position = {30 * i, 0, 0}}",
         "4096 probes in all"},
        {"Probes", 1, "light_probe_volume = {size = {17, 241, 1}, spacing = 1}",
         "4096 probes in all"},
        {"Cameras", 66, "camera = {area_size = {0.25, 0.25}}", "only 64 cameras"},
        {"Render layers", 32, "mesh = {model = 'builtin:cube', render_layer = 'l' .. i}",
         "at most 32 render layers"},
        {"Screen effects", 33, "screen_effect = {shader = 'a.wgsl'}",
         "only the first 32 screen effects"},
        {"Particles", 21,
         "particle_emitter = {bursts = {{count = 100000}}, life = 9}, transform = {position = {0, "
         "0, 50}}",
         "the oldest go early"},
    };

    write_project("{'components': {'a': {}, 'mesh': {'model': 'builtin:cube'}, 'transform': "
                  "{'position': [0, 0, -5]}}}");
    test_write("a.wgsl", "fn effect(pixel: Pixel) -> vec3f { return vec3f(1); }");
    for (size_t i = 0; i < REED_COUNT(kinds); i++) {
        assert_says(draw_many(kinds[i].name, kinds[i].count, kinds[i].entity), "warning",
                    kinds[i].message);
    }

    const char *lamp =
        "light = {shadows = true, intensity = 0.05}, transform = {position = {0, i / 100, -3}}";
    draw_many("Lamps with shadows, at the limit", 64, lamp);
    ReedImage fewer = read_png("a.png");
    draw_many("Lamps with shadows", 96, lamp);
    ReedImage more = read_png("a.png");
    assert_true(light_at(&more, 32, 32, 2).x > light_at(&fewer, 32, 32, 2).x);
}

/// Whether anything is drawn in the middle of the picture, where the background is black.
static bool shows_marker(const char *name, const char *script) {
    test_write("scripts/a.lua",
               test_format("reed.component('a').update = function()\n"
                           "  local function put(x, y, z, components)\n"
                           "    components.transform = {position = {x, y, z}}\n"
                           "    if reed.tick() == 1 then reed.create{components = components} end\n"
                           "  end\n%s\nend",
                           script));
    MEASURE(name, 0, PLAY, PICTURE);
    ReedImage picture = read_png("a.png");
    return reed_vec3_length(light_at(&picture, 32, 32, 10)) > 0.002f;
}

/// `crowd` is Lua that puts `count` things behind the camera, and then the marker in front.
static void hide_marker(const char *name, int most, int too_many, const char *crowd) {
    assert_true(shows_marker(test_format("%s, within the limit", name),
                             test_format("local count = %d %s", most, crowd)));
    assert_false(shows_marker(name, test_format("local count = %d %s", too_many, crowd)));
}

#define DARKNESS "{'components': {'a': {}, 'environment': {'intensity': 0}}}"
#define COLLIDERS "reed.debug.show('colliders') "
#define GRID "{collider = {shape = 'mesh', model = 'a.gltf'}}"

void debug_drawing(void **state) {
    (void)state;
    write_project(DARKNESS);
    hide_marker("Debug lines", 87381, 87382,
                "for i = 1, count do reed.debug.box({0, 0, 9}, {1, 1, 1}) end "
                "reed.debug.line({-1, 0, -5}, {1, 0, -5})");
    hide_marker(
        "Entities in a debug view", 511, 512,
        COLLIDERS
        "for i = 1, count do put(0, 0, 3, {collider = {}}) end put(0, 0, -9, {collider = {}})");

    // Each grid has 12,416 edges.
    write_grid("a.gltf", 64, 1);
    hide_marker("Edges of all colliders", 4, 6,
                COLLIDERS "for i = 1, count do put(0, 0, 3, " GRID ") end put(0, 0, -99, " GRID
                          ")");

    // A wall runs away from the camera, and only its far end is in the middle of the picture.
    for (uint32_t side = 64; side <= 128; side *= 2) {
        write_grid("a.gltf", side, 1);
        const char *wall = test_format(
            COLLIDERS "if reed.tick() == 1 then local wall = reed.create{components = " GRID "}\n"
                      "wall:add('transform', {position = {12, -5, 0}, rotation = {0, 90, 0}, "
                      "scale = {100 / %u, 10 / %u, 1}}) end",
            side, side);
        const char *name =
            side == 64 ? "Edges of one collider, within the limit" : "Edges of one collider";
        assert_int_equal(shows_marker(name, wall), side == 64);
    }

    hide_marker("Contacts drawn", 4095, 4096,
                "reed.debug.show('contacts') put(0, -1, 0, {collider = {size = {900, 1, 900}}})\n"
                "local function ball(x, z) put(x, 0, z, {collider = {shape = 'sphere'}, rigid_body "
                "= {}}) end\n"
                "for i = 1, count do ball(i % 64 * 2, 3 + i // 64 * 2) end ball(0, -5)");
}

void instances_drawn(void **state) {
    (void)state;
    write_project(
        "{'components': {'a': {}, 'instance_layer': {}, 'environment': {'intensity': 0}}},"
        "{'components': {'light': {'type': 'directional', 'shadows': false}}}");
    test_write("a.obj", "v 0 0 0\nv 0.02 0 0\nv 0 0.02 0\nf 1 2 3\n");
    test_write("scripts/a.lua",
               "reed.component('a').start = function(self)\n"
               "  local layer = self.entity.instance_layer\n"
               "  layer:configure{model = 'a.obj', thinning = 0, shadows = false}\n"
               "  for y = -512, 511 do\n"
               "    local row = {}\n"
               "    for x = -512, 511 do row[x + 513] = {position = {x / 50, y / 50, -20}} end\n"
               "    layer:add(row)\n"
               "  end\n"
               "end");

    // At full detail there is room for all. Otherwise at least half of this wall is left out,
    // evenly.
    ReedImage pictures[2];
    for (int is_limited = 0; is_limited < 2; is_limited++) {
        MEASURE(is_limited ? "Instances drawn" : "Instances drawn, at full detail", 0, PLAY,
                PICTURE, "--size=256x256", test_format("--set=render.lod_error=%d", is_limited));
        pictures[is_limited] = read_png("a.png");
    }

    float shares[4];
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        uint32_t x = 80 + quarter % 2 * 96, y = 80 + quarter / 2 * 96;
        shares[quarter] = light_at(&pictures[1], x, y, 40).x / light_at(&pictures[0], x, y, 40).x;
        assert_true(shares[quarter] > 0.1f && shares[quarter] < 0.6f);
        assert_near(shares[quarter], shares[0], 0.05);
    }
}
