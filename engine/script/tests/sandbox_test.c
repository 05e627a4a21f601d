#include "game.h"

/// A second component shows that the game went on.
static ReedProcessResult play_runaway(const char *body, const char *limit) {
    return PLAY("{'name': 'A', 'components': {'probe': {}, 'witness': {}}}",
                test_format(AT_START("%s") " reed.component('witness').late_update ="
                                           " function() print(#('alive'):rep(9999)) end",
                            body),
                "1", "--set", limit);
}

static void endless_loops_are_stopped_wherever_they_hide(void **state) {
    (void)state;
    static const char *const loops[] = {
        "while true do end",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        ("coroutine.wrap(function() local x <close> = setmetatable({}, {__close = function() while "
         "true do end end}) while true do end end)()"),
        "self:start_coroutine(function() while true do end end)",
        "self:after(0, function() while true do end end)",
        "while true do self.entity:send('nothing') end",
        "table.sort({1, 2}, function() while true do end end)",
        "('a'):rep(200):find(('.-'):rep(20) .. 'b')",
        "('a'):rep(200):gsub(('.-'):rep(20) .. 'b', {})",
        "for _ in ('a'):rep(200):gmatch(('.-'):rep(20) .. 'b') do end",
        ("function Probe:on_echo() end; ('x' .. ('a'):rep(200) .. 'c'):gsub('[x]?' .. "
         "('a-'):rep(20) .. '%f[a]', function() self.entity:send('echo') end)"),
    };
    for (size_t i = 0; i < REED_COUNT(loops); i++) {
        ReedProcessResult result =
            play_runaway(test_format(";%s", loops[i]), "script.time_limit=0.05");
        assert_fails(result, "scripts/main.lua:2: error: stopped an endless loop");
        assert_contains(result.log.data, "component \"probe\"");
        assert_string_equal(result.output.data, "49995\n");
    }

    assert_fails(PLAY("", "repeat until false", "1", "--set", "script.time_limit=0.05"),
                 "scripts/main.lua:1: error: stopped an endless loop");
}

static void runaway_memory_is_stopped(void **state) {
    (void)state;
    static const char *const hogs[] = {
        "local list while true do list = {list} end",
        "self.list = {} while true do self.list = {self.list} end",
        "while true do hoard = {hoard} end",
        "while true do pcall(function() while true do hoard = {hoard} end end) end",
        "local text = 'x' while true do text = text .. text end",
        "local text = ('x'):rep(1 << 40)",
    };
    for (size_t i = 0; i < REED_COUNT(hogs); i++) {
        ReedProcessResult result = play_runaway(hogs[i], "script.memory_limit=8");
        assert_fails(result, "error: stopped runaway memory");
        assert_contains(result.log.data, "scripts/main.lua:");
        assert_string_equal(result.output.data, "49995\n");
    }

    assert_prints(play_runaway("for i = 1, 300 do local text = ('x'):rep(1024):rep(1024) end",
                               "script.memory_limit=8"),
                  "49995\n");
}

static void what_could_not_be_stopped_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"local function f() f() end f()", "stack overflow"},
        {"function Probe:on_echo() self.entity:send('echo') end self:on_echo()", "stack overflow"},
        {"setmetatable({}, {__gc = function() while true do end end})", "cannot use __gc"},
        {"table.move({}, 1, 1 << 60, 2)", "too many items"},
        {"collectgarbage('stop')", "invalid option"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedProcessResult result = play_runaway(cases[i][0], "script.time_limit=20");
        assert_fails(result, cases[i][1]);
        assert_string_equal(result.output.data, "49995\n");
    }
}

static void a_coroutine_closes_itself_only_where_it_could_yield(void **state) {
    (void)state;
    assert_prints(
        PLAY("",
             "print(coroutine.resume(coroutine.create(function()\n"
             "  local x <close> = setmetatable({}, {__close = function() print('closed') end})\n"
             "  pcall(coroutine.close) print('on') end)))",
             "0"),
        "closed\ntrue\n");

    // Jumping out of `send` would skip the end of the engine's own call.
    assert_fails(PLAY(PROBE,
                      AT_START("function Probe:on_end() coroutine.close(coroutine.running()) end\n"
                               "coroutine.wrap(function() self.entity:send('end') end)()"),
                      "1"),
                 "main.lua:2: error: a coroutine can close itself only");
}

static void wrap_passes_on_an_error_from_closing(void **state) {
    (void)state;
    assert_prints(
        PLAY("",
             "print(pcall(coroutine.wrap(function()\n"
             "  local x <close> = setmetatable({}, {__close = function() error('second', 0) end})\n"
             "  error('first') end)))",
             "0"),
        "false\tsecond\n");
}

static void scripts_reach_nothing_outside_the_project(void **state) {
    (void)state;
    test_write("outside.lua", "print('escaped')");
    test_write("game/reed.json", "{}");
    test_write("game/scenes/main.scene.json", "{}");
    test_write("game/scripts/main.lua",
               "print(io, os, debug, package, dofile, loadfile, string.dump)\n"
               "print(select(2, load('\\27Lua', 'chunk', 'b')), load('return 1 + 1')())\n"
               "print((pcall(require, '../outside')), (pcall(require, 'link')))\n"
               "print((pcall(reed.save.write, '../outside', 1)))");
    assert_int_equal(RUN("ln", "-s", "../outside.lua", "game/link.lua").status, 0);
    assert_prints(REED("play", "game", "--headless", "--ticks", "0"),
                  "nil\tnil\tnil\tnil\tnil\tnil\tnil\n"
                  "attempt to load a binary chunk (mode is 't')\t2\nfalse\tfalse\nfalse\n");
}

static const char random_game[] =
    "local Probe = reed.component('probe', {note = '', path = reed.field.list('number')})\n"
    "function Probe:update()\n"
    "  local keys, order = {[print] = 1, [math.sin] = 2, [self.entity] = 3}, {}\n"
    "  for i = 4, 20 do keys[i % 2 == 0 and {} or 'key' .. i] = i end\n"
    "  for _, value in pairs(keys) do order[#order + 1] = value end\n"
    "  self.note = table.concat(order, ' ') .. ('%s'):format(keys) .. tostring(print)\n"
    "  self.path[1] = math.random()\n"
    "  if reed.tick() % 20 == 0 then\n"
    "    local box = reed.create{components = {collider = {}, rigid_body = {},\n"
    "      transform = {position = {math.random(-2, 2), 3, math.random()}}}}\n"
    "    reed.after(math.random(2, 9), function() box:destroy() end)\n"
    "  end\n"
    "end";

static const char *hash_of(const char *script, const char *seed, const char *threads) {
    ReedProcessResult result =
        PLAY(PROBE ", {'components': {'collider': {'size': [20, 1, 20]}}}", script, "1000",
             "--seed", seed, "--set", threads, "--dump", "-");
    const ReedJsonValue *dump = parse_json(reed_bytes_string(assert_status(result, 0).output));
    return json_at(dump, "hash")->string.text;
}

static void one_seed_gives_one_hash_on_any_number_of_threads(void **state) {
    (void)state;
    const char *hash = hash_of(random_game, "7", "threads=1");
    assert_string_equal(hash_of(random_game, "7", "threads=2"), hash);
    assert_string_equal(hash_of(random_game, "7", "threads=8"), hash);
    assert_string_not_equal(hash_of(random_game, "8", "threads=1"), hash);

    static const char *const changes[] = {"self.note = 'other'", "self.path[2] = 1"};
    for (size_t i = 0; i < REED_COUNT(changes); i++) {
        const char *script =
            test_format("%s function Probe:late_update() %s end", random_game, changes[i]);
        assert_string_not_equal(hash_of(script, "7", "threads=1"), hash);
    }
}

static void sorting_is_stable_and_random_numbers_are_even(void **state) {
    (void)state;
    assert_prints(PLAY("",
                       "local list, counts = {}, {0, 0, 0}\n"
                       "for i = 1, 3000 do list[i] = {key = math.random(3), place = i} end\n"
                       "table.sort(list, function(a, b) return a.key < b.key end)\n"
                       "for i, b in ipairs(list) do local a = list[i - 1]\n"
                       "  assert(not a or a.key < b.key or a.key == b.key and a.place < b.place)\n"
                       "  counts[b.key] = counts[b.key] + 1 end\n"
                       "print(#list, math.min(table.unpack(counts)) > 900)",
                       "0"),
                  "3000\ttrue\n");
}

static void test_timers_that_multiply_are_stopped_together(void **state) {
    (void)state;
    ReedProcessResult result =
        PLAY("",
             "local function f() reed.after(0, f) reed.after(0, f) end reed.after(0, f)\n"
             "reed.after(0.9, function() print('alive') end)",
             "60", "--set", "script.memory_limit=8");
    assert_fails(result, "stopped runaway memory");
    assert_null(strstr(strstr(result.log.data, "stopped runaway") + 1, "stopped runaway"));
    assert_string_equal(result.output.data, "alive\n");
}

static void gsub_takes_tables_and_library_functions(void **state) {
    (void)state;
    assert_prints(PLAY("",
                       "print(('a=1 b=2 c=3'):gsub('(%a)=(%d)', {a = 'x', b = false, c = 7}))\n"
                       "print(('ab2 c3'):gsub('(%a+)(%d)', string.rep))",
                       "0"),
                  "x b=2 7\t3\nabab ccc\t2\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_timers_that_multiply_are_stopped_together),
        cmocka_unit_test(endless_loops_are_stopped_wherever_they_hide),
        cmocka_unit_test(runaway_memory_is_stopped),
        cmocka_unit_test(what_could_not_be_stopped_is_refused),
        cmocka_unit_test(a_coroutine_closes_itself_only_where_it_could_yield),
        cmocka_unit_test(wrap_passes_on_an_error_from_closing),
        cmocka_unit_test(scripts_reach_nothing_outside_the_project),
        cmocka_unit_test(one_seed_gives_one_hash_on_any_number_of_threads),
        cmocka_unit_test(sorting_is_stable_and_random_numbers_are_even),
        cmocka_unit_test(gsub_takes_tables_and_library_functions),
    };
    return RUN_TESTS(tests);
}
