#include "testing.h"

#include <reed/module.h>
#include <reed/text.h>

static const ReedType some_type = {"some"};
static const ReedTypeList some_types = {(const ReedType *const[]){&some_type}, 1};

static bool note(ReedHost *host, const char *event) {
    reed_text_add((ReedText *)reed_host_service(host, "events"), event);
    return true;
}

static bool start_disk(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, "disk", "a disk");
    return note(host, "+disk");
}

static void stop_disk(ReedHost *host) {
    assert_non_null(reed_host_service(host, "disk"));
    assert_null(reed_host_service(host, "game"));
    note(host, "-disk");
}

static bool start_game(ReedHost *host, ReedError *error) {
    reed_host_provide(host, "game", "a game");
    return reed_host_start(host, "disk", error) && note(host, "+game");
}

static void stop_game(ReedHost *host) {
    note(host, "-game");
}

static bool start_broken(ReedHost *host, ReedError *error) {
    return start_game(host, error) && reed_error_set(error, NULL, "it broke");
}

static const ReedModule modules[] = {
    {"disk", .types = &some_types, .startup = start_disk, .shutdown = stop_disk},
    {"sound", {"disk"}},
    {"game", {"sound", "disk"}, .startup = start_game, .shutdown = stop_game},
    {"lazy", .startup = start_game, .shutdown = stop_game},
    {"broken", .startup = start_broken, .shutdown = stop_game},
    {"farm", {"hen"}},
    {"hen", {"egg"}},
    {"egg", {"hen"}},
    {"needy", {"absent"}},
};

static ReedHost *create_host(ReedText *events) {
    ReedHost *host = reed_host_create();
    reed_host_provide(host, "events", events);
    for (size_t i = 0; i < REED_COUNT(modules); i++) {
        reed_host_add(host, &modules[i]);
    }
    return host;
}

static void destroy_expecting(ReedHost *host, ReedText *events, const char *expected) {
    reed_host_destroy(host);
    assert_string_equal(reed_text_string(events).text, expected);
    reed_text_free(events);
}

static void modules_start_once_in_order_and_stop_in_reverse(void **state) {
    (void)state;
    static const char *const names[] = {"game", "lazy"};
    for (size_t i = 0; i < REED_COUNT(names); i++) {
        ReedText events = {0};
        ReedHost *host = create_host(&events);
        assert_true(reed_host_start(host, names[i], NULL) && reed_host_start(host, names[i], NULL));
        assert_string_equal(reed_host_service(host, "disk"), "a disk");
        assert_int_equal(reed_host_types(host).count, 1);
        assert_ptr_equal(reed_host_types(host).items[0], &some_type);
        destroy_expecting(host, &events, "+disk+game-game-disk");
    }
}

static void a_failed_start_drops_only_its_own_registrations(void **state) {
    (void)state;
    ReedText events = {0};
    ReedHost *host = create_host(&events);
    ReedError error;
    assert_false(reed_host_start(host, "broken", &error));
    assert_string_equal(error.message, "it broke");
    assert_null(reed_host_service(host, "game"));
    assert_int_equal(reed_host_types(host).count, 1);
    destroy_expecting(host, &events, "+disk+game-disk");
}

static void cycles_and_missing_modules_are_named(void **state) {
    (void)state;
    ReedText events = {0};
    ReedHost *host = create_host(&events);
    ReedError error;
    assert_false(reed_host_start(host, "farm", &error));
    assert_contains(error.message, "cycle: farm -> hen -> egg -> hen");
    assert_false(reed_host_start(host, "needy", &error));
    assert_contains(error.file, "/lib/libreed_absent.so");
    destroy_expecting(host, &events, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modules_start_once_in_order_and_stop_in_reverse),
        cmocka_unit_test(a_failed_start_drops_only_its_own_registrations),
        cmocka_unit_test(cycles_and_missing_modules_are_named),
    };
    return RUN_TESTS(tests);
}
