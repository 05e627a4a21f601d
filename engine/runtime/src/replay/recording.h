/// A recording is the bytes of its file: "REEDPLAY", the format as four bytes, and then entries.
/// Each is a tag, a size, and that many bytes. A size takes seven bits a byte, the lowest first,
/// with the top bit set in all but the last. Numbers are little-endian, and an unknown tag is
/// passed over.
#pragma once

#include <reed/recording.h>

typedef enum Tag {
    TAG_END = 0, ///< A game that crashed leaves zeros, where it had made room.

    TAG_SCENE = 'N',
    TAG_SEED = 'R',
    TAG_OVERRIDE = 'O',
    TAG_TEST = 'T',     ///< The file of the test that drove the run, a zero, and the test's name.
    TAG_SETTINGS = 'S', ///< The player's settings file.
    TAG_BUILD = 'B',    ///< The version, a zero, and the build id.
    TAG_PACKED = 'P',   ///< The game was an exported one.
    TAG_FILE = 'F',     ///< Eight bytes of hash, and a path.

    TAG_INPUT = 'I',       ///< Begins a tick. ReedEvents.
    TAG_ANSWER = 'A',      ///< A question, a zero, and its answer.
    TAG_FINGERPRINT = 'H', ///< Eight bytes, and the clues. A tick that crashed has none.

    TAG_SEAL = 'Z', ///< Ends a whole file: "REEDPLAY", and eight bytes of hash of all before it.
} Tag;

typedef struct Entry {
    Tag tag;
    ReedString bytes;
} Entry;

/// The entries of one tick, and all of them. Valid until another is added.
ReedString tape_tick(const ReedRecording *recording, uint64_t tick);
ReedString tape_entries(const ReedRecording *recording);

/// Takes the next entry off `rest`. False when no whole one is left.
bool tape_next(ReedString *rest, Entry *entry);

/// The bytes of the last entry with this tag; their `text` is null when there is none.
ReedString tape_find(ReedString entries, Tag tag);

#define EACH_ENTRY(entry, entries, wanted) \
    for (ReedString entry##_rest = (entries); entry##_rest.length > 0; entry##_rest.length = 0) \
        for (Entry entry; tape_next(&entry##_rest, &(entry));) \
            if ((entry).tag == (wanted))

/// Adds an entry that holds one string after the other.
void tape_add(ReedRecording *recording, Tag tag, ReedString first, ReedString second);

/// Writes what has been added to the file that it is streamed to, if there is one.
void tape_flush(ReedRecording *recording);

#define BYTES_OF(variable) ((ReedString){(const char *)&(variable), sizeof(variable)})
#define NO_BYTES ((ReedString){"", 0})
