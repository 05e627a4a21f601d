// Takes journals from the system's memory to the disk, on a thread of its own, since that can take
// longer than any frame may.
#include "state.h"

#include <reed/thread.h>

#include <stdatomic.h>

struct JournalFlush {
    REED_ARRAY(ReedPath) paths;
    ReedThread *thread;
    atomic_bool is_done;
};

static void flush_all(void *user) {
    JournalFlush *flush = user;
    REED_ARRAY_EACH(path, &flush->paths) {
        reed_file_flush(path->text);
    }
    atomic_store(&flush->is_done, true);
}

void journals_finish_flush(ReedEditor *editor) {
    JournalFlush *flush = editor->flush;
    if (!flush) {
        return;
    }

    if (flush->thread) {
        reed_thread_join(flush->thread);
    }
    REED_ARRAY_FREE(&flush->paths);
    reed_free(flush);
    editor->flush = NULL;
}

void journals_start_flush(ReedEditor *editor) {
    if (editor->flush && !atomic_load(&editor->flush->is_done)) {
        return;
    }
    journals_finish_flush(editor);

    REED_ARRAY_EACH(document, &editor->documents) {
        Journal *journal = &(*document)->journal;
        if (journal->file && !journal->is_flushed) {
            journal->is_flushed = true;
            editor->flush = editor->flush ? editor->flush : REED_NEW(JournalFlush);
            REED_ARRAY_PUSH(&editor->flush->paths, reed_path_normalize(journal->path));
        }
    }

    if (editor->flush) {
        editor->flush->thread = reed_thread_start("journal", flush_all, editor->flush);
        if (!editor->flush->thread) {
            flush_all(editor->flush);
        }
    }
}
