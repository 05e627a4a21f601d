// Scenes, exports, layers, physics, imports and scripts.
#include "cases.h"
#include "desktop.h"

#include <unistd.h>

#define CRATE \
    "{'id': 'e$', 'name': 'Crate', 'components': {'transform': {'position': [$, 0, 0]}, 'mesh': " \
    "{}}},\n"

void scenes_written_out(void **state) {
    (void)state;
    write_project("{'prefab': 'a.prefab.json'}");
    write_excess(&(Excess){"a.prefab.json", "{'entities': [{},", CRATE, 250000, "]}"});
    assert_says(MEASURE("Entities in a prefab", 1, PLAY).log.data, "a.prefab.json",
                "250000 entities");

    test_write("edit.lua", "");
    write_excess(&(Excess){"scenes/main.scene.json", "{'entities': [", CRATE, 4000001, "]}"});
    assert_says(MEASURE("Entities in a scene", 1, PLAY).log.data, "main.scene.json",
                "4000000 entities");
    assert_says(MEASURE("Entities in a scene, in the editor", 1, EDIT).log.data, "main.scene.json",
                "4000000 entities");
}

void packs_index(void **state) {
    (void)state;
    write_project("");
    const char *folder = "data";
    for (int i = 0; i < 14; i++) {
        folder = test_format("%s/%0254d", folder, 0);
    }

    ReedPath root = reed_path_absolute(".");
    assert_true(reed_folder_create(folder, NULL));
    assert_int_equal(chdir(folder), 0);
    for (size_t i = 0; i <= REED_MIB(256) / (strlen(folder) + 250); i++) {
        append_excess(&(Excess){test_format("%0245zu.txt", i), "", "", 0, ""});
    }
    assert_int_equal(chdir(root.text), 0);
    assert_contains(MEASURE("A pack's index", 1, "export", "--out=out", "--fast").log.data,
                    "the limit of its index is 256 MiB");
}

void layers(void **state) {
    (void)state;
    write_project("{'components': {'a': {}, 'instance_layer': {}}}");
    test_write("scripts/a.lua",
               "reed.component('a').start = function(self)\n"
               "  local layer, batch = self.entity.instance_layer, {}\n"
               "  for i = 1, 100001 do batch[i] = {position = {1 + i / 1e5, 1, 1}} end\n"
               "  for i = 1, 10 do layer:add(batch) end\n"
               "  print(layer.count, layer:add(batch))\n"
               "end");
    assert_string_equal(MEASURE("Instances added to a cell", 0, PLAY).output.data, "1000000\t0\n");
}

/// 800 bodies in one place make 319,600 pairs.
void contacts(void **state) {
    (void)state;
    write_project("{'components': {'a': {}}}");
    test_write("scripts/a.lua",
               "reed.component('a').start = function()\n"
               "  for i = 1, 800 do\n"
               "    reed.create{components = {rigid_body = {}, collider = {shape = 'sphere', "
               "radius = 50}}}\n"
               "  end\n"
               "end");
    assert_contains(MEASURE("Contacts", 0, "play", "--headless", "--ticks=5").log.data, "contacts");
}

void piccolos_sky(void **state) {
    (void)state;
    ReedImage face = reed_image_create(2049, 2049);
    assert_true(reed_image_write_png(&face, "source/asset/face.png", NULL));
    reed_image_free(&face);

    const char *cube = "";
    for (int i = 0; i < 6; i++) {
        cube = test_format("%s'%s_%c_map': 'asset/face.png',", cube,
                           i % 2 ? "negative" : "positive", 'x' + i / 2);
    }
    test_write("source/asset/look.json", json(test_format("{'skybox_specular_map': {%s}}", cube)));
    test_write("source/asset/a.level.json", "{}");
    test_write("source/asset/a.world.json", json("{'default_level_url': 'asset/a.level.json'}"));
    test_write(
        "source/config/PiccoloEditor.ini",
        "BinaryRootFolder=..\nDefaultWorld=asset/a.world.json\nGlobalRenderingRes=asset/look.json");
    MEASURE("Piccolo: the sky's width", 0, "import", "source/config/PiccoloEditor.ini",
            "--into=game");
    assert_contains(RUN("head", "-n4", "game/assets/source/textures/sky.hdr").output.data,
                    "+X 8192");
}

void long_text(void **state) {
    (void)state;
    write_project("{'components': {'a': {}, 'ui_element': {}, 'ui_text': {}}}");
    test_write("scripts/a.lua",
               "local heights = {}\n"
               "reed.component('a').update = function(self)\n"
               "  heights[reed.tick() - 1] = reed.ui.rect(self.entity).size.y\n"
               "  local lines = ({1023, 1024, 1025, 1})[reed.tick()]\n"
               "  self.entity.ui_text.text = ('\\n' .. ('x'):rep(1023)):rep(lines)\n"
               "  if lines == 1 then print(heights[1] < heights[2], heights[2] == heights[3]) end\n"
               "end");
    assert_string_equal(MEASURE("A ui_text", 0, PLAY, "--ticks=4").output.data, "true\ttrue\n");
}

void editor_script(void **state) {
    (void)state;
    write_project("");
    test_write("edit.lua", "while true do end");
    desktop_start();
    assert_says(MEASURE("An editor script's time", 0, "edit", "--script=edit.lua", "--size=640x360",
                        "--screenshot=a.png")
                    .log.data,
                "edit.lua", "time_limit is 30 s");
}
