// Configuration and injection. Numbers are those of artemis-odb's behaviours.
#include "fixture.h"

static const char *system_names(const ReedWorld *world) {
    const char *names = "";
    for (uint32_t i = 3; i < reed_world_system_count(world); i++) {
        names = test_format("%s%s ", names, reed_world_system(world, i).name);
    }
    return names;
}

static void expect_systems(ReedWorldConfig config, const char *names) {
    ReedWorld *world = create_world(config);
    assert_string_equal(system_names(world), names);
    reed_world_destroy(world);
}

static ReedWorldConfig config_with(const ReedSystem *first, const ReedSystem *second) {
    ReedWorldConfig config = {0};
    reed_config_add_system(&config, first);
    if (second) {
        reed_config_add_system(&config, second);
    }
    return config;
}

/// 30.
static void systems_follow_the_managers_by_priority(void **state) {
    (void)state;
    ReedWorld *world = WORLD_WITH({"a"}, {"b", REED_PRIORITY_LOWEST}, {"c"},
                                  {"d", REED_PRIORITY_HIGHEST}, {"e", REED_PRIORITY_OPERATIONS},
                                  {"f", REED_PRIORITY_HIGH}, {"g", REED_PRIORITY_LOW}, {"h"});
    assert_string_equal(reed_world_system(world, 0).name, "component_manager");
    assert_string_equal(reed_world_system(world, 1).name, "entity_manager");
    assert_string_equal(reed_world_system(world, 2).name, "subscription_manager");
    assert_string_equal(system_names(world), "d f a c h e g b ");
    reed_world_destroy(world);

    assert_string_equal(creation_error(config_with(&(ReedSystem){"entity_manager"}, NULL)),
                        "the system \"entity_manager\" is built in and cannot be replaced");
}

static const ReedSystem shared = {"shared"};
static const ReedBundle inner, circular;

static void need_shared(ReedWorldConfig *config) {
    reed_config_need_system(config, &shared);
}

static void add_inner(ReedWorldConfig *config) {
    reed_config_add_bundle(config, &inner);
    reed_config_add_system(config, &(ReedSystem){"outer"});
}

static void add_itself(ReedWorldConfig *config) {
    reed_config_add_bundle(config, &circular);
}

static const ReedBundle abstract = {"abstract"};
static const ReedBundle inner = {"inner", need_shared};
static const ReedBundle concrete = {"concrete", need_shared, &abstract};
static const ReedBundle outer = {"outer", add_inner};
static const ReedBundle circular = {"circular", add_itself};

/// 31.
static void a_system_is_added_once_but_needed_freely(void **state) {
    (void)state;
    assert_string_equal(creation_error(config_with(&shared, &shared)),
                        "the system \"shared\" is added twice");

    ReedWorldConfig config = config_with(&(ReedSystem){"first"}, NULL);
    reed_config_add_bundle(&config, &inner);
    reed_config_add_bundle(&config, &concrete);
    reed_config_add_system(&config, &(ReedSystem){"shared", REED_PRIORITY_HIGH});
    expect_systems(config, "shared first ");
}

/// 32.
static void a_bundle_can_add_another_once(void **state) {
    (void)state;
    ReedWorldConfig config = {0};
    reed_config_add_bundle(&config, &outer);
    reed_config_need_bundle(&config, &outer);
    expect_systems(config, "shared outer ");

    config = (ReedWorldConfig){0};
    reed_config_add_bundle(&config, &inner);
    reed_config_add_bundle(&config, &outer);
    assert_string_equal(creation_error(config), "the bundle \"inner\" is added twice");

    config = (ReedWorldConfig){0};
    reed_config_add_bundle(&config, &circular);
    assert_string_equal(creation_error(config), "the bundle \"circular\" is added twice");
}

/// 33. A bundle has no priority to give.
static void an_abstract_bundle_needs_an_implementation(void **state) {
    (void)state;
    ReedWorldConfig config = {0};
    reed_config_need_bundle(&config, &abstract);
    assert_contains(creation_error(config), "the bundle \"abstract\" is abstract");

    config = (ReedWorldConfig){0};
    reed_config_need_bundle(&config, &abstract);
    reed_config_add_bundle(&config, &concrete);
    expect_systems(config, "shared ");
}

static const ReedSystem cat = {"cat", .type = REED_TYPE(Cat)};
static const ReedSystem dog = {"dog", .type = REED_TYPE(Dog)};
static const ReedSystem buyer = {"buyer", .type = REED_TYPE(Buyer)};
static const ReedSystem saver = {"saver", .type = REED_TYPE(Saver)};
static const ReedSystem thief = {"thief", .type = REED_TYPE(Thief)};

/// 34, and the part of 35 about annotations.
static void an_unmet_request_names_the_system_and_field(void **state) {
    (void)state;
    assert_string_equal(
        creation_error(config_with(&cat, NULL)),
        "the field \"dog\" of the system \"cat\" asks for a Dog, which no system provides");
    assert_string_equal(
        creation_error(config_with(&buyer, NULL)),
        "the field \"purse\" of the system \"buyer\" asks for a Purse, which no object provides");
    assert_string_equal(
        creation_error(config_with(&(ReedSystem){"typist", .type = REED_TYPE(Misspeller)}, NULL)),
        "the field \"burning\" of the system \"typist\" asks for an unknown component \"fuze\"; "
        "did you mean \"fuse\"?");

    Purse purse;
    ReedWorldConfig config = config_with(&saver, NULL);
    reed_config_add_object(&config, "Purse", "pocket", &purse);
    assert_contains(creation_error(config), "which no object named \"savings\" provides");

    config = config_with(&thief, NULL);
    reed_config_add_object(&config, "Purse", NULL, &purse);
    assert_contains(creation_error(config), "needs .wire = true");
}

/// 35.
static void systems_can_refer_to_each_other(void **state) {
    (void)state;
    ReedWorld *world = WORLD_WITH(cat, dog);
    const Cat *own_cat = reed_world_state(world, REED_TYPE(Cat));
    assert_ptr_equal(own_cat->dog, reed_world_state(world, REED_TYPE(Dog)));
    assert_ptr_equal(own_cat->dog->cat, own_cat);
    assert_ptr_equal(own_cat->animal.x, REED_COLUMN(world, X));
    assert_null(own_cat->dog->bone);
    assert_int_equal(own_cat->lives, 9);
    reed_world_destroy(world);
}

static void an_interface_with_two_providers_must_be_named(void **state) {
    (void)state;
    ReedWorldConfig config = config_with(&cat, &dog);
    reed_config_add_system(&config, &(ReedSystem){"ear", .type = REED_TYPE(Hearer)});
    assert_string_equal(creation_error(config),
                        "the field \"voice\" of the system \"ear\" asks for a Voice, which the "
                        "systems \"cat\" and \"dog\" both provide; choose one with .named");

    DogHearer hearer;
    ReedWorld *world = WORLD_WITH({"ear", .type = REED_TYPE(DogHearer), .self = &hearer}, cat, dog);
    assert_ptr_equal(hearer.voice, &((Dog *)reed_world_state(world, REED_TYPE(Dog)))->animal.voice);
    reed_world_destroy(world);

    Animal animal;
    world = WORLD_WITH({"ear", .type = REED_TYPE(Hearer)},
                       {"animal", .type = REED_TYPE(Animal), .self = &animal});
    assert_ptr_equal(((Hearer *)reed_world_state(world, REED_TYPE(Hearer)))->voice, &animal.voice);
    reed_world_destroy(world);
}

static void *resolve_unwired_purse(ReedContext context, const ReedField *field) {
    return strcmp(field->c_type, "Purse") == 0 && !field->wire ? context.self : NULL;
}

static void objects_come_by_type_name_or_resolver(void **state) {
    (void)state;
    Purse purses[2];
    ReedWorldConfig config = config_with(&buyer, &thief);
    reed_config_add_system(&config, &saver);
    reed_config_add_object(&config, "Purse", "savings", &purses[0]);
    reed_config_add_resolver(&config, resolve_unwired_purse, &purses[1]);

    ReedWorld *world = create_world(config);
    assert_ptr_equal(((Buyer *)reed_world_state(world, REED_TYPE(Buyer)))->purse, &purses[0]);
    assert_ptr_equal(((Saver *)reed_world_state(world, REED_TYPE(Saver)))->purse, &purses[0]);
    assert_ptr_equal(((Thief *)reed_world_state(world, REED_TYPE(Thief)))->purse, &purses[1]);
    reed_world_destroy(world);

    config = config_with(&buyer, NULL);
    reed_config_add_object(&config, "Purse", "left", &purses[0]);
    reed_config_add_object(&config, "Purse", "right", &purses[1]);
    assert_contains(creation_error(config), "the objects \"left\" and \"right\" both provide");
}

static void aspects_and_their_kin_are_injected(void **state) {
    (void)state;
    ReedJobs *jobs = reed_jobs_create(1);
    ReedWorld *world = create_world((ReedWorldConfig){.jobs = jobs});
    Toolbox tools;
    assert_true(reed_world_inject(world, REED_TYPE(Toolbox), &tools, NULL));
    assert_true(tools.world == world && tools.jobs == jobs);
    assert_ptr_equal(tools.subscription, reed_world_subscribe(world, tools.aspect));

    ReedEntity entity = reed_entity_create_from(tools.archetype);
    REED_ADD(world, reed_entity_create_from(tools.archetype), Slow);
    create_with(world, REED_TYPE(X));
    reed_entity_transmute(world, entity, tools.transmuter);
    reed_world_sync(world);

    assert_true(reed_column_has(tools.timers, entity) && !REED_HAS(world, entity, Y));
    assert_int_equal(member_count(world, tools.aspect), 1);
    reed_world_destroy(world);
    reed_jobs_destroy(jobs);
}

static void note(ReedContext context, const char *event) {
    ReedText *log = reed_world_object(context.world, "ReedText");
    reed_text_format(log, "%s ", event);
}

static bool initialize_cat(ReedContext context, ReedError *error) {
    (void)error;
    assert_ptr_equal(((Cat *)context.self)->dog->cat, context.self);
    note(context, "cat");
    return true;
}

static bool initialize_dog(ReedContext context, ReedError *error) {
    note(context, "dog");
    return !reed_world_object(context.world, "Flea") || reed_error_set(error, NULL, "it itches");
}

static void dispose_cat(ReedContext context) {
    note(context, "~cat");
}

static void dispose_dog(ReedContext context) {
    note(context, "~dog");
}

static void initialize_strategy(ReedContext context) {
    note(context, test_format("strategy(%s)", system_names(context.world)));
}

static void run_backwards(ReedContext context) {
    for (uint32_t i = reed_world_system_count(context.world); i-- > 0;) {
        reed_world_run_system(context.world, i);
    }
}

static void step_cat(ReedContext context) {
    note(context, "meow");
}

static void step_dog(ReedContext context) {
    note(context, "woof");
}

static ReedWorldConfig noting_config(ReedText *log) {
    static const ReedStrategy backwards = {.initialize = initialize_strategy, .run = run_backwards};
    ReedWorldConfig config =
        config_with(&(ReedSystem){"dog", .type = REED_TYPE(Dog), .initialize = initialize_dog,
                                  .dispose = dispose_dog, .begin = step_dog},
                    &(ReedSystem){"cat", 1, .type = REED_TYPE(Cat), .initialize = initialize_cat,
                                  .dispose = dispose_cat, .begin = step_cat});
    config.strategy = &backwards;
    reed_config_add_object(&config, "ReedText", NULL, log);
    return config;
}

/// 36.
static void injection_comes_first_and_the_strategy_last(void **state) {
    (void)state;
    ReedText log = {0};
    ReedWorld *world = create_world(noting_config(&log));
    reed_world_tick(world, 1);
    reed_world_destroy(world);
    assert_string_equal(log.text, "cat dog strategy(cat dog ) woof meow ~dog ~cat ");
    reed_text_free(&log);

    assert_contains(creation_error((ReedWorldConfig){.strategy = &(ReedStrategy){0}}), "`run`");
    ReedWorldConfig config = {0};
    reed_config_add_resolver(&config, NULL, NULL);
    assert_string_equal(creation_error(config), "a resolver is null");
}

static void a_failed_start_disposes_of_what_had_started(void **state) {
    (void)state;
    ReedText log = {0};
    ReedWorldConfig config = noting_config(&log);
    reed_config_add_object(&config, "Flea", NULL, &log);
    assert_string_equal(creation_error(config), "it itches");
    assert_string_equal(log.text, "cat dog ~cat ");
    reed_text_free(&log);
}

static void two_components_cannot_share_a_name(void **state) {
    (void)state;
    ReedType twin = *REED_TYPE(Y);
    twin.name = "X";
    ReedError error;
    ReedWorldConfig config = {.types = {(const ReedType *[]){REED_TYPE(X), &twin}, 2}};
    assert_null(reed_world_create(&config, &error));
    assert_string_equal(error.message, "the components X and Y are both called \"X\"");
}

static void tick_inner_world(ReedContext context) {
    create_with(context.world, REED_TYPE(X));
    create_with(context.self, REED_TYPE(Y));
    reed_world_tick(context.self, context.delta);
}

/// 40.
static void worlds_share_nothing(void **state) {
    (void)state;
    ReedWorld *guest = reed_world_create(&(ReedWorldConfig){0}, NULL);
    ReedWorldConfig config =
        config_with(&(ReedSystem){"host", .self = guest, .begin = tick_inner_world}, NULL);
    ReedWorld *host = reed_world_create(&config, NULL);
    reed_world_tick(host, 1);

    assert_ptr_equal(reed_world_types(host).items[0], REED_TYPE(X));
    assert_ptr_equal(reed_world_types(guest).items[0], REED_TYPE(Y));
    assert_int_equal(member_count(guest, ALL(REED_TYPE(X))), 0);
    assert_int_equal(member_count(guest, ALL(REED_TYPE(Y))), 1);
    reed_world_destroy(host);
    reed_world_destroy(guest);
}

static bool is_known(const char *text) {
    return reed_name_find(reed_string(text)).id != 0;
}

static void set_sign(ReedWorld *world, ReedEntity entity, const char *text) {
    REED_ADD(world, entity, Sign)->text = reed_world_changing_name(world, reed_string(text));
}

static void changing_names_last_only_while_they_are_held(void **state) {
    (void)state;
    enum {
        TICKS = 20000
    };
    ReedWorld *world = create_world((ReedWorldConfig){0});
    ReedWorld *other = create_world((ReedWorldConfig){0});
    ReedEntity still = reed_entity_create(world);
    ReedEntity counter = reed_entity_create(world);
    set_sign(world, still, "no entry");
    set_sign(other, reed_entity_create(other), "count 1");
    set_sign(world, counter, "count 2");
    ReedName interned = reed_name("count 2");

    uint32_t highest_id = 0;
    for (int i = 0; i < TICKS; i++) {
        set_sign(world, counter, test_format("count %d", i));
        reed_world_tick(world, 1);
        ReedName text = REED_GET(world, counter, Sign)->text;
        assert_string_equal(reed_name_text(text), test_format("count %d", i));
        highest_id = REED_MAX(highest_id, text.id);
    }

    assert_true(highest_id < interned.id + TICKS / 4);
    assert_string_equal(reed_name_text(REED_GET(world, still, Sign)->text), "no entry");
    assert_int_equal(reed_name("count 2").id, interned.id);
    assert_true(is_known("count 1"));
    assert_false(is_known("count 3"));

    reed_world_destroy(world);
    reed_world_destroy(other);
    assert_false(is_known("no entry") || is_known("count 1"));
    assert_string_equal(reed_name_text(interned), "count 2");
}

int main(void) {
    static const struct CMUnitTest tests[] = {
        cmocka_unit_test(systems_follow_the_managers_by_priority),
        cmocka_unit_test(a_system_is_added_once_but_needed_freely),
        cmocka_unit_test(a_bundle_can_add_another_once),
        cmocka_unit_test(an_abstract_bundle_needs_an_implementation),
        cmocka_unit_test(an_unmet_request_names_the_system_and_field),
        cmocka_unit_test(systems_can_refer_to_each_other),
        cmocka_unit_test(an_interface_with_two_providers_must_be_named),
        cmocka_unit_test(objects_come_by_type_name_or_resolver),
        cmocka_unit_test(aspects_and_their_kin_are_injected),
        cmocka_unit_test(injection_comes_first_and_the_strategy_last),
        cmocka_unit_test(a_failed_start_disposes_of_what_had_started),
        cmocka_unit_test(two_components_cannot_share_a_name),
        cmocka_unit_test(worlds_share_nothing),
        cmocka_unit_test(changing_names_last_only_while_they_are_held),
    };
    return RUN_TESTS(tests);
}
