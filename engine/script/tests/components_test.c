#include "game.h"

static const char every_field[] =
    "local Probe = reed.component('probe', {speed = 1, on = true, label = 'hi',\n"
    "  place = reed.vec3(1, 2, 3), tint = reed.color('#ff0000'), turn = reed.quat(),\n"
    "  lives = reed.field.integer(3, {min = 0}), mood = reed.field.enum{'idle', 'chase'},\n"
    "  target = reed.field.entity(), cry = reed.field.asset('sound'), marks = {4, 5},\n"
    "  friends = reed.field.list(reed.field.entity), words = reed.field.list('string')})\n";

static void scenes_set_fields_and_dumps_show_what_scripts_made_of_them(void **state) {
    (void)state;
    ReedProcessResult result = PLAY(
        "{'name': 'A', 'components': {'probe': {'speed': 2.5, 'mood': 'chase', 'target': 'b',"
        " 'friends': ['b'], 'cry': 'assets\\\\a.wav'}}}, {'id': 'b', 'name': 'B'}",
        test_format(
            "%s%s", every_field,
            "function Probe:update()\n"
            "  if reed.tick() == 1 then print(self.speed, self.lives, self.on, self.mood,\n"
            "    self.target.name, self.friends[1].name, self.cry, self.place, self.tint) end\n"
            "  self.label = self.label .. '!'\n"
            "  table.insert(self.marks, reed.tick())\n"
            "  self.words = {'x', self.label}\n"
            "  self.place = self.place * 2\n"
            "  self.secret = 1\n"
            "end"),
        "2", "--dump", "dump.json");
    assert_prints(result,
                  "2.5\t3\ttrue\tchase\tB\tB\tassets/a.wav\tvec3(1, 2, 3)\tcolor(1, 0, 0, 1)\n");

    const ReedJsonValue *probe =
        json_at(dumped_entity(parse_json(test_read("dump.json")), "A"), "components.probe");
    assert_string_equal(json_at(probe, "label")->string.text, "hi!!");
    assert_string_equal(json_at(probe, "words.1")->string.text, "hi!!");
    assert_int_equal(json_at(probe, "marks")->count, 4);
    assert_near(json_at(probe, "marks.3")->number, 2, 0);
    assert_vec3_near(json_vec3(probe, "place"), reed_vec3(4, 8, 12), 0);
    assert_null(reed_json_member(probe, "secret"));
}

static void wrong_values_are_named_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"self.speed = 'fast'", "\"speed\" must be a number, not a string"},
        {"self.lives = 1.5", "\"lives\" must be a whole number, not 1.5"},
        {"self.lives = -1", "\"lives\" must be at least 0, not -1"},
        {"self.mood = 'angry'", "must be \"idle\" or \"chase\", not \"angry\""},
        {"self.marks = {1, 'two'}", "item 2 of \"marks\" must be a number"},
        {"self.target = self", "\"target\" must be an entity, not a table"},
        {"self.entity.transform.position = reed.vec3(0/0, 0, 0)", "must be finite, not NaN"},
        {"self.entity.transform.position.y = 1", "v = reed.vec3(v.x, 1, v.z)"},
        {"self.entity.transform:translate(1, 2)", "its z is nothing"},
        {"self.entity.transform.translate(1, 2, 3)", "write transform:translate(...)"},
        {"self.entity.transform.forward = {0, 0, 1}", "transform.forward is read-only"},
        {"print(self.entity.transfrom)", "did you mean \"transform\"?"},
        {"self.entity:add('light', {rnage = 1})", "did you mean \"range\"?"},
        {"self.entity:remove('rigidbody')", "did you mean \"rigid_body\"?"},
        {"reed.find()", "\"name_or_id\" must be a string, not nothing"},
        {"reed.physics.raycast({0, 0, 0}, {0, 1, 0}, 1, {layer = 1})", "has no field \"layer\""},
        {"reed.spawn('prefabs/none.prefab.json')", "prefabs/none.prefab.json"},
        {"reed.component('late')", "components are declared as scripts load"},
        {"reed.wait(1)", "only a function given to start_coroutine can wait"},
        {"print(reed.vec3() + 1)", "cannot add a vec3 and a number"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        const char *script =
            test_format("%sfunction Probe:start() %s end", every_field, cases[i][0]);
        ReedProcessResult result = PLAY(PROBE, script, "1");
        assert_fails(result, cases[i][1]);
        assert_contains(result.log.data, "scripts/main.lua:6: error: ");
    }
}

static void wrong_declarations_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"reed.component('transform')", "the engine uses entity.transform"},
        {"reed.component('a') reed.component('A')", "already declared at scripts/main.lua:1"},
        {"reed.component('my coin')", "letters, digits and underscores"},
        {"reed.component('a', {items = {}})", "declare it with reed.field"},
        {"reed.component('a', {entity = 1})", "cannot be told from self.entity"},
        {"reed.component('a', {n = reed.field.integer('x')})", "must be a whole number"},
        {"reed.component('a', {}, {icon = 'lihgt'})", "nor one of animation, camera"},
        {"reed.component('a', {}, {icon = 'sun', icon_color = 'red'})", "unlike \"red\""},
        {"reed.component('a', {}, {icons = 'sun'})", "not \"icons\""},
        {"reed.system('s', {all = {'transfrom'}})", "did you mean \"transform\"?"},
        {"local x = = 1", "unexpected symbol"},
    };
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        ReedProcessResult result = PLAY("", cases[i][0], "1");
        assert_fails(result, cases[i][1]);
        assert_contains(result.log.data, "scripts/main.lua:1: error: ");
        assert_fails(REED("check"), cases[i][1]);
    }
}

static void callbacks_come_in_order(void **state) {
    (void)state;
    assert_prints(
        PLAY(PROBE,
             "local Probe = reed.component('probe')\n"
             "for name in ('init awake on_enable start late_update on_disable on_destroy')\n"
             "    :gmatch('%S+') do\n"
             "  Probe[name] = function(self) print(name, self.entity.name) end\n"
             "end\n"
             "function Probe:update(dt)\n"
             "  print('update', reed.tick(), dt == 1 / 60)\n"
             "  if reed.tick() == 2 then self.entity:destroy() end\n"
             "end",
             "3"),
        "init\tA\nawake\tA\non_enable\tA\nstart\tA\nupdate\t1\ttrue\nlate_update\tA\n"
        "update\t2\ttrue\non_disable\tA\non_destroy\tA\n");
}

static void an_error_disables_one_component_and_the_game_goes_on(void **state) {
    (void)state;
    ReedProcessResult result = PLAY(PROBE ", {'name': 'B', 'components': {'probe': {}}}",
                                    "local Probe = reed.component('probe')\n"
                                    "local function helper(self) return self.missing.field end\n"
                                    "function Probe:update()\n"
                                    "  if self.entity.name == 'A' then helper(self) end\n"
                                    "  print(self.entity.name, reed.find('A').probe.enabled)\n"
                                    "end",
                                    "2");
    assert_fails(result, "scripts/main.lua:2: error: attempt to index a nil value");
    assert_contains(result.log.data, "in update of component \"probe\" on entity \"A\"");
    assert_contains(result.log.data, "main.lua:2: in function 'helper'\n    scripts/main.lua:4:");
    assert_string_equal(result.output.data, "B\tfalse\nB\tfalse\n");

    assert_fails(PLAY(PROBE,
                      "reed.component('bad').update = function() error('no') end\n" AT_START(
                          "reed.create{components = {bad = {}}}"),
                      "3"),
                 "component \"bad\" on an unnamed entity");
}

static void a_destroyed_entity_answers_sensibly_or_says_so(void **state) {
    (void)state;
    ReedProcessResult result =
        PLAY(PROBE,
             AT_START("local e = reed.create{name = 'E', components = {light = {}}}\n"
                      "local light = e.light e:destroy()\n"
                      "self:after(0.1, function() reed.create{components = {light = {}}}\n"
                      "  e:destroy() e:send('hello') print(e.alive, e.name, e.light, e.parent)\n"
                      "  print(pcall(function() return light.range end))\n"
                      "  print(pcall(e.set_active, e, true))\n"
                      "  e.transform:translate(1, 0, 0) end)"),
             "10");
    assert_contains(result.output.data, "false\t\tnil\tnil\n");
    assert_contains(result.output.data, "cannot use the light of a destroyed entity");
    assert_contains(result.output.data, "entity.set_active: the entity is destroyed");
    assert_fails(result, "main.lua:8: error: cannot use the transform of a destroyed entity");
}

static void transforms_follow_their_parents(void **state) {
    (void)state;
    assert_prints(
        PLAY(
            PROBE,
            AT_START("local function near(v, ...) assert(v:distance(...) < 1e-5, tostring(v)) end\n"
                     "local t = self.entity.transform\n"
                     "t:rotate(0, 90, 0) near(t.forward, -1, 0, 0)\n"
                     "t:translate(reed.vec3(0, 0, -2)) near(t.position, -2, 0, 0)\n"
                     "local child = reed.create{name = 'C', parent = self.entity}\n"
                     "child.transform.position = {1, 0, 0}\n"
                     "near(child.transform.world_position, -2, 0, -1)\n"
                     "child.transform.world_position = {0, 0, 0}\n"
                     "near(child.transform.position, 0, 0, 2)\n"
                     "child.transform:look_at(5, 0, 0) near(child.transform.forward, 1, 0, 0)\n"
                     "near(reed.quat(0, 90, 0) * reed.vec3(1, 0, 0), 0, 0, -1)\n"
                     "print(self.entity:child('C') == child, child.parent == self.entity)"),
            "0"),
        "true\ttrue\n");
}

static void a_system_gets_the_entities_of_its_aspect(void **state) {
    (void)state;
    assert_prints(
        PLAY(PROBE ", {'name': 'B', 'components': {'probe': {'n': 7}}},"
                   "{'name': 'C', 'components': {'probe': {}, 'light': {}}}",
             "local S = reed.system('s', {all = {'probe', 'transform'}, exclude = {'light'}})\n"
             "reed.component('probe', {n = 1})\n"
             "function S:on_added(e) print('+' .. e.name) end\n"
             "function S:on_removed(e) print('-' .. e.name) end\n"
             "function S:update(dt, entities, probes, transforms)\n"
             "  for i, e in ipairs(entities) do print(e.name, probes[i].n, transforms[i].entity == "
             "e) end\n"
             "  entities[1]:add('light')\n"
             "end",
             "2"),
        "+A\n+B\nA\t1\ttrue\nB\t7\ttrue\n-A\nB\t7\ttrue\n-B\n");
}

static void timers_tweens_and_coroutines_count_ticks(void **state) {
    (void)state;
    assert_prints(
        PLAY(PROBE,
             "local Probe = reed.component('probe', {n = reed.field.integer(0)})\n"
             "local function say(what) return function() print(what, reed.tick()) end end\n"
             "function Probe:start()\n"
             "  local t = self.entity.transform\n"
             "  self:after(1, say 'after')\n"
             "  self:after(0.1, say 'never'):cancel()\n"
             "  self:every(0.5, say 'every')\n"
             "  self:tween(self, {n = 8}, 0.5)\n"
             "  local move = self:tween(t, {position = {4, 0, 0}}, 0.5, {ease = 'in_quad'})\n"
             "  reed.start_coroutine(function()\n"
             "    reed.wait_ticks(15) print(t.position, self.n)\n"
             "    reed.wait_until(move) print(t.position, self.n, reed.tick())\n"
             "    reed.wait(0.5) self.entity:destroy()\n"
             "    reed.time.scale = 0.5 reed.wait(1) say 'slow'()\n"
             "    reed.time.scale = 0 reed.after(0.01, say 'frozen')\n"
             "    reed.wait(1, {unscaled = true}) say 'real'() reed.quit()\n"
             "    reed.wait_ticks() say 'too late'()\n"
             "  end)\n"
             "end",
             "1000"),
        "vec3(1, 0, 0)\t4\nevery\t30\nvec3(4, 0, 0)\t8\t30\nafter\t60\nevery\t60\nslow\t180\n"
        "real\t240\n");
}

static void events_reach_components_and_a_handlers_error_is_its_own(void **state) {
    (void)state;
    test_write("prefabs/p.prefab.json", json("{'entities': [{'components': {'ear': {}}}]}"));
    ReedProcessResult result = PLAY(
        PROBE,
        "local Ear = reed.component('ear', {size = 1})\n"
        "function Ear:init() self.heard = 0 end\n"
        "function Ear:on_noise(n) self.heard = self.heard + n print(self.size, self.heard) "
        "end\n" AT_START(
            "local a = reed.spawn('prefabs/p.prefab.json', {components = {ear = {size = 2}}})\n"
            "reed.spawn('prefabs/p.prefab.json')\n"
            "a:send('noise', 5) reed.broadcast('noise', 1) a:send('noise', {})\n"
            "reed.broadcast('noise', 1) print(#reed.find_all('ear'))"),
        "0");
    assert_string_equal(result.output.data, "2\t5\n2\t6\n1\t1\n1\t2\n2\n");
    assert_fails(result, "in on_noise of component \"ear\"");
}

static void a_collision_handler_may_cast_a_ray_and_destroy(void **state) {
    (void)state;
    assert_prints(
        PLAY("{'name': 'Floor', 'components': {'collider': {'size': [9, 1, 9]}}},"
             "{'name': 'Gate', 'components': {'transform': {'position': [0, 3, 0]},"
             " 'collider': {'trigger': true}}},"
             "{'name': 'A', 'components': {'transform': {'position': [0, 5, 0]}, 'probe': {},"
             " 'collider': {}, 'rigid_body': {'mass': 3}}}",
             "local Probe = reed.component('probe')\n"
             "function Probe:on_trigger_enter(other) print('in', other.name) end\n"
             "function Probe:on_trigger_exit(other) print('out', other.name) end\n"
             "function Probe:on_collision_enter(other, contact)\n"
             "  local hit = reed.physics.raycast({3, 2, 0}, {0, -1, 0}, 10)\n"
             "  print(other.name, contact.normal.y > 0.99, hit.entity == other,\n"
             "    ('%.2f'):format(hit.distance), reed.physics.raycast({3, 2, 0}, {0, 1, 0}, 10))\n"
             "  print(('%.1f kg'):format(contact.impulse / contact.speed))\n"
             "  self.entity:destroy()\n"
             "end\n"
             "function Probe:on_destroy() print('gone') end",
             "120"),
        "in\tGate\nout\tGate\nFloor\ttrue\ttrue\t1.50\tnil\n3.0 kg\ngone\n");
}

static void test_a_tween_that_overshoots_a_limit_rests_at_its_end(void **state) {
    (void)state;
    assert_prints(
        PLAY(PROBE,
             AT_START(
                 "local light = self.entity:add('light') self:tween(light, {intensity = 0}, 0.5, "
                 "{ease = 'out_back', on_done = function() print(light.intensity) end})"),
             "40"),
        "0.0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_tween_that_overshoots_a_limit_rests_at_its_end),
        cmocka_unit_test(scenes_set_fields_and_dumps_show_what_scripts_made_of_them),
        cmocka_unit_test(wrong_values_are_named_with_their_line),
        cmocka_unit_test(wrong_declarations_are_refused),
        cmocka_unit_test(callbacks_come_in_order),
        cmocka_unit_test(an_error_disables_one_component_and_the_game_goes_on),
        cmocka_unit_test(a_destroyed_entity_answers_sensibly_or_says_so),
        cmocka_unit_test(transforms_follow_their_parents),
        cmocka_unit_test(a_system_gets_the_entities_of_its_aspect),
        cmocka_unit_test(timers_tweens_and_coroutines_count_ticks),
        cmocka_unit_test(events_reach_components_and_a_handlers_error_is_its_own),
        cmocka_unit_test(a_collision_handler_may_cast_a_ray_and_destroy),
    };
    return RUN_TESTS(tests);
}
