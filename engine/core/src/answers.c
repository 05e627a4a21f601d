#include <reed/answers.h>

bool reed_answers_recall(ReedAnswers *answers, const char *question, ReedString *answer) {
    for (uint32_t i = 0; answers && i < answers->known.count; i++) {
        ReedKnownAnswer *known = &answers->known.items[i];
        if (reed_string_equal(known->question, reed_string(question))) {
            *answer = known->text;
            memmove(known, known + 1, (--answers->known.count - i) * sizeof *known);
            return true;
        }
    }
    return false;
}

void reed_answers_note(ReedAnswers *answers, const char *question, ReedString answer) {
    if (answers && answers->listener) {
        answers->listener(answers->user, (ReedKnownAnswer){reed_string(question), answer});
    }
}
