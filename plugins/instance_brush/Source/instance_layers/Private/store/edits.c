// Adding and removing instances, at once or through a recorded change.
#include "cells.h"
#include "settings.h"

#define CHANGE_FORMAT 1

/// Then come the removed and the added records, and the settings before and after.
typedef struct ChangeHeader {
    uint32_t format;
    uint32_t counts[2];
    uint32_t settings_sizes[2]; ///< Zero when the settings stay.
} ChangeHeader;

static uint32_t room_under(const ReedLayerSettings *settings, uint32_t count) {
    uint32_t cap = settings->cap > 0 ? REED_MIN(settings->cap, REED_LAYER_INSTANCE_LIMIT)
                                     : REED_LAYER_INSTANCE_LIMIT;
    return cap > count ? cap - count : 0;
}

uint32_t reed_layer_room(const ReedLayer *layer) {
    return room_under(&layer->settings, layer->table->count);
}

static Records pack_sorted(const ReedInstance *instances, uint32_t count, uint32_t limit) {
    Records records = {0};
    REED_ARRAY_RESERVE(&records, REED_MIN(count, limit));
    for (uint32_t i = 0; i < count && records.count < limit; i++) {
        records.count += record_pack(&instances[i], &records.items[records.count]);
    }
    records_sort(&records);
    return records;
}

/// What the edit really removes and adds.
static void plan(const ReedLayer *layer, const ReedLayerEdit *edit, Records lists[2]) {
    lists[0] = pack_sorted(edit->removed, edit->removed_count, UINT32_MAX);
    table_keep_present(layer->table, &lists[0]);

    // A layer that is over its cap can still have its instances changed.
    uint32_t room = room_under(edit->settings ? edit->settings : &layer->settings,
                               layer->table->count - lists[0].count);
    lists[1] = pack_sorted(edit->added, edit->added_count, REED_MAX(room, lists[0].count));
    table_keep_fitting(layer->table, span_of(&lists[0]), &lists[1]);
}

static void free_lists(Records lists[2]) {
    REED_ARRAY_FREE(&lists[0]);
    REED_ARRAY_FREE(&lists[1]);
}

static uint32_t edit_now(ReedLayer *layer, const ReedLayerEdit *edit) {
    Records lists[2];
    plan(layer, edit, lists);
    layer->table = table_edit(layer->table, span_of(&lists[0]), span_of(&lists[1]));

    uint32_t count = lists[0].count + lists[1].count;
    free_lists(lists);
    return count;
}

uint32_t reed_layer_add(ReedLayer *layer, const ReedInstance *instances, uint32_t count) {
    return edit_now(layer, &(ReedLayerEdit){.added = instances, .added_count = count});
}

uint32_t reed_layer_remove(ReedLayer *layer, const ReedInstance *instances, uint32_t count) {
    return edit_now(layer, &(ReedLayerEdit){instances, count});
}

uint32_t reed_layer_record(const ReedLayer *layer, const ReedLayerEdit *edit, ReedText *change) {
    Records lists[2];
    plan(layer, edit, lists);

    ReedText settings[2] = {0};
    if (edit->settings) {
        layer_settings_write(&layer->settings, &settings[0]);
        layer_settings_write(edit->settings, &settings[1]);
    }

    ChangeHeader header = {CHANGE_FORMAT,
                           {lists[0].count, lists[1].count},
                           {(uint32_t)settings[0].length, (uint32_t)settings[1].length}};
    reed_text_append(change, (ReedString){(const char *)&header, sizeof header});
    for (int i = 0; i < 2; i++) {
        if (lists[i].count > 0) {
            reed_text_append(change, (ReedString){(const char *)lists[i].items,
                                                  lists[i].count * sizeof(Record)});
        }
    }
    for (int i = 0; i < 2; i++) {
        reed_text_append(change, reed_text_string(&settings[i]));
        reed_text_free(&settings[i]);
    }

    free_lists(lists);
    return header.counts[1];
}

static bool are_sound(const Records *records) {
    REED_ARRAY_EACH(record, records) {
        if (!key_is_sound(record->key) || !record_is_sound(record) ||
            record->rank != rank_of(record->packed.place, rank_seed(record->key)) ||
            (record > records->items && record_compare(record - 1, record) > 0)) {
            return false;
        }
    }
    return true;
}

/// `settings` gets those that the change leads to, if it has any.
static bool read_change(ReedString change, bool is_undo, Records lists[2],
                        ReedLayerSettings *settings) {
    ChangeHeader header;
    if (change.length < sizeof header) {
        return false;
    }
    memcpy(&header, change.text, sizeof header);
    size_t size = sizeof header + ((size_t)header.counts[0] + header.counts[1]) * sizeof(Record) +
                  header.settings_sizes[0] + header.settings_sizes[1];
    if (header.format != CHANGE_FORMAT || change.length != size) {
        return false;
    }

    const char *at = change.text + sizeof header;
    for (int i = 0; i < 2; i++) {
        REED_ARRAY_APPEND(&lists[i ^ is_undo], at, header.counts[i]);
        at += header.counts[i] * sizeof(Record);
    }

    ReedString text = {at + (is_undo ? 0 : header.settings_sizes[0]),
                       header.settings_sizes[!is_undo]};
    return are_sound(&lists[0]) && are_sound(&lists[1]) &&
           (text.length == 0 || layer_settings_read(text, settings, NULL));
}

static bool fits(const Table *table, Records lists[2]) {
    uint32_t removed = lists[0].count;
    uint32_t added = lists[1].count;
    table_keep_present(table, &lists[0]);
    table_keep_fitting(table, span_of(&lists[0]), &lists[1]);
    return lists[0].count == removed && lists[1].count == added &&
           (uint64_t)table->count - removed + added <= REED_LAYER_INSTANCE_LIMIT;
}

bool reed_layer_apply(ReedLayer *layer, ReedString change, bool is_undo, ReedError *error) {
    Records lists[2] = {0};
    ReedLayerSettings settings = layer->settings;
    bool applies = false;

    if (!read_change(change, is_undo, lists, &settings)) {
        reed_error_set(error, NULL, "the record of a change to a layer is damaged");
    } else if (!fits(layer->table, lists)) {
        reed_error_set(error, NULL,
                       "the change was made to other instances than the layer now has");
    } else {
        layer->table = table_edit(layer->table, span_of(&lists[0]), span_of(&lists[1]));
        reed_layer_configure(layer, &settings);
        applies = true;
    }

    free_lists(lists);
    return applies;
}
