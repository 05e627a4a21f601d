// The brush with no window, through editor scripts.
#include <manual.h>
#include <program.h>
#include <reed/file.h>

#define LAYER "assets/grass.instances"

/// Its top is at height zero, and it is 40 m across.
#define GROUND \
    "{'name': 'Ground', 'components': {'transform': {'position': [0, -0.5, 0]}," \
    " 'collider': {'size': [40, 1, 40]}}}"

/// The plane z = -y √3, which rises at 30° towards -Z.
#define RAMP \
    "{'name': 'Ramp', 'components': {'mesh': {'model': 'builtin:plane'}," \
    " 'transform': {'rotation': [30, 0, 0], 'scale': [40, 1, 20]}}}"

static const char prelude[] =
    "local brush, origin = editor.brush, {{0, 0, 0}} "
    "local function add() return brush.add_layer{name = 'grass', model = 'builtin:cube'} end "
    "local function all() return brush.instances('grass') end "
    "local function count(test) local n = 0 "
    "  for _, i in ipairs(all()) do n = n + (test(i.position, i) and 1 or 0) end return n end "
    "local function each(test) assert(#all() > 0 and count(test) == #all()) end "
    "local function near(a, b, slack) return math.abs(a - b) <= slack end "
    "local function expect(a, b, slack) "
    "  if not near(a, b, slack or 0) then error(a .. ' is not ' .. b, 2) end end "
    "local function fails(part, ...) local ok, why = pcall(...) "
    "  if ok or not why:find(part, 1, true) then error(tostring(why), 2) end end "
    "local function up(i) return i.rotation * reed.vec3(0, 1, 0) end ";

static ReedProcessResult try_script(const char *source) {
    test_write("script.lua", test_format("%s%s", prelude, source));
    return REED("edit", "--script", "script.lua", "--headless");
}

#define SCRIPT(source) assert_status(try_script(source), 0)

/// 4 by 4 texels: the top left quarter is white, the bottom right mid-grey, and the rest black.
static void write_mask(void) {
    ReedImage image = reed_image_create(4, 4);
    for (uint32_t i = 0; i < 16; i++) {
        uint32_t x = i % 4;
        uint32_t y = i / 4;
        uint8_t *pixel = reed_image_pixel(&image, x, y);
        memset(pixel, x < 2 && y < 2 ? 255 : x >= 2 && y >= 2 ? 128 : 0, 3);
        pixel[3] = 255;
    }
    assert_true(reed_image_write_png(&image, "assets/mask.png", NULL));
    reed_image_free(&image);
}

static void settings_have_their_defaults_and_ranges(void **state) {
    (void)state;
    write_project(GROUND);
    SCRIPT(
        "local s = brush.settings()\n"
        "assert(s.size == 5 and s.object_size == 1 and s.normal_height == 5 and s.density == 6)\n"
        "assert(s.area_cap == 64 and s.noise_strength == 1 and s.noise_weight == 0.5)\n"
        "assert(s.ray_layers[1] == 'default' and s.interval == 0.25 and s.color.g == 1)\n"
        "for name, most in pairs{size = 25, density = 64, noise_strength = 5,\n"
        "                        noise_weight = 1, interval = 1} do\n"
        "  brush.configure{[name] = most}\n"
        "  fails(name, brush.configure, {[name] = most + 1})\n"
        "  fails(name, brush.configure, {[name] = -1})\n"
        "  assert(brush.settings()[name] == most)\n"
        "end\n"
        "brush.configure{density_limit = 100, density = 100, ray_layers = {}, modifiers = {}}\n"
        "assert(#brush.settings().ray_layers == 0 and #brush.settings().modifiers == 0)\n"
        "fails('\"size\"', brush.configure, {sise = 1})\n"
        "fails('\"square\"', brush.configure, {size = 1, shape = 'sqare'})\n"
        "fails('\"scale\"', brush.configure, {modifiers = {{kind = 'scael'}}})\n"
        "fails('no use for \"min\"', brush.configure, {modifiers = {{kind = 'spacing', min = "
        "2}}})\n"
        "assert(brush.settings().size == 25)\n"
        "brush.reset() brush.configure(brush.settings())");
}

static void profiles_keep_settings(void **state) {
    (void)state;
    write_project(GROUND);
    test_write("brushes/later.brush.json", "{\"format\": 2, \"brush\": {}}");
    test_write("brushes/typed.brush.json",
               "\xef\xbb\xbf{\r\n// Mine.\r\n\"Brush\": {\"Size\": 3, \"modifiers\": "
               "[{\"kind\": \"Scale\", \"max\": 2},],},}");
    SCRIPT("brush.configure{size = 2, modifiers = {{kind = 'scale', min = 0}}}\n"
           "brush.save_profile('Gräs fin')");
    SCRIPT("assert(brush.settings().size == 5)\n"
           "assert(table.concat(brush.profiles(), ',') == 'Gräs fin,later,typed')\n"
           "brush.load_profile('Gräs fin')\n"
           "local s = brush.settings()\n"
           "assert(s.size == 2 and s.modifiers[1].min == 0 and s.modifiers[1].max == 1.25)\n"
           "brush.load_profile('typed')\n"
           "expect(brush.settings().modifiers[1].min, 0.8, 1e-6)\n"
           "fails('later.brush.json', brush.load_profile, 'later')\n"
           "fails('not replaced', brush.save_profile, 'later')\n"
           "fails('cannot be the name', brush.save_profile, '../../out')\n"
           "assert(brush.settings().size == 3)");

    test_write("brushes/slip.brush.json", json("{'brush': {\n'sise': 3}}"));
    test_write("brushes/lost.brush.json",
               json("{'brush': {'modifiers': [{'kind': 'map', 'file': 'gone.png'}]}}"));
    ReedProcessResult check = assert_status(REED("check"), 1);
    assert_contains(check.log.data, "later.brush.json:1:12: error: this file has format 2");
    assert_contains(check.log.data, "slip.brush.json:2:1: error:");
    assert_contains(check.log.data, "lost.brush.json: error: cannot load \"gone.png\"");
    assert_contains(check.output.data, " files: 3 errors");
}

static void density_follows_the_closed_form(void **state) {
    (void)state;
    write_project(GROUND);

    // 20 m at intervals of 0.5 m is 41 dabs. A disc has a quarter of its area within half its
    // radius, and 3.5 standard deviations of that count are 97.
    SCRIPT(
        "add() brush.configure{size = 2, density = 10, area_cap = 0}\n"
        "expect(brush.paint('grass', {{-10, 0, 0}, {10, 0, 0}}), 410)\n"
        "each(function(p) return p.y == 0 and math.abs(p.z) <= 2 end)\n"
        "brush.clear('grass') brush.configure{density_limit = 4096, density = 4096}\n"
        "brush.paint('grass', origin)\n"
        "each(function(p) return p.x ^ 2 + p.z ^ 2 <= 4 end)\n"
        "expect(count(function(p) return p.x ^ 2 + p.z ^ 2 <= 1 end), 1024, 97)\n"
        "expect(count(function(p) return p.x > 0 and p.z > 0 end), 1024, 97)\n"
        "brush.clear('grass') brush.configure{density = 30, area_cap = 64}\n"
        "for _, added in ipairs{30, 30, 4, 0} do expect(brush.paint('grass', origin), added) end\n"
        "brush.clear('grass') brush.configure{fill_density = 4}\n"
        "expect(brush.fill('grass', 'Ground'), 40 * 40 * 4)\n"
        "expect(count(function(p) return p.x > 10.25 end), 9.75 * 40 * 4, 20)\n"
        "brush.configure_layer('grass', {cap = 6410})\n"
        "expect(brush.fill('grass', 'Ground'), 10)");
}

static void erasing_removes_exactly_what_is_inside(void **state) {
    (void)state;
    write_project(GROUND ", {'name': 'Roof', 'components': {'collider': {'size': [4, 1, 4]},"
                         " 'transform': {'position': [3, 8, -2]}}}");
    write_mask();
    SCRIPT("add() brush.configure{fill_density = 3}\n"
           "brush.fill('grass', 'Ground') brush.fill('grass', 'Roof')\n"
           "local function key(i) return i.position.x .. ' ' .. i.position.y .. ' ' .. "
           "i.position.z end\n"
           "local function square(x, z) return math.abs(x) <= 6 and math.abs(z) <= 6 end\n"
           "for _, case in ipairs{\n"
           "  {{shape = 'circle'}, function(x, z) return x * x + z * z <= 36 end},\n"
           "  {{shape = 'square'}, square},\n"
           "  {{shape = 'image', mask = 'assets/mask.png'},\n"
           "   function(x, z) return square(x, z) and (x < 0) == (z < 0) end},\n"
           "  {{shape = 'square', angle = 45},\n"
           "   function(x, z) return math.abs(x) + math.abs(z) <= 6 * 2 ^ 0.5 end},\n"
           "} do\n"
           "  local before, left = all(), {}\n"
           "  brush.configure{size = 6} brush.configure(case[1])\n"
           "  local removed = brush.erase('grass', {{3, 0, -2}})\n"
           "  for _, i in ipairs(all()) do left[key(i)] = true end\n"
           "  assert(removed > 150 and removed == #before - #all())\n"
           "  for _, i in ipairs(before) do\n"
           "    local p = i.position\n"
           "    assert((p.y < 5 and case[2](p.x - 3, p.z + 2)) == not left[key(i)], key(i))\n"
           "  end\n"
           "  editor.undo()\n"
           "end");
}

static void a_mask_paints_by_its_brightness(void **state) {
    (void)state;
    write_project(GROUND);
    write_mask();
    SCRIPT(
        "add() brush.configure{shape = 'image', density_limit = 3000, density = 3000, area_cap = "
        "0}\n"
        "fails('mask', brush.paint, 'grass', origin)\n"
        "brush.configure{mask = 'assets/mask.png'} brush.paint('grass', origin)\n"
        "expect(count(function(p) return p.x <= 0 and p.z <= 0 end), 2000, 90)\n"
        "each(function(p) return p.x * p.z >= 0 end)\n"
        "brush.clear('grass')\n"
        "brush.configure{modifiers = {{kind = 'map', file = 'assets/mask.png', distance = 20}}}\n"
        "brush.fill('grass', 'Ground')\n"
        "expect(count(function(p) return p.x < 0 end), 100, 1)\n"
        "expect(count(function(p) return p.x > 0 end), 50, 18)");
}

static void instances_stand_on_a_mesh(void **state) {
    (void)state;
    write_project(RAMP);
    SCRIPT(
        "local id = add() brush.configure{density = 64, noise_weight = 0, object_size = 2}\n"
        "editor.set(id, 'transform', 'position', {100, 5, 0})\n"
        "editor.set(id, 'transform', 'rotation', {10, 70, 0})\n"
        "expect(brush.paint('grass', origin), 64)\n"
        "each(function(p, i) return near(p.y * 3 ^ 0.5, -p.z, 0.005) and near(i.scale.y, 2, 0.02)\n"
        "  and near(up(i).z, 0.5, 0.02) and near(up(i).x, 0, 0.02) end)\n"
        "editor.undo() brush.configure{modifiers = {{kind = 'align', amount = 0.5}}}\n"
        "brush.paint('grass', origin)\n"
        "each(function(p, i) return near(up(i).z, math.sin(math.rad(15)), 0.02) end)\n"
        "editor.undo() brush.configure{modifiers = {{kind = 'slope', max = 29}}}\n"
        "expect(brush.paint('grass', origin), 0)\n"
        "brush.configure{modifiers = {{kind = 'slope', min = 29, max = 31},\n"
        "                             {kind = 'height', min = 0, max = 1}}}\n"
        "brush.paint('grass', origin)\n"
        "each(function(p) return p.y >= 0 and p.y <= 1 end)\n"
        "editor.undo() editor.set_hidden(editor.find('Ramp'), true)\n"
        "expect(brush.paint('grass', origin), 0)");
}

static void a_wall_can_be_painted(void **state) {
    (void)state;
    write_project("{'components': {'mesh': {'model': 'builtin:cube'},"
                  " 'transform': {'scale': [-20, 20, 20]}}}");
    SCRIPT("add() expect(brush.paint('grass', {{10, 0, 0}}), 6)\n"
           "each(function(p, i) return p.x == 10 and up(i).x > 0.999 end)\n"
           "expect(brush.erase('grass', {10, 0, 0}), 6)");
}

static void modifiers_run_in_order(void **state) {
    (void)state;
    write_project(GROUND);
    test_write("brushes/east.lua",
               "return function(instance, modifier)\n"
               "  instance.custom = {instance.scale.x, modifier.max, math.random()}\n"
               "  return instance.position.x > 0 and instance.normal.y == 1\n"
               "end");
    test_write("brushes/wrong.lua", "return function(instance) instance.scale = 'big' end");
    test_write("brushes/broken.lua", "return function()\n  error('no luck')\nend");
    SCRIPT(
        "add() brush.configure{density = 64, area_cap = 0, noise_weight = 0, modifiers = {\n"
        "  {kind = 'scale', min = 2, max = 3}, {kind = 'tint', color = {1, 0, 1}, amount = 0.5},\n"
        "  {kind = 'yaw', min = 90, max = 90}, {kind = 'lua', file = 'brushes/east.lua', max = "
        "7},\n"
        "  {kind = 'spacing', distance = 0.7}, {kind = 'lift', min = 0.25, max = 0.25}}}\n"
        "for _ = 1, 4 do brush.paint('grass', origin) end\n"
        "each(function(p, i) return p.x > 0 and p.y == 0.25 and near(i.scale.x, 2.5, 0.52)\n"
        "  and near(i.custom.x, i.scale.x, 0.02) and i.custom.y == 7 and i.color.r == 1\n"
        "  and i.color.g >= 0.49 and (i.rotation * reed.vec3(0, 0, 1)).x > 0.999 end)\n"
        "brush.clear('grass') brush.configure{modifiers = {{kind = 'spacing', distance = 0.7}}}\n"
        "for _ = 1, 8 do brush.paint('grass', origin) end\n"
        "local list = all() assert(#list > 60)\n"
        "for a = 1, #list do for b = 1, a - 1 do\n"
        "  local d = list[a].position - list[b].position\n"
        "  assert(d.x ^ 2 + d.z ^ 2 >= 0.49)\n"
        "end end\n"
        "brush.configure{modifiers = {{kind = 'lua', file = 'brushes/broken.lua'}}}\n"
        "fails('no luck', brush.paint, 'grass', origin)\n"
        "brush.configure{modifiers = {{kind = 'lua', file = 'brushes/wrong.lua'}}}\n"
        "fails([[brushes/wrong.lua: an instance's \"scale\"]], brush.paint, 'grass', origin)\n"
        "brush.configure{modifiers = {{kind = 'lua', file = 'brushes/gone.lua'}}}\n"
        "fails('brushes/gone.lua: there is no such', brush.paint, 'grass', origin)\n"
        "expect(brush.count('grass'), #list)");
}

static void noise_varies_the_scale(void **state) {
    (void)state;
    write_project(GROUND);
    SCRIPT("add() brush.configure{noise_strength = 5} brush.fill('grass', 'Ground')\n"
           "each(function(p, i) return near(i.scale.x, 1, 0.51) end)\n"
           "assert(count(function(p, i) return i.scale.x > 1.49 end) > 200)\n"
           "assert(count(function(p, i) return i.scale.x < 0.51 end) > 200)\n"
           "editor.undo() brush.configure{noise_strength = 0} brush.fill('grass', 'Ground')\n"
           "each(function(p, i) return i.scale.x == 1 end)");
}

static void instances_are_restyled_and_dropped(void **state) {
    (void)state;
    write_project(GROUND);
    SCRIPT("add() brush.configure{noise_weight = 0} brush.fill('grass', 'Ground')\n"
           "local function inside(p) return p.x ^ 2 + p.z ^ 2 <= 25 end\n"
           "brush.configure{color = {1, 0, 0}, object_size = 4}\n"
           "expect(brush.recolor('grass', origin), count(inside))\n"
           "each(function(p, i) return inside(p) == (i.color.g == 0) and i.scale.x == 1 end)\n"
           "expect(brush.recolor('grass', origin), 0)\n"
           "brush.rescale('grass', origin)\n"
           "each(function(p, i) return i.scale.z == (inside(p) and 4 or 1) end)\n"
           "editor.set(editor.find('Ground'), 'transform', 'position', {0, -20.5, 0})\n"
           "brush.drop('grass', origin)\n"
           "each(function(p) return p.y == (inside(p) and -20 or 0) end)\n"
           "editor.set(editor.find('Ground'), 'transform', 'position', {0, 29.5, 0})\n"
           "expect(brush.drop('grass'), 1600)\n"
           "each(function(p) return near(p.y, 30, 0.002) end)");
}

static void assert_layer_is(ReedString expected) {
    assert_true(reed_string_equal(test_read(LAYER), expected));
}

static void undo_redo_and_seeds_give_the_same_bytes(void **state) {
    (void)state;
#define FIRST "brush.paint('grass', {{-9, 0, 0}, {9, 0, 3}}) "
#define SECOND "brush.erase('grass', {{0, 0, -9}, {0, 0, 9}}) "
    write_project(GROUND);
    SCRIPT("add() editor.save()");
    ReedString empty = test_read(LAYER);
    SCRIPT(FIRST "editor.save()");
    ReedString painted = test_read(LAYER);
    SCRIPT(SECOND "editor.save()");
    ReedString erased = test_read(LAYER);
    assert_true(empty.length < erased.length && erased.length < painted.length);

    test_write_bytes(LAYER, empty);
    SCRIPT(FIRST SECOND "editor.save() editor.undo() editor.save()");
    assert_layer_is(painted);
    SCRIPT(SECOND "editor.undo() editor.redo() editor.save()");
    assert_layer_is(erased);

    test_write_bytes(LAYER, empty);
    SCRIPT(FIRST "editor.save() editor.undo() editor.save()");
    assert_layer_is(empty);
    SCRIPT("brush.configure{seed = 1}" FIRST "editor.save()");
    assert_false(reed_string_equal(test_read(LAYER), painted));
}

static void adding_a_layer_is_one_step(void **state) {
    (void)state;
    write_project(GROUND);
    SCRIPT("add() brush.paint('grass', origin) editor.undo() editor.undo()\n"
           "assert(#brush.layers() == 0 and #editor.files('assets') == 0)\n"
           "editor.redo() editor.redo() expect(brush.count('grass'), 6)\n"
           "assert(add() == editor.find('grass') and #brush.layers() == 1)\n"
           "fails('already', brush.add_layer, {name = 'grass', model = 'builtin:sphere'})\n"
           "fails('gone.glb', brush.add_layer, {name = 'other', model = 'assets/gone.glb'})\n"
           "fails('cannot be the name', brush.add_layer, {name = '../x', model = 'builtin:cube'})\n"
           "fails('\"grass\"', brush.paint, 'gras', origin)\n"
           "fails('no such', brush.configure_layer, 'grass', {material = 'gone.material.json'})\n"
           "brush.configure_layer('grass', {sway = 0.25, cap = 7})\n"
           "local s = brush.layer_settings('grass')\n"
           "assert(s.model == 'builtin:cube' and s.sway == 0.25 and s.cap == 7 and s.shadows)\n"
           "editor.undo() expect(brush.layer_settings('grass').cap, 0)\n"
           "fails('\"grass\"', brush.layer_settings, 'gras')\n"
           "fails('dabs', brush.paint, 'grass', {{0, 0, 0}, {1e30, 0, 0}})\n"
           "fails('cannot be', brush.add_layer, {folder = '..', model = 'builtin:cube'})\n"
           "brush.add_layer{name = 'moss', folder = 'layers', model = 'builtin:cube'}\n"
           "expect(brush.paint('moss', origin), 6) expect(brush.count('grass'), 6) editor.save()");
    assert_contains(REED_OK("info", "assets/layers/moss.instances").output.data, "builtin:cube");
    assert_contains(REED_OK("info", LAYER).output.data, "\"instances\": 6");
}

static void missing_says_why(void **state) {
    (void)state;
    write_project(
        "{'name': 'Ice', 'components': {'collider': {'size': [40, 1, 40], 'layer': 'ice'},"
        " 'mesh': {'model': 'builtin:cube'}}},"
        "{'name': 'Rug', 'components': {'mesh': {'model': 'builtin:plane'},"
        " 'transform': {'position': [100, 0, 0], 'scale': [40, 1, 40]}}}");
    const char *log = SCRIPT("add() expect(brush.paint('grass', origin), 0)\n"
                             "expect(brush.paint('grass', {{500, 0, 0}}), 0)\n"
                             "expect(brush.paint('grass', {{100, 30, 0}}), 0)\n"
                             "brush.configure{surfaces = 'colliders', ray_layers = {'ice'}}\n"
                             "expect(brush.paint('grass', {{100, 0, 0}}), 0)\n"
                             "expect(brush.paint('grass', origin), 6)")
                          .log.data;
    assert_contains(log, "\"Ice\" is on the collider layer \"ice\"");
    assert_contains(log, "there is no collider or visible mesh there");
    assert_contains(log, "\"Rug\" is 30 m away, beyond the normal height");
    assert_contains(log, "\"Rug\" has no collider");
}

static void a_damaged_layer_is_never_overwritten(void **state) {
    (void)state;
    write_project(GROUND);
    SCRIPT("add() brush.paint('grass', origin) editor.save()");
    ReedString cut = test_read(LAYER);
    cut.length -= 9;
    test_write_bytes(LAYER, cut);

    SCRIPT("fails('" LAYER "', brush.paint, 'grass', origin)\n"
           "fails('" LAYER "', brush.clear, 'grass')\n"
           "fails('" LAYER "', add)\n"
           "editor.delete(editor.find('grass')) fails('" LAYER "', add) editor.save()");
    assert_layer_is(cut);
}

static void play_sees_unsaved_strokes(void **state) {
    (void)state;
    write_project(GROUND);
    test_write("scripts/census.lua",
               "local Census = reed.component('census', {count = -1})\n"
               "function Census:update() self.count = self.entity.instance_layer.count end");
    SCRIPT("editor.add(add(), 'census') editor.save() brush.paint('grass', origin)\n"
           "editor.step(2) expect(editor.game.get('grass', 'census', 'count'), 6)");
}

static void a_plugin_adds_a_shape_and_a_modifier(void **state) {
    (void)state;
    write_project(GROUND);
    test_write("plugins/Gems/Gems.plugin.json",
               json("{'modules': [{'name': 'Gems', 'type': 'Editor'}],"
                    " 'plugins': [{'name': 'instance_brush'}]}"));
    test_write("plugins/Gems/Source/Gems/Gems.module.json",
               json("{'private_dependencies': ['instance_brush']}"));
    test_write(
        "plugins/Gems/Source/Gems/gems.c",
        "#include <reed/brush_extension.h>\n"
        "static float cover(ReedVec2 place) { return fabsf(place.x) + fabsf(place.y) <= 1; }\n"
        "static bool stretch(ReedBrushContext *context, ReedBrushCandidate *candidate) {\n"
        "    candidate->scale.y = context->modifier->max;\n"
        "    return true;\n"
        "}\n"
        "static const ReedBrushShape shape = {\"diamond\", cover};\n"
        "static const ReedBrushModifierType modifier = {\"stretch\", \"Stretch\", \"\",\n"
        "                                               \"{\\\"max\\\": 8}\", stretch};\n"
        "static bool startup(ReedHost *host, ReedError *error) {\n"
        "    reed_host_provide(host, REED_BRUSH_SHAPE_SERVICE, &shape);\n"
        "    reed_host_provide(host, REED_BRUSH_MODIFIER_SERVICE, &modifier);\n"
        "    return true;\n"
        "}\n"
        "REED_MODULE(Gems, .startup = startup);\n");
    SCRIPT(
        "add() brush.configure{shape = 'diamond', density = 64, modifiers = {{kind = 'stretch'}}}\n"
        "brush.paint('grass', origin)\n"
        "each(function(p, i) return math.abs(p.x) + math.abs(p.z) <= 5 and i.scale.y == 8 end)\n"
        "brush.save_profile('gems')");
    REED_OK("check");
    test_write("brushes/slip.brush.json", json("{'brush': {'shape': 'diamnd'}}"));
    assert_contains(assert_status(REED("check"), 1).log.data, "slip.brush.json");
}

static void the_manual_is_right(void **state) {
    (void)state;
    write_project("");
    assert_int_equal(manual_write_examples("instance-brush.md"), 2);
    manual_check_output("instance-brush.md",
                        REED_OK("edit", "--script", "sow.lua", "--headless").output.data);
}

static void each_setting_changes_what_a_stroke_paints(void **state) {
    (void)state;
    write_project(GROUND);
    SCRIPT("add() brush.configure{size = 2, density = 1, area_cap = 0, interval = 1}\n"
           "expect(brush.paint('grass', {{-10, 0, 0}, {10, 0, 0}}), 11)\n"
           "brush.clear('grass') brush.configure{color = {1, 0, 0}} brush.paint('grass', origin)\n"
           "each(function(p, i) return i.color.r == 1 and i.color.g == 0 and i.color.b == 0 end)\n"
           "expect(brush.paint('grass', {{0, 8, 0}}), 0)\n"
           "brush.configure{normal_height = 9} expect(brush.paint('grass', {{0, 8, 0}}), 1)\n"
           "brush.clear('grass') brush.configure{noise_strength = 5, noise_weight = 0.25}\n"
           "brush.fill('grass', 'Ground')\n"
           "each(function(p, i) return near(i.scale.x, 1, 0.26) end)\n"
           "assert(count(function(p, i) return i.scale.x > 1.24 end) > 200)\n"
           "for _, name in ipairs{'object_size', 'normal_height', 'area_cap'} do\n"
           "  fails(name, brush.configure, {[name] = -1}) brush.configure{[name] = 1000000}\n"
           "end");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_have_their_defaults_and_ranges),
        cmocka_unit_test(profiles_keep_settings),
        cmocka_unit_test(density_follows_the_closed_form),
        cmocka_unit_test(erasing_removes_exactly_what_is_inside),
        cmocka_unit_test(a_mask_paints_by_its_brightness),
        cmocka_unit_test(instances_stand_on_a_mesh),
        cmocka_unit_test(a_wall_can_be_painted),
        cmocka_unit_test(modifiers_run_in_order),
        cmocka_unit_test(noise_varies_the_scale),
        cmocka_unit_test(instances_are_restyled_and_dropped),
        cmocka_unit_test(undo_redo_and_seeds_give_the_same_bytes),
        cmocka_unit_test(adding_a_layer_is_one_step),
        cmocka_unit_test(missing_says_why),
        cmocka_unit_test(a_damaged_layer_is_never_overwritten),
        cmocka_unit_test(play_sees_unsaved_strokes),
        cmocka_unit_test(a_plugin_adds_a_shape_and_a_modifier),
        cmocka_unit_test(the_manual_is_right),
        cmocka_unit_test(each_setting_changes_what_a_stroke_paints),
    };
    return RUN_TESTS(tests);
}
