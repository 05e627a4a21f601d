#include "journal.h"

static void note(ReedContext context, const char *event, ReedEntity entity) {
    Journal *journal = context.self;
    const char *entry =
        test_format("%s:%s", event, reed_name_text(reed_entity_name(context.world, entity)));
    reed_text_format(&journal->text, "%s%s", journal->text.length > 0 ? " " : "", entry);

    if (journal->trigger && strcmp(journal->trigger, entry) == 0) {
        journal->trigger = NULL;
        journal->reaction(context, entity);
    }
}

#define NOTING(event) \
    static void note_##event(ReedContext context, ReedEntity entity) { \
        note(context, #event, entity); \
    }

NOTING(init)
NOTING(awake)
NOTING(enable)
NOTING(disable)
NOTING(start)
NOTING(changed)
NOTING(destroy)

static void note_batch(ReedContext context, const char *event, ReedBatch batch) {
    assert_near(context.delta, TICK, 0);
    REED_BATCH_EACH(index, batch) {
        note(context, event, reed_entity_at(context.world, index));
    }
}

static void note_update(ReedContext context, ReedBatch batch) {
    note_batch(context, "update", batch);
}

static void note_late(ReedContext context, ReedBatch batch) {
    note_batch(context, "late", batch);
}

void journal_follow(Journal *journal, ReedWorld *world, const ReedType *type) {
    reed_lifecycle_add(world, &(ReedLifecycle){type, journal, note_init, note_awake, note_enable,
                                               note_disable, note_start, note_update, note_late,
                                               note_changed, note_destroy});
}

void journal_react(Journal *journal, const char *trigger, ReedEntityFunction *reaction) {
    journal->trigger = trigger;
    journal->reaction = reaction;
}

const char *journal_take(Journal *journal) {
    const char *entries = test_format("%s", reed_text_string(&journal->text).text);
    reed_text_free(&journal->text);
    return entries;
}

Fixture journal_open(Journal *journal) {
    *journal = (Journal){0};
    Fixture fixture = fixture_open();
    journal_follow(journal, fixture.world, REED_TYPE(Glow));
    journal_follow(journal, fixture.world, REED_TYPE(Body));
    return fixture;
}

const char *journal_close(Journal *journal, Fixture *fixture) {
    fixture_close(fixture);
    return journal_take(journal);
}

const char *journal_tick(Journal *journal, const Fixture *fixture) {
    reed_world_tick(fixture->world, TICK);
    return journal_take(journal);
}
