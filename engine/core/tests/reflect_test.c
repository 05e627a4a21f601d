#include "sample_types.h"
#include "testing.h"

#include <reed/hash.h>
#include <reed/json_reflect.h>
#include <reed/test_reflect.reflect.h>

static Sample default_sample(void) {
    Sample sample;
    reed_type_initialize(REED_TYPE(Sample), &sample);
    return sample;
}

static const ReedField *field_named(const char *name) {
    return reed_type_find_field(REED_TYPE(Sample), reed_string(name));
}

/// Reads over the defaults, and gives a `line:column: message` line for each problem.
static const char *read_value(const char *text, const ReedType *type, void *value) {
    reed_type_initialize(type, value);
    ReedProblems problems = {0};
    ReedJsonReader reader;
    reed_json_open(&reader, "", reed_string(text), &problems);
    bool valid = reed_json_read_struct(&reader, type, value, NULL);
    assert_int_equal(reed_json_close(&reader), valid);

    const char *lines = "";
    REED_ARRAY_EACH(problem, &problems.list) {
        const ReedError *error = &problem->error;
        lines = test_format("%s%u:%u: %s\n", lines, error->line, error->column, error->message);
    }
    reed_problems_free(&problems);
    return lines;
}

static const char *read_sample(const char *text, Sample *sample) {
    return read_value(text, REED_TYPE(Sample), sample);
}

static const char *write_sample(const Sample *sample, const Sample *base) {
    ReedJsonWriter writer = {0};
    reed_json_write_struct(&writer, REED_TYPE(Sample), sample, base, NULL);
    const char *text = test_format("%s", writer.text.text);
    reed_text_free(&writer.text);
    return text;
}

static bool same_sample(const Sample *a, const Sample *b) {
    return reed_field_equal(&(ReedField){.kind = REED_KIND_STRUCT, .type = REED_TYPE(Sample)}, a,
                            b);
}

static void defaults_come_from_the_annotations(void **state) {
    (void)state;
    Sample sample = default_sample();
    assert_string_equal(write_sample(&sample, NULL),
                        "{\n"
                        "  \"visible\": true,\n  \"count\": -3,\n  \"mask\": 0,\n  \"speed\": 2,\n"
                        "  \"width\": 0,\n  \"height\": 4,\n  \"shape\": \"ball\",\n"
                        "  \"model\": \"\",\n  \"tiling\": [0, 0],\n  \"size\": [1, 2, 3],\n"
                        "  \"rotation\": [0, 0, 0, 1],\n  \"color\": [1, 1, 1],\n"
                        "  \"anchor\": {\n    \"pinned\": false,\n    \"weight\": 0.25,\n"
                        "    \"label\": \"none\"\n  },\n  \"anchors\": [],\n  \"weights\": []\n"
                        "}\n");
}

static void types_carry_names_docs_and_ranges(void **state) {
    (void)state;
    const ReedType *type = REED_TYPE(Sample);
    assert_int_equal(reed_test_reflect_types.count, 6);
    assert_int_equal(type->role, REED_ROLE_COMPONENT);
    assert_int_equal(type->size, sizeof(Sample));
    assert_string_equal(type->doc, "Has \"everything\", with <brackets> and a \\ too.");
    assert_true(reed_type_is_called(type, reed_string("Example")));
    assert_string_equal(REED_TYPE(ReedUIAnchor2D)->name, "ui_anchor2d");

    const ReedField *speed = field_named("speed");
    assert_ptr_equal(field_named("RATE"), speed);
    assert_int_equal(speed->offset, offsetof(Sample, speed));
    assert_string_equal(speed->doc, "Metres a second.");
    assert_true(speed->has_min && speed->min == 0.1f && speed->has_max && speed->max == 99.9f);
    assert_string_equal(field_named("width")->doc, "Metres.");
    assert_string_equal(field_named("shape")->doc, "");
    assert_null(field_named("scratch"));

    const ReedType *shape = REED_TYPE(SampleShape);
    assert_string_equal(reed_type_enum_name(shape, 5), "rounded_box");
    assert_null(reed_type_enum_name(shape, 1));
    assert_string_equal(shape->values[0].doc, "Six faces.");
    assert_string_equal(shape->values[1].doc, "No faces.");
    assert_string_equal(shape->values[2].doc, "Soft.");
}

static void only_differences_from_the_base_are_written(void **state) {
    (void)state;
    Sample base = default_sample();
    Sample sample = base;
    sample.scratch[0] = 1;
    assert_string_equal(write_sample(&sample, &base), "{}\n");

    sample.anchor.pinned = true;
    assert_string_equal(write_sample(&sample, &base),
                        "{\n  \"anchor\": {\n    \"pinned\": true\n  }\n}\n");
}

static void other_spellings_are_understood(void **state) {
    (void)state;
    Sample sample;
    assert_string_equal(read_sample("{\"Rate\": 0.1, \"shape\": \"BOX\", \"color\": \"#FF8000\","
                                    "\"rotation\": [0, 90, 0], \"model\": \".\\\\art\\\\a.glb\","
                                    "\"anchors\": [{}], \"mask\": 4294967295}",
                                    &sample),
                        "");
    assert_near(sample.speed, 0.1f, 0);
    assert_int_equal(sample.shape, SAMPLE_SHAPE_BOX);
    assert_int_equal(sample.mask, UINT32_MAX);
    assert_near(sample.color.g, 0.2158605, 1e-6);
    assert_near(sample.rotation.y, sqrt(0.5), 1e-6);
    assert_string_equal(reed_name_text(sample.model), "art/a.glb");

    uint32_t count;
    const ReedUIAnchor2D *anchors = reed_list_items(sample.anchors, sizeof *anchors, &count);
    assert_int_equal(count, 1);
    assert_string_equal(reed_name_text(anchors->label), "none");

    assert_string_equal(
        read_sample("{\"model\": \"art//old/../a.glb\", \"rotation\": [0, 0, 2, 0]}", &sample), "");
    assert_string_equal(reed_name_text(sample.model), "art/a.glb");
    assert_near(sample.rotation.z, 1, 0);
}

static void a_wrong_field_is_explained_and_keeps_its_value(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"visible\": 1}", "1:13: \"visible\" must be true or false, not a number"},
        {"{\"speed\": \"2\"}", "1:11: \"speed\" must be a number, not text"},
        {"{\"speed\": 0}", "1:11: \"speed\" must be at least 0.1, not 0"},
        {"{\"speed\": 100}", "must be at most 99.9, not 100"},
        {"{\"width\": 1e39}", "must be at most 3.4028235e38"},
        {"{\"count\": 1.5}", "must be a whole number, not 1.5"},
        {"{\"count\": 2147483648}", "must be at most 2147483647"},
        {"{\"mask\": -1}", "must be at least 0, not -1"},
        {"{\"size\": [1, 2]}", "1:10: \"size\" must be [x, y, z], but has 2 numbers"},
        {"{\"size\": [9, 9, 9, 9, 9, 9]}", "but has 6 numbers"},
        {"{\"size\": [9, null, 9]}", "1:14: each item of \"size\" must be a number, not null"},
        {"{\"rotation\": [0, 0, 0, 0]}", "is all zeros"},
        {"{\"color\": \"#12345g\"}", "or \"#rrggbb\", not \"#12345g\""},
        {"{\"shape\": \"bal\"}", "or \"rounded_box\", not \"bal\"; did you mean \"ball\"?"},
        {"{\"model\": \"art\\new.glb\"}", "holds a control character"},
        {"{\"anchor\": []}", "\"anchor\" must be an object in braces, not a list"},
        {"{\"weights\": [1, -1]}", "1:17: \"weights\" must be at least 0"},
        {"{\"sepde\": 1}", "its fields are visible, count,"},
        {"{\"sped\": 1}", "1:2: \"sample\" has no field \"sped\"; did you mean \"speed\"?"},
        {"{\"scratch\": 1}", "has no field \"scratch\""},
        {"{\"speed\": 2, \"rate\": 2}", "1:14: \"speed\" is given twice"},
    };

    Sample initial = default_sample();
    Sample sample;
    for (size_t i = 0; i < REED_COUNT(cases); i++) {
        assert_contains(read_sample(cases[i][0], &sample), cases[i][1]);
        assert_true(same_sample(&sample, &initial));
    }
    assert_contains(read_sample(test_format("{\"model\": \"./%05000d\"}", 0), &sample),
                    "must be a path of under 4096 bytes");
}

static void one_run_reports_every_problem(void **state) {
    (void)state;
    Sample sample;
    assert_string_equal(
        read_sample("{\"count\": {\"a\": [1]},\n\"mask\": 7,\n\"hieght\": 1}", &sample),
        "1:11: \"count\" must be a number, not an object\n"
        "3:1: \"sample\" has no field \"hieght\"; did you mean \"height\"?\n");
    assert_int_equal(sample.mask, 7);
}

static void keyed_lists_are_objects(void **state) {
    (void)state;
    SampleTables tables;
    const ReedType *type = REED_TYPE(SampleTables);
    assert_string_equal(
        read_value("{\"aliases\": {\"a\": [\"b\"]}, \"ranges\": {\"r\": {\"low\": -1}}}", type,
                   &tables),
        "");

    ReedJsonWriter writer = {0};
    reed_json_write_struct(&writer, type, &tables, NULL, NULL);
    assert_string_equal(writer.text.text,
                        "{\n  \"aliases\": {\n    \"a\": [\n      \"b\"\n    ]\n  },\n"
                        "  \"ranges\": {\n    \"r\": {\n      \"low\": -1,\n      \"high\": 1\n"
                        "    }\n  }\n}\n");
    reed_text_free(&writer.text);

    assert_string_equal(read_value("{\"aliases\": {\"long\": [], \"a\": [\"wide\"], \"A\": []},\n"
                                   "\"ranges\": {\"r\": {\"name\": 1}}}",
                                   type, &tables),
                        "1:14: \"long\" is too long\n1:32: \"wide\" is too long\n"
                        "1:41: \"A\" is given twice; remove one\n"
                        "2:18: \"r\" has no field \"name\"; its fields are low, high\n");
}

static Sample random_sample(ReedRandom *random) {
    float v[12];
    for (size_t i = 0; i < REED_COUNT(v); i++) {
        v[i] = ldexpf(reed_random_range(random, 0, 1), (int)reed_random_below(random, 60) - 30);
    }

    ReedUIAnchor2D anchors[3];
    for (size_t i = 0; i < REED_COUNT(anchors); i++) {
        reed_type_initialize(REED_TYPE(ReedUIAnchor2D), &anchors[i]);
        anchors[i].weight = (double)reed_random_next(random) / 3e9;
        anchors[i].label = reed_name(test_format("é%c", 1 + reed_random_below(random, 127)));
    }

    Sample sample = default_sample();
    sample.visible = reed_random_below(random, 2);
    sample.count = (int32_t)reed_random_next(random);
    sample.mask = (uint32_t)reed_random_next(random);
    sample.speed = reed_random_range(random, 1, 99);
    sample.shape = sample.visible ? SAMPLE_SHAPE_BOX : SAMPLE_SHAPE_ROUNDED_BOX;
    sample.tiling = (ReedVec2){v[0], -v[1]};
    sample.size = reed_vec3(v[2], v[3], -v[4]);
    sample.rotation = reed_quat_from_degrees(reed_vec3(v[5], v[6], v[7]));
    sample.color = (ReedColor){v[8], v[9], v[10], sample.visible ? 1 : v[11]};
    sample.anchor = anchors[2];
    sample.anchors = reed_list_intern(anchors, sizeof *anchors, reed_random_below(random, 3));
    sample.weights = reed_list_intern(v, sizeof *v, reed_random_below(random, 5));
    return sample;
}

static void random_structs_round_trip_bit_for_bit(void **state) {
    (void)state;
    ReedRandom random = {3};
    Sample base = default_sample();
    for (int trial = 0; trial < 1000; trial++) {
        Sample sample = random_sample(&random);
        Sample copy;
        assert_string_equal(read_sample(write_sample(&sample, trial % 2 ? &base : NULL), &copy),
                            "");
        assert_true(same_sample(&copy, &sample));

        uint64_t hash = reed_type_hash(REED_TYPE(Sample), &sample, 0);
        copy.scratch[1]++;
        assert_true(reed_type_hash(REED_TYPE(Sample), &copy, 0) == hash);
        copy.anchor.label = reed_name("other");
        assert_true(reed_type_hash(REED_TYPE(Sample), &copy, 0) != hash);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_come_from_the_annotations),
        cmocka_unit_test(types_carry_names_docs_and_ranges),
        cmocka_unit_test(only_differences_from_the_base_are_written),
        cmocka_unit_test(other_spellings_are_understood),
        cmocka_unit_test(a_wrong_field_is_explained_and_keeps_its_value),
        cmocka_unit_test(one_run_reports_every_problem),
        cmocka_unit_test(keyed_lists_are_objects),
        cmocka_unit_test(random_structs_round_trip_bit_for_bit),
    };
    return RUN_TESTS(tests);
}
