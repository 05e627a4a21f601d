// `reed merge` on scenes and prefabs.
#include "program.h"

#include <reed/hash.h>

/// JSON on one line, with single quotes and no spaces.
static const char *squeeze(const char *text) {
    char *squeezed = reed_arena_string(test_arena(), reed_string(text));
    size_t length = 0;
    for (; *text; text++) {
        if (*text > ' ') {
            squeezed[length++] = *text == '"' ? '\'' : *text;
        }
    }
    squeezed[length] = '\0';
    return squeezed;
}

static void write_scene(const char *path, const char *entities) {
    test_write(path,
               entities ? json(test_format("{'format': 1, 'entities': [%s]}", entities)) : "");
}

static void assert_entities(const char *path, const char *entities) {
    assert_string_equal(strstr(squeeze(test_read(path).text), "'entities'"),
                        squeeze(test_format("'entities': [%s]}", entities)));
}

/// The files have no suffix, as git's do not. Returns the log.
static const char *merge(const char *base, const char *ours, const char *theirs, int status) {
    write_scene("base", base);
    write_scene("ours", ours);
    write_scene("theirs", theirs);
    return assert_status(REED("merge", "base", "ours", "theirs"), status).log.data;
}

enum {
    ENTITY_COUNT = 201,
    OURS = 1,
    THEIRS = 2,
};

typedef enum Edit {
    EDIT_ADD,
    EDIT_DELETE,
    EDIT_NAME,
    EDIT_PARENT,
    EDIT_JOIN_GROUP,
    EDIT_LEAVE_GROUP,
    EDIT_POSITION,
    EDIT_SCALE,
    EDIT_ADD_CAMERA,
    EDIT_INTENSITY,
    EDIT_RANGE,
    EDIT_UNKNOWN_X,
    EDIT_UNKNOWN_Y,
    EDIT_OVERRIDE,
    EDIT_REMOVE_INNER,
    EDIT_COUNT
} Edit;

/// Which side, if any, makes each edit to each entity; and the one that each side moves.
typedef struct Plan {
    uint8_t sides[ENTITY_COUNT][EDIT_COUNT];
    uint32_t to_front, to_back;
    bool has_ids;
} Plan;

/// Every fourth entity stays where it is, and may be a parent.
static Plan plan_edits(uint64_t seed, bool has_ids) {
    ReedRandom random = {seed};
    Plan plan = {.to_front = 4 * (2 + reed_random_below(&random, 40)) + 3, .has_ids = has_ids};
    plan.to_back = plan.to_front + 8;
    for (uint32_t i = 0; i < ENTITY_COUNT; i++) {
        uint8_t *sides = plan.sides[i];
        if (i % 4 == 1 || (i % 4 == 2 && reed_random_below(&random, 2))) {
            sides[i % 4 == 1 ? EDIT_ADD : EDIT_DELETE] = OURS + reed_random_below(&random, 2);
            continue;
        }
        for (Edit edit = has_ids ? EDIT_NAME : EDIT_JOIN_GROUP; edit < EDIT_COUNT; edit++) {
            uint32_t side = reed_random_below(&random, 6);
            sides[edit] = side <= THEIRS ? side : 0;
        }
    }
    return plan;
}

/// Writes it in canonical order, with the edits of the sides in `mask`.
static void write_entity(ReedText *text, const Plan *plan, uint32_t i, uint32_t mask) {
    bool is[EDIT_COUNT];
    for (Edit edit = 0; edit < EDIT_COUNT; edit++) {
        is[edit] = (plan->sides[i][edit] & mask) != 0;
    }
    if (is[EDIT_DELETE] || (plan->sides[i][EDIT_ADD] && !is[EDIT_ADD])) {
        return;
    }

    reed_text_add(text, text->length > 0 ? ", {" : "{");
    reed_text_add(text, plan->has_ids ? test_format("'id': 'e%u', ", i) : "");
    reed_text_format(text, "'name': '%s%u', ", is[EDIT_NAME] ? "New" : "Old", i);
    reed_text_add(text,
                  is[EDIT_PARENT] && i > 0 ? test_format("'parent': 'e%u', ", i / 8 * 4) : "");
    reed_text_format(text, "'groups': ['a'%s%s], ", is[EDIT_LEAVE_GROUP] ? "" : ", 'b'",
                     is[EDIT_JOIN_GROUP] ? ", 'c'" : "");

    bool is_instance = i % 3 == 0;
    reed_text_format(text, "%s'components': {'transform': {'position': [%u, %d, 1]%s}, ",
                     is_instance ? "'prefab': 'p.prefab.json', " : "", i, is[EDIT_POSITION],
                     is[EDIT_SCALE] ? ", 'scale': [2, 2, 2]" : "");
    reed_text_format(text, "%s'light': {%s'range': %d}, 'odd': {%s'y': %d}}",
                     is[EDIT_ADD_CAMERA] ? "'camera': {}, " : "",
                     is[EDIT_INTENSITY] ? "'intensity': 7, " : "", 2 + is[EDIT_RANGE],
                     is[EDIT_UNKNOWN_X] ? "" : "'x': 1.0, ", is[EDIT_UNKNOWN_Y]);
    if (is_instance && (is[EDIT_OVERRIDE] || is[EDIT_REMOVE_INNER])) {
        reed_text_format(text, ", 'overrides': {%s%s%s}",
                         is[EDIT_OVERRIDE] ? "'bulb': {'light': {'range': 4}}" : "",
                         is[EDIT_OVERRIDE] && is[EDIT_REMOVE_INNER] ? ", " : "",
                         is[EDIT_REMOVE_INNER] ? "'shade': null" : "");
    }
    reed_text_add(text, "}");
}

static const char *version_of(const Plan *plan, uint32_t mask) {
    uint32_t first = mask & OURS ? plan->to_front : ENTITY_COUNT;
    uint32_t last = mask & THEIRS ? plan->to_back : ENTITY_COUNT;
    ReedText text = {0};
    if (first < ENTITY_COUNT) {
        write_entity(&text, plan, first, mask);
    }
    for (uint32_t i = 0; i < ENTITY_COUNT; i++) {
        if (i != first && i != last) {
            write_entity(&text, plan, i, mask);
        }
    }
    if (last < ENTITY_COUNT) {
        write_entity(&text, plan, last, mask);
    }

    const char *entities = test_format("%s", text.text);
    reed_text_free(&text);
    return entities;
}

static void test_random_disjoint_edits_merge_into_both(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        Plan plan = plan_edits(seed, seed % 3 != 0);
        uint32_t first = OURS + seed % 2;
        merge(version_of(&plan, 0), version_of(&plan, first),
              version_of(&plan, OURS + THEIRS - first), 0);
        assert_entities("ours", version_of(&plan, OURS | THEIRS));
    }
}

typedef struct Case {
    const char *base, *ours, *theirs, *merged;
    const char *conflict; ///< Null when there is none.
} Case;

#define LIGHT(range) "'components': {'light': {'range': " #range "}}"
#define AT(x) "'components': {'transform': {'position': [" #x ", 0, 0]}}"
#define LAMP "'id': 'a', 'prefab': 'lamp.prefab.json'"
#define BULB(range) "'overrides': {'bulb': {'light': {'range': " #range "}}}"

static const Case conflicts[] = {
    {"{'id': 'a', 'name': 'A', " LIGHT(1) "}", "{'id': 'a', 'name': 'A', " LIGHT(2) "}",
     "{'id': 'a', 'name': 'B', " LIGHT(3) "}", "{'id': 'a', 'name': 'B', " LIGHT(2) "}",
     "both changed light.range of entity \"A\" (a); ours is kept. Ours: 2. Theirs: 3."},
    {"{'id': 'a', 'components': {'transform': {'scale': [2, 2, 2]}}}", "{'id': 'a'}",
     "{'id': 'a', 'components': {'transform': {'scale': [3, 3, 3]}}}", "{'id': 'a'}",
     "Ours: [1, 1, 1], the default. Theirs: [3, 3, 3]."},
    {"{" LAMP ", " AT(1) "}", "{" LAMP "}", "{" LAMP ", " AT(2) "}", "{" LAMP "}",
     "Ours: not set. Theirs: [2, 0, 0]."},
    {"{'id': 'p'}, {'id': 'a', 'parent': 'p'}, {'id': 'b', 'parent': 'p'}", "",
     "{'id': 'p'}, {'id': 'a', 'parent': 'p', 'tag': 't'}, {'id': 'b', 'parent': 'p'}",
     "{'id': 'p'}, {'id': 'a', 'parent': 'p', 'tag': 't'}",
     "we deleted entity \"a\", which they edited"},
    {"{'id': 'a', " LIGHT(1) "}", "{'id': 'a'}", "{'id': 'a', " LIGHT(2) "}",
     "{'id': 'a', " LIGHT(2) "}",
     "we deleted light of entity \"a\", which they edited; it is kept. Ours: deleted."},
    {"{'id': 'a', " LIGHT(1) "}", "{'id': 'a', 'disabled': ['light'], " LIGHT(1) "}", "{'id': 'a'}",
     "{'id': 'a', 'disabled': ['light'], " LIGHT(1) "}", "they deleted light of entity \"a\""},
    {"{'id': 'a'}", "{'id': 'a'}, {'name': 'N', 'parent': 'a'}", "",
     "{'id': 'a'}, {'name': 'N', 'parent': 'a'}",
     "they deleted entity \"a\", which we gave a child, entity \"N\""},
    {"{'id': 'a'}, {'id': 'b'}", "{'id': 'b'}",
     "{'id': 'a'}, {'id': 'b', 'components': {'follower': {'leader': 'a'}}}",
     "{'id': 'a'}, {'id': 'b', 'components': {'follower': {'leader': 'a'}}}",
     "we deleted entity \"a\", to which they added a reference in entity \"b\""},
    {"{'id': 'a'}, {'id': 'b'}", "{'id': 'a', 'parent': 'b'}, {'id': 'b'}",
     "{'id': 'a'}, {'id': 'b', 'parent': 'a', " AT(1) "}",
     "{'id': 'a', 'parent': 'b'}, {'id': 'b'}",
     "they put entity \"b\" under entity \"a\", which makes a parent cycle"},
    {"{'id': 'a'}, {'id': 'b'}", "{'id': 'a', " AT(1) "}, {'id': 'b'}",
     "{'id': 'a', 'parent': 'b', " AT(2) "}, {'id': 'b'}", "{'id': 'a', " AT(1) "}, {'id': 'b'}",
     "both changed parent and transform of entity \"a\""},
    {"{'id': 'a'}, {'id': 'b'}", "{'id': 'a'}, {'id': 'b', 'tag': 't'}",
     "{'id': 'a', 'tag': 't'}, {'id': 'b'}", "{'id': 'a'}, {'id': 'b', 'tag': 't'}",
     "they gave entity \"a\" the tag that we gave entity \"b\""},
    {"{" LAMP "}", "{" LAMP ", 'overrides': {'bulb': null}}", "{" LAMP ", " BULB(2) "}",
     "{" LAMP ", " BULB(2) "}", "we deleted overrides.bulb of entity \"a\", which they edited"},
    {"{" LAMP "}", "{" LAMP ", 'overrides': {'bulb': null}}",
     "{" LAMP "}, {'id': 'b', 'parent': 'a/bulb'}", "{" LAMP "}, {'id': 'b', 'parent': 'a/bulb'}",
     "we deleted bulb of entity \"a\", which they gave a child"},
    {"{" LAMP "}", "{'id': 'a'}", "{" LAMP ", " BULB(2) "}", "{'id': 'a'}",
     "both changed prefab and overrides of entity \"a\""},
    {"{'id': 'a'}, {'id': 'b'}, {'id': 'c'}, {'id': 'd'}, {'id': 'e'}",
     "{'id': 'c'}, {'id': 'a'}, {'id': 'b'}, {'id': 'd'}, {'id': 'e'}",
     "{'id': 'a'}, {'id': 'b'}, {'id': 'd'}, {'id': 'e'}, {'id': 'c'}",
     "{'id': 'c'}, {'id': 'a'}, {'id': 'b'}, {'id': 'd'}, {'id': 'e'}", "both moved entity \"c\""},
    {NULL, "{'name': 'A', " LIGHT(1) "}, {'name': 'B'}",
     "{'name': 'A', " LIGHT(2) "}, {'name': 'B'}, {'name': 'C'}",
     "{'name': 'A', " LIGHT(1) "}, {'name': 'B'}, {'name': 'C'}", "light.range of entity \"A\""},
};

static void write_game(void) {
    write_project("");
    write_scene("lamp.prefab.json", "{'name': 'Lamp'}, {'id': 'bulb', " LIGHT(1) "}");
    test_write("scripts/follower.lua",
               "reed.component('follower', {leader = reed.field.entity(), motto = '', pace = 1})");
}

static void test_each_conflict_is_named_and_leaves_a_file_that_loads(void **state) {
    (void)state;
    write_game();
    for (const Case *test = conflicts; test < conflicts + REED_COUNT(conflicts); test++) {
        const char *log = merge(test->base, test->ours, test->theirs, 1);
        assert_contains(log, test->conflict);
        assert_contains(log, "but for 1 conflict;");
        assert_entities("ours", test->merged);
        test_write(test_format("scenes/%d.scene.json", (int)(test - conflicts)),
                   test_read("ours").text);
    }
    assert_contains(REED_OK("check").log.data, "a merge has left conflicts here");

    const ReedJsonValue *scene = parse_json(test_read("scenes/0.scene.json"));
    assert_int_equal(json_at(scene, "conflicts.0.base")->number, 1);
    assert_int_equal(json_at(scene, "conflicts.0.ours")->number, 2);
    assert_int_equal(json_at(scene, "conflicts.0.theirs")->number, 3);
}

static const Case agreements[] = {
    // Identical twins, and a rename.
    {"{'name': 'T'}, {'name': 'T'}, {'name': 'A', " LIGHT(1) "}",
     "{'name': 'T', " AT(1) "}, {'name': 'T'}, {'name': 'B', " LIGHT(1) "}",
     "{'name': 'T'}, {'name': 'T', " AT(2) "}, {'name': 'A', " LIGHT(2) "}",
     "{'name': 'T', " AT(1) "}, {'name': 'T', " AT(2) "}, {'name': 'B', " LIGHT(2) "}"},
    // Each gives an entity an id, and one that only gained an id is not edited.
    {"{'name': 'A'}, {'name': 'B'}", "{'id': 'x', 'name': 'A'}, {'id': 'b', 'name': 'B'}",
     "{'id': 'y', 'name': 'A'}, {'id': 'c', 'parent': 'y'}",
     "{'id': 'x', 'name': 'A'}, {'id': 'c', 'parent': 'x'}"},
    // A reference by place still means the same entity.
    {"{'name': 'A'}", "{'name': 'N', " AT(1) "}, {'name': 'A'}",
     "{'name': 'A'}, {'id': 'c', 'parent': '#0'}",
     "{'name': 'N', " AT(1) "}, {'id': '#0', 'name': 'A'}, {'id': 'c', 'parent': '#0'}"},
    // One takes an override back while the other adds one.
    {"{" LAMP ", " BULB(2) "}", "{" LAMP "}",
     "{" LAMP ", 'overrides': {'bulb': {'light': {'range': 2, 'intensity': 3}}}}",
     "{" LAMP ", 'overrides': {'bulb': {'light': {'intensity': 3}}}}"},
    // Text is no reference, and a script's default may be another on their side.
    {"{'id': 'a'}, {'id': 'b'}", "{'id': 'b'}",
     "{'id': 'a'}, {'id': 'b', 'components': {'follower': {'motto': 'a', 'pace': 1}}}",
     "{'id': 'b', 'components': {'follower': {'motto': 'a', 'pace': 1}}}"},
    // Another spelling is no edit.
    {"{'id': 'a', " LIGHT(1) "}", "",
     "/* ! */ {'Components': {'LIGHT': {'Range': 1.0,}, 'transform': {'scale': [1, 1, 1]}},"
     " 'active': true, 'ID': 'a'}",
     ""},
};

static void test_different_things_do_not_conflict(void **state) {
    (void)state;
    write_game();
    for (const Case *test = agreements; test < agreements + REED_COUNT(agreements); test++) {
        merge(test->base, test->ours, test->theirs, 0);
        assert_entities("ours", test->merged);
    }
}

static void test_a_value_that_will_not_load_is_kept_with_a_warning(void **state) {
    (void)state;
    const char *log =
        merge("{'id': 'a'}", "{'id': 'a', 'name': 'A'}", "{'id': 'a', " LIGHT('x') "}", 0);
    assert_contains(log, "ours: warning: entity \"A\" will not load: \"range\" must be a number");
    assert_entities("ours", "{'id': 'a', 'name': 'A', " LIGHT('x') "}");
}

static void test_a_prefab_keeps_one_root(void **state) {
    (void)state;
    write_scene("base", NULL);
    write_scene("ours", "{'id': 'a'}");
    write_scene("theirs", "{'id': 'b'}");
    assert_contains(
        assert_status(REED("merge", "base", "ours", "theirs", "--path=p.prefab.json"), 1).log.data,
        "both gave the prefab a new root");
    assert_entities("ours", "{'id': 'a'}, {'id': 'b'}");
}

static void test_bad_input_leaves_ours_alone(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"{'entities': [\n<<<<<<<", "a.scene.json (theirs):2:"},
        {"", "(theirs)"},
        {"{'format': 9, 'entities': []}", "use a later Reed"},
        {"{'roughness': 1}", "no scene or prefab"},
        {"{'entities': [{'id': 'a'}, {'id': 'a'}]}", "ids must differ"},
        {"{'entities': [{'name': 'A', 'name': 'B'}]}", "given twice"},
        {"{'entities': [{'components': [1]}]}", "must be an object"},
    };
    test_write("reed.json", "<<<<<<<");
    write_scene("base", "");
    write_scene("ours", "{ 'id': 'mine' }");
    ReedString ours = test_read("ours");
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        test_write("theirs", json(cases[i][0]));
        ReedProcessResult result = REED("merge", "base", "ours", "theirs", "--path=a.scene.json");
        assert_contains(assert_status(result, 1).log.data, cases[i][1]);
        assert_string_equal(test_read("ours").text, ours.text);
    }
    assert_contains(assert_status(REED("merge", "gone", "ours", "base"), 1).log.data, "gone");
    assert_status(REED("merge", "base", "ours"), 2);

    // A byte order mark, and a project that does not open, are no obstacles.
    test_write("theirs", json("\xef\xbb\xbf{'entities': [{'id': 'new'}]}\r\n"));
    REED_OK("merge", "base", "ours", "theirs");
    assert_entities("ours", "{'id': 'mine'}, {'id': 'new'}");
}

#define GAME "team/our game"
#define SCENE GAME "/scenes/main.scene.json"
#define GIT(...) \
    RUN("git", "-C", "team", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", \
        __VA_ARGS__)

static void edit_and_commit(const char *script) {
    test_write("edit.lua", test_format("%s editor.save()", script));
    REED_OK("edit", GAME, "--script", "edit.lua", "--headless");
    assert_status(GIT("commit", "-qam", "Edit"), 0);
}

static void test_git_merges_two_branches_as_the_editor_would_save_them(void **state) {
    (void)state;
    test_require_program("git");
    reed_environment_set("GIT_CONFIG_GLOBAL", "/dev/null");
    REED_OK("new", GAME, "--template", "third-person");
    ReedString attributes = test_read(GAME "/.gitattributes");
    assert_status(RUN("git", "init", "-qb", "main", "team"), 0);
    REED_OK("merge", "--install", GAME);
    assert_string_equal(test_read(GAME "/.gitattributes").text, attributes.text);
    assert_status(GIT("add", "."), 0);
    assert_status(GIT("commit", "-qm", "Start"), 0);

    // These are on neighbouring lines, where git's own merge gives up.
    const char *our_edit = "editor.set(editor.find('Sun'), 'transform', 'position', {1, 2, 3})";
    const char *their_edit =
        "editor.set(editor.find('Sun'), 'transform', 'rotation', {-30, 0, 0})"
        "editor.set(editor.find('Sun'), 'light', 'color', '#ff8000')"
        "editor.create{id = 'smoke', components = {particle_emitter = {size_over_life = {0, 1},"
        "                                                              bursts = {{count = 3}}}}}";
    assert_status(GIT("checkout", "-qb", "theirs"), 0);
    edit_and_commit(their_edit);
    assert_status(GIT("checkout", "-qb", "both"), 0);
    edit_and_commit(our_edit);
    ReedString both = test_read(SCENE);
    assert_status(GIT("checkout", "-q", "main"), 0);
    edit_and_commit(our_edit);

    assert_status(GIT("merge", "-qm", "Merge", "theirs"), 0);
    assert_string_equal(test_read(SCENE).text, both.text);

    edit_and_commit("editor.rename(editor.find('Sun'), 'Moon')");
    assert_status(GIT("checkout", "-q", "theirs"), 0);
    edit_and_commit("editor.rename(editor.find('Sun'), 'Star')");
    assert_contains(assert_status(GIT("merge", "main"), 1).log.data,
                    "our game/scenes/main.scene.json: error: conflict: both changed name of");
    assert_contains(GIT("status", "--short").output.data, "UU");
    REED_OK("check", GAME);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_disjoint_edits_merge_into_both),
        cmocka_unit_test(test_each_conflict_is_named_and_leaves_a_file_that_loads),
        cmocka_unit_test(test_different_things_do_not_conflict),
        cmocka_unit_test(test_a_value_that_will_not_load_is_kept_with_a_warning),
        cmocka_unit_test(test_a_prefab_keeps_one_root),
        cmocka_unit_test(test_bad_input_leaves_ours_alone),
        cmocka_unit_test(test_git_merges_two_branches_as_the_editor_would_save_them),
    };
    return RUN_TESTS(tests);
}
