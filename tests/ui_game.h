/// Small games of UI, played by the real program in a window of 1280 by 720.
#pragma once

#include "program.h"

/// An entity, written as for json(), whose id is its name. `placement` is of its `ui_element`.
#define ROOT(name, placement, components) ELEMENT(name, "", placement, components)
#define CHILD(name, parent, placement, components) \
    ELEMENT(name, "'parent': '" parent "', ", placement, components)
#define ELEMENT(name, members, placement, components) \
    "{'id': '" name "', 'name': '" name "', " members "'components': {'spy': {}, " \
    "'ui_element': {" placement "}, " components "}},\n"

#define AT(x, y, width, height) \
    "'anchor': 'top_left', 'offset': [" #x ", " #y "], 'size': [" #width ", " #height "], "

/// Its arguments, one after another.
#define JOIN(...) join((const char *const[]){__VA_ARGS__, NULL})

static inline const char *join(const char *const *parts) {
    const char *whole = "";
    for (; *parts; parts++) {
        whole = test_format("%s%s", whole, *parts);
    }
    return whole;
}

/// A `spy` prints the callbacks in the global `HEARD`. A function `TICK(tick)` runs in each tick.
#define SPY_SCRIPT \
    "HEARD = {click = true, change = true, submit = true}\n" \
    "local Spy = reed.component('spy')\n" \
    "for name in ('click change submit press release hover_enter hover_exit focus blur')" \
    ":gmatch('%S+') do\n" \
    "  Spy['on_' .. name] = function(self, ...)\n" \
    "    if HEARD[name] then print(self.entity.name, name, ...) end\n" \
    "  end\n" \
    "end\n" \
    "reed.component('clock').late_update = function() if TICK then TICK(reed.tick()) end end\n" \
    "reed.create{components = {clock = {}}}:keep_across_scenes()\n" \
    "function place(name)\n" \
    "  local r = reed.ui.rect(reed.find(name))\n" \
    "  local function n(x) return ('%g'):format(math.floor(x * 100 + 0.5) / 100) end\n" \
    "  print(r and ('%s %s %s %s %s'):format(name, n(r.position.x), n(r.position.y),\n" \
    "                                        n(r.size.x), n(r.size.y)) or name .. ' hidden')\n" \
    "end\n"

static inline void write_ui_game(const char *entities, const char *script) {
    write_project(entities);
    test_write("scripts/a_spy.lua", SPY_SCRIPT);
    test_write("scripts/game.lua", script);
}

/// Plays the game for 60 ticks, with any further arguments. Tabs in its output become spaces.
#define PLAY_UI(input, ...) play_ui(input, (const char *const[]){__VA_ARGS__ "", NULL})

static inline ReedProcessResult play_ui(const char *input, const char *const *more) {
    const char *arguments[16] = {REED_PROGRAM, "play", "--headless", "--input=input.txt"};
    size_t count = 4;
    bool has_limit = false;
    for (; **more; more++) {
        has_limit |= strncmp(*more, "--ticks", strlen("--ticks")) == 0;
        arguments[count++] = *more;
    }
    arguments[count] = has_limit ? NULL : "--ticks=60";

    test_write("input.txt", input);
    ReedProcessResult result = program_run(arguments);
    assert_status(result, strstr(result.log.data, "cannot click") ? 1 : 0);
    for (char *tab = result.output.data; (tab = strchr(tab, '\t'));) {
        *tab = ' ';
    }
    return result;
}

/// Fails unless the game prints just this, and logs nothing.
#define assert_plays(input, expected, ...) \
    do { \
        ReedProcessResult played = PLAY_UI(input, __VA_ARGS__); \
        assert_string_equal(played.log.data, ""); \
        assert_string_equal(played.output.data, expected); \
    } while (false)

/// Saves a PNG in which each letter of `rows` is a pixel: r, g, b, w, k for black, or . for clear.
static inline void write_pixels(const char *path, uint32_t width, const char *rows) {
    ReedImage image = reed_image_create(width, (uint32_t)strlen(rows) / width);
    for (uint32_t i = 0; rows[i]; i++) {
        uint8_t *pixel = reed_image_pixel(&image, i % width, i / width);
        for (int part = 0; part < 3; part++) {
            pixel[part] = rows[i] == "rgb"[part] || rows[i] == 'w' ? UINT8_MAX : 0;
        }
        pixel[3] = rows[i] == '.' ? 0 : UINT8_MAX;
    }
    assert_true(reed_image_write_png(&image, path, NULL));
    reed_image_free(&image);
}

/// Puts a font that has Chinese into the project as "chinese.ttc", or skips the test.
static inline void copy_chinese_font(void) {
    const char *path = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
    if (reed_file_info(path).kind != REED_FILE_REGULAR) {
        test_skip("it needs Debian's fonts-wqy-microhei");
    }
    test_write_bytes("chinese.ttc", test_read(path));
}
