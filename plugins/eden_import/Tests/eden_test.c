#include "ogre_files.h"
#include "program.h"
#include "testing.h"

#include <reed/hash.h>

#define ASSETS "Mi juego/bin/Assets/"

static const char blueprints[] =
    "function part(name, arguments) return {Name = name, Arguments = arguments or {}} end\n"
    "function entity(name, ...) return {Name = name, Components = {...}} end\n"
    "function at(position, rotation) return part('TRANSFORM', {Position = position,\n"
    "  Rotation = rotation or 'false|1|0|0|0', Scale = '1|1|1'}) end\n"
    "function body(shape, flag, layer) return part('RIGIDBODY', {Mass = 2, Bounciness = 0.25,\n"
    "  Friction = 1, AABB = '2|4|6', PosOffset = '0|0|0', Radius = 1, Trigger = 'FALSE',\n"
    "  Shape = shape, CollisionFlag = flag, CollisionLayer = layer}) end\n"
    "function ui(kind, keys) keys.XPos, keys.YPos, keys.Depth = 25.5, 150, 3\n"
    "  keys.Width, keys.Height = 50, 10 return part(kind, keys) end\n"
    "Blueprints = {entity('Crate', at('9|9|9'), body('CAPSULE', 'DINAMIC', 'GHOST'),\n"
    "  part('HEALTH', {MaxHp = 10}), part('BEHAVIOUR', {Script = 'old'}))}\n";

static const char level[] =
    "\xef\xbb\xbf"
    "Entities = {\r\n"
    "  entity('Eye', at('0|0|9', 'true|90|0|1|0'), part('CAMERA'), part('AUDIO_LISTENER'),\n"
    "    part('LIGHT', {LightType = 'LT_SPOTLIGHT', DiffuseColor = '1|0|0',\n"
    "      SpecularColor = '0|0|0'})),\n"
    "  entity('Crate', at('1|2|3'), body('BOX', 'STATIC', 'DEFAULT'),\n"
    "    part('BEHAVIOUR', {Script = 'hit'})), entity('Crate'), Missing, entity('Eye'), Shared,\n"
    "  entity('Arm', at('0|0|0'), part('MESH_RENDERER', {Mesh = 'ARM'}), part('PROBE'),\n"
    "    part('ANIMATOR', {AnimNames = 'go|no', AnimMeshNames = 'reach|absent', NextAnim = '',\n"
    "      LoopAnims = 'false|true'})),\n"
    "  entity('Smoke', part('PARTICLE_EMITTER', {Name = 'Smoke', Loop = 'false', Time = 3,\n"
    "    Started = 'true'}), part('AUDIO_EMITTER', {SongName = 'bad.wav', Is3D = 'true'})),\n"
    "  entity('Play', ui('BUTTON', {Texture1 = 'A.bmp', Texture2 = 'b.tga', Texture3 = "
    "'bad.png'}),\n"
    "    ui('TEXT', {Tam = 10, Text = 'A\xf1o', Font = 'none.ttf', Color = '255|0|0'})),\n"
    "  entity('Life', ui('BAR', {Texture = 'a.bmp'})),\n"
    "  entity('Framed', ui('IMAGE', {Texture = 'a.bmp'}), part('BAR', {XPos = 25, YPos = 100,\n"
    "    Width = 40, Height = 5, Depth = 4, Texture = 'n\xe9.tga'})),\n"
    "  entity('Pointer', ui('IMAGE', {Texture = 'a.bmp'}), part('CURSOR')),\n"
    "  entity('Odd', part('MESH', {['end'] = '\"]] error(1) --\\n', Where = '1|2|3', On = true,\n"
    "    Turn = 'false|0|1|0|0', Names = 'a|b', ['x\\nerror()'] = 1, Update = 2}))}\n"
    "CollisionLayers = {Layers = {GHOST = 'DEFAULT|GHOST', DEFAULT = ''}}\n";

static const char scripts[] =
    "/* A base. */ abstract material Base\r\n{\r\n technique { pass\n{ diffuse $tint\n"
    "  texture_unit { texture a.BMP\n tex_address_mode clamp mirror\n tex_coord_set 1 }\n } }\n}\n"
    "material Skin : Base { set $tint \"1 0 0\"\n technique { pass { scene_blend add } } }\n"
    "material Loop : Loop {}\n"
    "particle_system Smoke { material Skin\n quota 100\n particle_width 2\n particle_height 2\n"
    "  emitter Point { direction 0 1 0\n emission_rate 900\n time_to_live 4\n velocity_min 1\n"
    "    velocity_max 4 }\n emitter Box { direction 1 0 0 }\n"
    "  affector LinearForce { force_vector 0 -2 0 }\n affector DeflectorPlane {} }\n";

/// Both are red above blue.
static const char bmp[] =
    "BM\x3e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\2\0\0\0\1\0\x18\0\0\0\0\0"
    "\x08\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xff\0\0\0\0\0\xff\0";
static const char tga[] = "\0\0\x0a\0\0\0\0\0\0\0\0\0\1\0\2\0\x18\0\x80\xff\0\0\0\0\0\xff";

static void write_game(void) {
    test_write(ASSETS "blueprints.lua", blueprints);
    test_write(ASSETS "Scenes/Level.lua", level);
    test_write(ASSETS "Scenes/Other.lua", "Shared = entity('Shared') Entities = {Shared}");
    test_write(ASSETS "Scenes/Broken.lua", "\nEntities = {io.open('x')}");
    test_write(ASSETS "scripts/Hit.lua", "function hitLua:OnCollisionEnter() end\r]] error()");
    test_write(ASSETS "materials/all.material", scripts);
    test_write(ASSETS "audio/bad.wav", "RIFF");
    test_write(ASSETS "textures/bad.png", "\x89PNG");
    test_write_bytes(ASSETS "fonts/a.bmp", (ReedString){bmp, sizeof bmp - 1});
    test_write_bytes(ASSETS "textures/B.TGA", (ReedString){tga, sizeof tga - 1});
    test_write_bytes(ASSETS "textures/ne\u0301.tga", (ReedString){tga, sizeof tga - 1});
    test_write_bytes(ASSETS "default/arm.mesh", ogre_mesh("1.100", false));
    test_write_bytes(ASSETS "meshes/old.mesh", ogre_mesh("1.41", true));
    test_write_bytes(ASSETS "meshes/arm.skeleton", ogre_skeleton());
    test_write("Mi juego/src/Probe.h",
               "class X; class Probe : public Component { public: Probe() = default;\n"
               "  void Update(float t) override; int TakeHit(int n) { return Other(n); }\n"
               "  static std::string GetID() { return \"PROBE\"; } };\n"
               "void LoadScene() { manager->PushScene(\"Level\"); }");
}

static const ReedJsonValue *play(const char *scene, const char *ticks) {
    return parse_json(reed_bytes_string(
        REED_OK("play", "game", "--scene", scene, "--headless", "--ticks", ticks, "--dump", "-")
            .output));
}

static const ReedJsonValue *field(const ReedJsonValue *dump, const char *name, const char *path) {
    return json_at(json_at(dumped_entity(dump, name), "components"), path);
}

#define assert_number(name, path, value) assert_near(field(dump, name, path)->number, value, 1e-4)
#define assert_text(name, path, value) \
    assert_string_equal(field(dump, name, path)->string.text, value)

static void check_world(const ReedJsonValue *dump) {
    assert_number("Eye", "transform.rotation.1", 0.70711);
    assert_number("Eye", "camera.fov", 45);
    assert_text("Eye", "light.type", "spot");
    assert_false(field(dump, "Eye", "light.inverse_square")->boolean);
    assert_non_null(field(dump, "Eye", "audio_listener"));
    assert_non_null(dumped_entity(dump, "Shared"));

    assert_number("Crate_0", "transform.position.2", 3);
    assert_number("Crate_0", "collider.size.2", 6);
    assert_text("Crate_0", "collider.shape", "box");
    assert_text("Crate_0", "collider.layer", "default");
    assert_text("Crate_0", "rigid_body.type", "static");
    assert_number("Crate_0", "health.max_hp", 10);
    assert_non_null(field(dump, "Crate_0", "hit"));
    assert_null(reed_json_member(json_at(dumped_entity(dump, "Crate_0"), "components"), "old"));
    assert_number("Crate_1", "collider.height", 6);
    assert_text("Crate_1", "collider.layer", "ghost");
    assert_text("Crate_1", "rigid_body.type", "dynamic");

    // Half of the quota, over a life of four seconds.
    assert_number("Smoke", "particle_emitter.rate", 12.5);
    assert_number("Smoke", "particle_emitter.duration", 3);
    assert_number("Smoke", "particle_emitter.speed_variation", 0.75);
    assert_number("Smoke", "particle_emitter.acceleration.1", -2);
    assert_text("Smoke", "particle_emitter.blend", "additive");
    assert_text("Smoke", "particle_emitter.texture", "assets/Mi_juego/textures/a.png");
    assert_number("emitter1", "transform.rotation.2", -0.70711);
    assert_text("Smoke", "audio_emitter.sound", "");
}

static void check_interface_and_stubs(const ReedJsonValue *dump) {
    assert_number("Play", "ui_element.relative_offset.0", -0.245);
    assert_number("Life", "ui_element.relative_offset.0", -0.25);
    assert_number("Life", "ui_element.relative_offset.1", 0.5);
    assert_number("Framed", "ui_layout.padding.0", 64);
    assert_number("Framed", "ui_layout.padding.1", 18);
    assert_text("Life", "ui_bar.image", "assets/Mi_juego/textures/a.png");
    assert_text("Play", "ui_button.hover_image", "assets/Mi_juego/textures/B.png");
    assert_contains(RUN("ls", "game/assets/Mi_juego/textures").output.data, "ne\u0301.png");
    assert_text("text", "ui_text.text", "Año");
    assert_true(field(dump, "text", "ui_element.depth")->number >
                field(dump, "Life", "ui_element.depth")->number);
    assert_number("Pointer", "ui_cursor.size.1", 72);

    assert_text("Odd", "mesh_2.end_2", "\"]] error(1) --\n");
    assert_number("Odd", "mesh_2.where.2", 3);
    assert_number("Odd", "mesh_2.turn.0", 1);
    assert_text("Odd", "mesh_2.names.1", "b");
    assert_true(field(dump, "Odd", "mesh_2.on")->boolean);
    assert_contains(test_read("game/scripts/probe.lua").text, "function Probe:take_hit(...) end");
    assert_contains(test_read("game/scripts/hit.lua").text, "function Hit:on_trigger_enter(");
}

static void check_assets(void) {
    for (int i = 0; i < 2; i++) {
        ReedImage image = read_png(test_format("game/assets/Mi_juego/textures/%c.png", "aB"[i]));
        assert_memory_equal(image.pixels, "\xff\0\0\xff\0\0\xff\xff", 8);

        const char *model = test_format("game/assets/Mi_juego/models/%s.glb", i ? "old" : "arm");
        ReedBytes info = REED_OK("info", model).output;
        const ReedJsonValue *facts = parse_json(reed_bytes_string(info));
        assert_vec3_near(json_vec3(facts, "bounds.max"), reed_vec3(2, 3, 0), 1e-3);
        assert_int_equal(json_at(facts, "triangles")->number, 2);
        assert_contains(info.data, "smile");

        // A model's JSON follows twenty bytes of headers. These are glTF's clamp and mirror.
        assert_contains(test_read(model).text + 20, "\"wrapS\":33071,\"wrapT\":33648");
    }
}

static void test_a_game_comes_over_with_all_of_its_components(void **state) {
    (void)state;
    write_game();
    const char *log = REED_OK("import", "Mi juego", "--into", "game").log.data;
    static const char *const losses[] = {"Broken.lua:2",
                                         "; the scene is left out",
                                         "bad.wav",
                                         "textures/bad.png",
                                         "none.ttf",
                                         "DeflectorPlane",
                                         "SpecularColor",
                                         "tex_coord_set",
                                         "no clip \"absent\"",
                                         "only the first \"Eye\"",
                                         "item 4 of Entities",
                                         "scripts/old.lua"};
    for (size_t i = 0; i < REED_COUNT(losses); i++) {
        assert_contains(log, losses[i]);
    }
    REED_OK("check", "game");
    const char *scene = ASSETS "Scenes/Level.lua";
    assert_contains(assert_status(REED("import", scene), 1).log.data, "cannot be imported alone");

    const ReedJsonValue *settings = parse_json(test_read("game/reed.json"));
    assert_string_equal(json_at(settings, "start_scene")->string.text, "scenes/Level.scene.json");
    assert_string_equal(json_at(settings, "physics.ignore.ghost.0")->string.text, "default");

    const ReedJsonValue *dump = play("scenes/Level.scene.json", "0");
    check_world(dump);
    check_interface_and_stubs(dump);
    check_assets();
    assert_contains(REED_OK("import", "Mi juego", "--into", "game").output.data, " 0 files");

    // A stub that was filled in is kept. The hand ends 2 + 3 along the root's Y, which is -X.
    test_write(
        "game/scripts/probe.lua",
        "local Probe = reed.component('probe')\n"
        "function Probe:start() self.entity.animator:play('go') end\n"
        "function Probe:update()\n"
        "  self.entity.name = ('%.2f'):format(self.entity.animator:bone('hand').position.x)\n"
        "end");
    REED_OK("import", "Mi juego", "--into", "game");
    assert_non_null(dumped_entity(play("scenes/Level.scene.json", "20"), "-4.00"));
}

static ReedProcessResult import_again(const char *source) {
    return REED_OK("import", source, "--into", "game");
}

static void test_a_scene_that_cannot_be_read_stays_as_it_was(void **state) {
    (void)state;
    write_game();
    import_again("Mi juego");
    const char *scene = test_read("game/scenes/Level.scene.json").text;
    assert_contains(import_again("Mi juego/bin").output.data, " 0 files");
    assert_contains(import_again(ASSETS).output.data, " 0 files");

    test_write(ASSETS "Scenes/Level.lua", "Entities = {");
    ReedProcessResult result = import_again("Mi juego");
    assert_contains(result.log.data, "scenes/Level.scene.json stays as it was last imported");
    assert_contains(result.output.data, "Its scene is scenes/Level.scene.json");
    assert_string_equal(test_read("game/scenes/Level.scene.json").text, scene);
    assert_contains(test_read("game/reed.json").text, "ghost");
    assert_contains(REED_OK("check", "game").output.data, " 0 errors");

    test_write(ASSETS "Scenes/Level.lua", level);
    test_write(ASSETS "blueprints.lua", "Blueprints = {");
    assert_contains(import_again("Mi juego").log.data, "Other.scene.json stays");
    test_write(ASSETS "blueprints.lua", blueprints);
    import_again("Mi juego");
    assert_string_equal(test_read("game/scenes/Level.scene.json").text, scene);

    assert_true(reed_file_remove(ASSETS "Scenes/Other.lua", NULL));
    assert_true(reed_file_remove("game/scripts/hit.lua", NULL));
    const char *summary = import_again("Mi juego").output.data;
    assert_contains(summary, ".reed/trash:\n  scenes/Other.scene.json\n");
    assert_contains(summary, "written again:\n  scripts/hit.lua\n");
}

static void test_a_namesake_is_refused_and_a_moved_source_is_not(void **state) {
    (void)state;
    test_write("one/maze/assets/scenes/Menu.lua", "Entities = {{Name = 'First'}}");
    test_write("two/maze/assets/scenes/Menu.lua", "Entities = {{Name = 'Second'}}");
    import_again("one/maze");
    const char *log = assert_status(REED("import", "two/maze", "--into", "game"), 1).log.data;
    assert_contains(log, "another source of that name");
    assert_contains(log, "one/maze;");
    assert_contains(test_read("game/scenes/Menu.scene.json").text, "First");

    assert_true(reed_file_move("one", "moved", NULL));
    assert_contains(import_again("moved/maze").output.data, " 0 files");
    REED_OK("import", "two/maze", "--into", "game", "--replace");
    assert_contains(test_read("game/scenes/Menu.scene.json").text, "Second");
    assert_status(REED("import", "moved/maze", "--into", "game"), 1);
}

static void test_warnings_say_what_became_of_a_thing(void **state) {
    (void)state;
    const char *scene =
        "Entities = {{Name = 'Floor', Components = {{Name = 'RIGIDBODY', Arguments = {Mass = -1,\n"
        "  Bounciness = 5, CollisionLayer = 'Nope'}},\n"
        "  {Name = 'AUDIO_EMITTER', Arguments = {SongName = 'lost.wav'}}}}}";
    test_write("maze/assets/scenes/A.lua", scene);
    test_write("maze/assets/scenes/B.lua", scene);
    const char *log = import_again("maze").log.data;
    assert_contains(log, "has no Trigger; it is taken as false");
    assert_contains(log, "has a negative Mass");
    assert_contains(log, "Bounciness above 1");
    assert_contains(log, "CollisionLayers lack \"nope\"");
    assert_contains(log, "what plays it is silent");
    assert_null(strstr(strstr(log, "lost.wav") + 1, "lost.wav"));
}

static void test_damaged_files_do_not_stop_the_rest(void **state) {
    (void)state;
    test_write("assets/scenes/Menu.lua", "Entities = {{Name = 'Alone'}}");
    test_write("assets/loop.particle", "particle_system Loop : Loop { emitter Point {");

    ReedRandom random = {7};
    ReedString mesh = ogre_mesh("1.100", false);
    test_write_bytes("assets/arm.skeleton", ogre_skeleton());
    for (uint32_t i = 0; i < 60; i++) {
        char *bytes = reed_arena_copy(test_arena(), mesh.text, mesh.length);
        uint32_t place = reed_random_below(&random, (uint32_t)mesh.length);
        bytes[place] = (char)reed_random_next(&random);
        test_write_bytes(test_format("assets/%u.mesh", i),
                         (ReedString){bytes, i % 4 == 0 ? place : mesh.length});
    }

    const char *log = REED_OK("import", "assets", "--into", "game").log.data;
    assert_contains(log, "cut short");
    assert_contains(log, "inherits from itself");
    REED_OK("check", "game");

    test_write("assets/scenes/Menu.lua", "Entities = 5");
    assert_contains(assert_status(REED("import", "assets", "--into", "other"), 1).log.data,
                    "none of its scenes");
}

static void test_the_scenes_of_damn_have_all_their_entities(void **state) {
    (void)state;
    assert_status(RUN("tar", "xf", test_shared_path("eden-damn.tar.xz")), 0);
    REED_OK("import", "damn", "--into", "game");

    static const struct {
        const char *name;
        uint32_t count;
    } scenes[] = {{"DamnGame_level1", 76},
                  {"DamnGame_level2", 102},
                  {"DamnGame_level3", 104},
                  {"Menu", 62},
                  {"OptionsMenu", 68},
                  {"PauseMenu", 16},
                  {"WinMenu", 7}};
    for (size_t i = 0; i < REED_COUNT(scenes); i++) {
        const ReedJsonValue *dump = play(test_format("scenes/%s.scene.json", scenes[i].name), "0");
        assert_int_equal(json_at(dump, "entities")->count, scenes[i].count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_game_comes_over_with_all_of_its_components),
        cmocka_unit_test(test_a_scene_that_cannot_be_read_stays_as_it_was),
        cmocka_unit_test(test_a_namesake_is_refused_and_a_moved_source_is_not),
        cmocka_unit_test(test_warnings_say_what_became_of_a_thing),
        cmocka_unit_test(test_damaged_files_do_not_stop_the_rest),
        cmocka_unit_test(test_the_scenes_of_damn_have_all_their_entities),
    };
    return RUN_TESTS(tests);
}
