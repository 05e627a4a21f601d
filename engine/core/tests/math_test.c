#include "testing.h"

#include <reed/color.h>
#include <reed/hash.h>

enum {
    TRIALS = 2000
};

static const ReedVec3 zero = {0, 0, 0};
static const ReedVec3 up = {0, 1, 0};
static const ReedVec3 forward = {0, 0, -1};

static ReedVec3 random_vec3(ReedRandom *random, float low, float high) {
    float x = reed_random_range(random, low, high);
    float y = reed_random_range(random, low, high);
    return reed_vec3(x, y, reed_random_range(random, low, high));
}

static ReedQuat random_rotation(ReedRandom *random) {
    return reed_quat_from_degrees(random_vec3(random, -180, 180));
}

static ReedQuat yaw(float degrees) {
    return reed_quat_from_axis(up, reed_radians(degrees));
}

static void assert_affine_near(ReedAffine a, ReedAffine b) {
    assert_vec3_near(a.x, b.x, 1e-3);
    assert_vec3_near(a.y, b.y, 1e-3);
    assert_vec3_near(a.z, b.z, 1e-3);
    assert_vec3_near(a.origin, b.origin, 1e-3);
}

static void assert_same_rotation(ReedQuat a, ReedQuat b) {
    assert_vec3_near(reed_quat_rotate(a, up), reed_quat_rotate(b, up), 1e-3);
    assert_vec3_near(reed_quat_rotate(a, forward), reed_quat_rotate(b, forward), 1e-3);
}

/// Turns the axis `a` towards the axis `b`.
static void turn(float *a, float *b, float degrees) {
    double angle = degrees * M_PI / 180;
    double turned = *a * cos(angle) - *b * sin(angle);
    *b = (float)(*a * sin(angle) + *b * cos(angle));
    *a = (float)turned;
}

static void degrees_roll_then_pitch_then_yaw(void **state) {
    (void)state;
    assert_vec3_near(reed_quat_rotate(yaw(90), forward), reed_vec3(-1, 0, 0), 1e-6);

    ReedRandom random = {1};
    for (int trial = 0; trial < TRIALS; trial++) {
        ReedVec3 degrees = random_vec3(&random, -180, 180);
        ReedVec3 point = random_vec3(&random, -1, 1);
        ReedVec3 expected = point;
        turn(&expected.x, &expected.y, degrees.z);
        turn(&expected.y, &expected.z, degrees.x);
        turn(&expected.z, &expected.x, degrees.y);

        ReedQuat rotation = reed_quat_from_degrees(degrees);
        ReedAffine matrix = reed_affine_compose(zero, rotation, reed_vec3(1, 1, 1));
        assert_vec3_near(reed_quat_rotate(rotation, point), expected, 1e-5);
        assert_vec3_near(reed_affine_point(&matrix, point), expected, 1e-5);
    }
}

static void degrees_come_back_even_looking_straight_up(void **state) {
    (void)state;
    ReedVec3 sun = {-50, 30, 10};
    assert_vec3_near(reed_quat_to_degrees(reed_quat_from_degrees(sun)), sun, 1e-3);

    ReedRandom random = {2};
    for (int trial = 0; trial < TRIALS; trial++) {
        ReedVec3 degrees = random_vec3(&random, -180, 180);
        degrees.x = trial % 4 == 0 ? copysignf(90, degrees.x) : degrees.x;
        ReedQuat rotation = reed_quat_from_degrees(degrees);
        assert_same_rotation(reed_quat_from_degrees(reed_quat_to_degrees(rotation)), rotation);
    }
}

static void looking_turns_minus_z_to_the_target(void **state) {
    (void)state;
    assert_same_rotation(reed_quat_look(reed_vec3(5, 0, 0), up), yaw(-90));
    assert_same_rotation(reed_quat_look(reed_vec3(0, 0, 1), up), yaw(180));
    assert_same_rotation(reed_quat_look(zero, up), REED_QUAT_IDENTITY);
    assert_vec3_near(reed_quat_rotate(reed_quat_look(up, up), forward), up, 1e-6);
}

static void slerp_goes_the_short_way_at_constant_speed(void **state) {
    (void)state;
    assert_same_rotation(reed_quat_slerp(yaw(0), yaw(160), 0.25f), yaw(40));
    assert_same_rotation(reed_quat_slerp(yaw(-170), yaw(170), 0.25f), yaw(-175));
    assert_same_rotation(reed_quat_slerp(yaw(30), yaw(30), 0.5f), yaw(30));
}

static void decomposing_undoes_composing_with_mirrors_and_flat_axes(void **state) {
    (void)state;
    ReedRandom random = {3};
    for (int trial = 0; trial < TRIALS; trial++) {
        ReedVec3 scale = random_vec3(&random, -4, 4);
        uint32_t flat = trial % 2 ? reed_random_below(&random, 8) : 0;
        scale = reed_vec3_multiply(scale, reed_vec3(!(flat & 1), !(flat & 2), !(flat & 4)));
        ReedVec3 position = random_vec3(&random, -9, 9);
        ReedAffine matrix = reed_affine_compose(position, random_rotation(&random), scale);

        ReedQuat rotation;
        ReedVec3 found;
        reed_affine_decompose(&matrix, &position, &rotation, &found);
        assert_affine_near(reed_affine_compose(position, rotation, found), matrix);
        assert_int_equal(found.x < 0, scale.x * scale.y * scale.z < 0);
        assert_near(found.y, fabsf(scale.y), 1e-5);
    }
}

static void a_transform_times_its_inverse_is_the_identity(void **state) {
    (void)state;
    ReedRandom random = {4};
    ReedAffine inverse;
    for (int trial = 0; trial < TRIALS; trial++) {
        ReedQuat rotation = random_rotation(&random);
        ReedAffine part = reed_affine_compose(up, rotation, random_vec3(&random, -3, -0.5f));
        ReedAffine sheared = reed_affine_multiply(&part, &part);
        assert_true(reed_affine_invert(&sheared, &inverse));
        assert_affine_near(reed_affine_multiply(&inverse, &sheared), REED_AFFINE_IDENTITY);

        ReedVec3 unit = reed_vec3_normalize(random_vec3(&random, -1, 1));
        assert_true(reed_vec3_length(reed_affine_vector(&sheared, unit)) <=
                    reed_affine_stretch(&sheared) * 1.0001f);
    }

    ReedAffine flat = reed_affine_compose(zero, yaw(20), reed_vec3(3, 0, -5));
    assert_false(reed_affine_invert(&flat, &inverse));
    assert_near(reed_affine_stretch(&flat), 5, 1e-5);
}

static void normals_stay_upright_and_outward(void **state) {
    (void)state;
    // Mirrored and stretched, the plane x + y = 1 becomes -x / 2 + y = 1.
    ReedAffine mirror = reed_affine_compose(up, REED_QUAT_IDENTITY, reed_vec3(-2, 1, 1));
    ReedAffine turn = reed_affine_for_normals(&mirror);
    assert_vec3_near(reed_vec3_normalize(reed_affine_point(&turn, reed_vec3(1, 1, 0))),
                     reed_vec3_normalize(reed_vec3(-0.5f, 1, 0)), 1e-6);

    ReedAffine flat = reed_affine_compose(zero, REED_QUAT_IDENTITY, reed_vec3(3, 0, 5));
    turn = reed_affine_for_normals(&flat);
    assert_vec3_near(reed_vec3_normalize(reed_affine_vector(&turn, reed_vec3(1, 1, 1))), up, 1e-6);
}

static void a_turning_object_keeps_its_size(void **state) {
    (void)state;
    ReedVec3 scale = {-1, 2, 3};
    ReedAffine from = reed_affine_compose(zero, yaw(0), scale);
    ReedAffine to = reed_affine_compose(reed_vec3(0, 4, 0), yaw(160), scale);
    assert_affine_near(reed_affine_interpolate(&from, &to, 0.25f),
                       reed_affine_compose(up, yaw(40), scale));
}

static ReedVec3 project(const ReedMat4 *matrix, ReedVec3 point) {
    ReedVec4 clip = reed_mat4_transform(matrix, reed_vec4(point, 1));
    return reed_vec3(clip.x / clip.w, clip.y / clip.w, clip.z / clip.w);
}

static void perspective_has_reversed_depth(void **state) {
    (void)state;
    ReedMat4 lens = reed_mat4_perspective(reed_radians(90), 2, 0.5f, 100);
    assert_vec3_near(project(&lens, reed_vec3(1, 0.5f, -0.5f)), reed_vec3(1, 1, 1), 1e-6);
    assert_vec3_near(project(&lens, reed_vec3(0, -100, -100)), reed_vec3(0, -1, 0), 1e-6);

    ReedAffine back = reed_affine_compose(forward, REED_QUAT_IDENTITY, reed_vec3(1, 1, 1));
    ReedMat4 view = reed_mat4_from_affine(&back);
    ReedMat4 endless = reed_mat4_perspective(reed_radians(90), 1, 0.5f, INFINITY);
    ReedMat4 both = reed_mat4_multiply(&endless, &view);
    assert_vec3_near(project(&both, up), reed_vec3(0, 1, 0.5f), 1e-6);
}

static void bounds_grow_from_empty(void **state) {
    (void)state;
    assert_true(reed_bounds_is_empty(REED_BOUNDS_EMPTY));
    ReedBounds bounds = reed_bounds_include(REED_BOUNDS_EMPTY, reed_vec3(1, -2, 3));
    assert_false(reed_bounds_is_empty(bounds));
    bounds = reed_bounds_include(bounds, reed_vec3(-3, 4, 5));
    assert_vec3_near(reed_bounds_center(bounds), reed_vec3(-1, 1, 4), 0);

    // A quarter turn takes x to -z, and z to x.
    ReedAffine turn = reed_affine_compose(up, yaw(90), reed_vec3(1, 1, 1));
    bounds = reed_bounds_join(reed_bounds_transform(REED_BOUNDS_EMPTY, &turn),
                              reed_bounds_transform(reed_bounds_grow(bounds, 1), &turn));
    bounds = reed_bounds_join(bounds, REED_BOUNDS_EMPTY);
    assert_vec3_near(bounds.min, reed_vec3(2, -2, -2), 1e-5);
    assert_vec3_near(bounds.max, reed_vec3(6, 6, 4), 1e-5);
}

static void colours_follow_the_srgb_curve(void **state) {
    (void)state;
    assert_near(reed_srgb_to_linear(0.5f), 0.21404114, 1e-6);
    for (int level = 0; level < 256; level++) {
        assert_near(reed_linear_to_srgb(reed_srgb_to_linear(level / 255.0f)) * 255, level, 1e-3);
    }

    ReedColor color;
    assert_true(reed_color_parse(reed_string("#F03"), &color));
    assert_vec3_near(reed_vec3(color.r, color.g, color.b), reed_vec3(1, 0, 0.0331048f), 1e-6);
    assert_true(reed_color_parse(reed_string("#00000033"), &color));
    assert_near(color.a, 0.2, 1e-6);
    assert_int_equal(reed_color_encode((ReedColor){7, 0.2158605f, NAN, 0.2f}), 0x330080ff);
    assert_false(reed_color_parse(reed_string("#12345"), &color));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(degrees_roll_then_pitch_then_yaw),
        cmocka_unit_test(degrees_come_back_even_looking_straight_up),
        cmocka_unit_test(looking_turns_minus_z_to_the_target),
        cmocka_unit_test(slerp_goes_the_short_way_at_constant_speed),
        cmocka_unit_test(decomposing_undoes_composing_with_mirrors_and_flat_axes),
        cmocka_unit_test(a_transform_times_its_inverse_is_the_identity),
        cmocka_unit_test(normals_stay_upright_and_outward),
        cmocka_unit_test(a_turning_object_keeps_its_size),
        cmocka_unit_test(perspective_has_reversed_depth),
        cmocka_unit_test(bounds_grow_from_empty),
        cmocka_unit_test(colours_follow_the_srgb_curve),
    };
    return RUN_TESTS(tests);
}
