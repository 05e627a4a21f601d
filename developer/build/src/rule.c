// Reads the rule for make in which a compiler lists the files that it included.
#include "build.h"

const char *rule_read_word(const char *at, ReedText *word) {
    while (*at == ' ' || *at == '\n' || (at[0] == '\\' && at[1] == '\n')) {
        at++;
    }

    word->length = 0;
    for (; *at && *at != ' ' && *at != '\n'; at++) {
        if ((at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$')) {
            at++;
        }
        reed_text_append(word, (ReedString){at, 1});
    }
    return at;
}
