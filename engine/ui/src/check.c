// What `reed check` finds that no one file shows: missing keys and styles, and themes' assets.
#include "internal.h"

#include <reed/asset_failure.h>
#include <reed/hash.h>
#include <reed/unicode.h>

#define SCRIPT_SIZE_LIMIT REED_MIB(64)

/// Counts up to this meet every plural form that a game is likely to need.
#define LARGEST_TRIED_COUNT 200

/// It reads tables and themes apart from the game's, since their own faults are reported with them.
typedef struct Checker {
    Loader loader;
    Translator translator;
    Styles styles;
    ReedProblems *problems;

    /// Of the whole project, once a style is not in the theme that the game starts with.
    REED_ARRAY(Styles) themes;
    bool has_listed_themes;

    // The script being read.
    const char *path;
    ReedString source;
} Checker;

static void checker_start(Checker *checker, const ReedUi *ui, ReedProblems *problems) {
    const ReedUiSettings *settings = &ui->settings;
    *checker = (Checker){.loader = {ui->loader.desc, .is_silent = true}, .problems = problems};
    checker->translator = (Translator){&checker->loader, settings->translations, settings->language,
                                       settings->language};
    checker->styles = (Styles){&checker->loader, settings->theme};
    translator_list(&checker->translator);
}

static void checker_free(Checker *checker) {
    REED_ARRAY_FREE(&checker->themes);
    translator_free(&checker->translator);
    loader_free(&checker->loader);
}

static const StringTable *table_of(Checker *checker, const Language *language) {
    return translator_table(&checker->translator, reed_name_string(language->code));
}

/// With a table that cannot be read, there is no telling.
static bool check_key(Checker *checker, ReedString key, ReedError *error) {
    REED_ARRAY_EACH(language, &checker->translator.languages) {
        const StringTable *table = table_of(checker, language);
        if (!table || string_table_find(table, key)) {
            return true;
        }
    }

    ReedSuggestion suggestion = {key};
    REED_ARRAY_EACH(language, &checker->translator.languages) {
        REED_ARRAY_EACH(phrase, &table_of(checker, language)->phrases) {
            reed_suggestion_offer(&suggestion, phrase->key);
        }
    }
    return reed_error_set(error, NULL, "no string table in %s/ has the key \"%.*s\"%s",
                          reed_name_text(checker->translator.folder), REED_STRING_ARGS(key),
                          reed_suggestion_hint(&suggestion));
}

/// One component of one entity in a scene.
typedef struct Subject {
    ReedSceneReview *review;
    uint32_t record;
    const ReedType *type;
} Subject;

static const void *given(Subject *subject, const ReedType *type) {
    subject->type = type;
    return reed_review_given(subject->review, subject->record, type);
}

static void review_key(Checker *checker, Subject subject, ReedName key, const ReedJsonStep *step) {
    ReedError error;
    if (key.id != 0 && !check_key(checker, reed_name_string(key), &error)) {
        reed_review_report(subject.review, subject.record, subject.type, step, error.message);
    }
}

static void list_theme(void *user, const char *path) {
    Checker *checker = user;
    if (reed_path_has_suffix(path, THEME_SUFFIX)) {
        REED_ARRAY_PUSH(&checker->themes, (Styles){&checker->loader, reed_name(path)});
    }
}

/// With a theme that cannot be read, there is no telling.
static bool may_have(Styles *styles, ReedSuggestion *name) {
    return styles_have(styles, name) ||
           (styles->path.id != 0 && !loader_get(styles->loader, &theme_type, styles->path));
}

/// Any of the project's themes will do, since a game may change to it.
static bool is_style(Checker *checker, ReedSuggestion *name) {
    if (may_have(&checker->styles, name)) {
        return true;
    }

    if (!checker->has_listed_themes) {
        reed_project_walk(checker->loader.desc.project, ".", list_theme, checker);
        checker->has_listed_themes = true;
    }
    REED_ARRAY_EACH(theme, &checker->themes) {
        if (may_have(theme, name)) {
            return true;
        }
    }
    return false;
}

static void review_styles(Checker *checker, Subject subject, const char *names) {
    for (ReedString word; (word = styles_next_name(&names)).length > 0;) {
        ReedSuggestion name = {word};
        if (!is_style(checker, &name)) {
            ReedError error;
            reed_error_set(&error, NULL, "no theme has the style \"%.*s\"%s",
                           REED_STRING_ARGS(word), reed_suggestion_hint(&name));
            reed_review_report(subject.review, subject.record, subject.type,
                               &(ReedJsonStep){NULL, "style"}, error.message);
        }
    }
}

static void review_record(Checker *checker, Subject subject) {
    const ReedUiElement *element = given(&subject, REED_TYPE(ReedUiElement));
    if (element) {
        review_styles(checker, subject, reed_name_text(element->style));
    }

    const ReedUiText *text = given(&subject, REED_TYPE(ReedUiText));
    if (text) {
        review_key(checker, subject, text->key, &(ReedJsonStep){NULL, "key"});
    }

    const ReedUiTextField *field = given(&subject, REED_TYPE(ReedUiTextField));
    if (field) {
        review_key(checker, subject, field->placeholder_key,
                   &(ReedJsonStep){NULL, "placeholder_key"});
    }

    const ReedUiDropdown *dropdown = given(&subject, REED_TYPE(ReedUiDropdown));
    uint32_t count = 0;
    const ReedName *options = dropdown && dropdown->translate
                                  ? reed_list_items(dropdown->options, sizeof *options, &count)
                                  : NULL;
    for (uint32_t i = 0; i < count; i++) {
        review_key(checker, subject, options[i],
                   &(ReedJsonStep){&(ReedJsonStep){NULL, "options"}, NULL, i});
    }
}

void check_scene(ReedWorld *world, ReedSceneReview *review) {
    Checker checker;
    checker_start(&checker, reed_world_object(world, "ReedUi"), reed_review_problems(review));
    for (uint32_t record = 0; record < reed_review_count(review); record++) {
        review_record(&checker, (Subject){review, record});
    }
    checker_free(&checker);
}

static void check_script_key(void *user, ReedString key, size_t offset) {
    Checker *checker = user;
    ReedError error;
    if (checker->problems->list.count < REED_PROBLEM_LIMIT && !check_key(checker, key, &error)) {
        reed_error_set(&error, checker->path, "%s", error.message);
        reed_text_locate(checker->source, offset, &error.line, &error.column);
        reed_problems_add(checker->problems, REED_LOG_ERROR, &error);
    }
}

static void check_script(Checker *checker, const char *path) {
    ReedBytes bytes;
    if (reed_project_read(checker->loader.desc.project, path, SCRIPT_SIZE_LIMIT, &bytes, NULL)) {
        ReedText storage = {0};
        checker->path = path;
        checker->source = reed_unicode_decode(reed_bytes_string(bytes), &storage);
        lua_visit_keys(checker->source, check_script_key, checker);
        reed_text_free(&storage);
        reed_free(bytes.data);
    }
}

static void check_use(Checker *checker, const ReedAssetUse *use, const ReedAssetType *type) {
    ReedAssets *assets = checker->loader.desc.assets;
    ReedAsset asset = type ? reed_asset_load_as(assets, type, use->path)
                           : reed_asset_load(assets, REED_ASSET_TEXTURE, use->path);
    reed_asset_wait(assets, asset);

    const ReedError *cause = reed_asset_error(assets, asset);
    if (cause) {
        ReedError error;
        reed_asset_use_explain(use, cause, &error);
        reed_problems_add(checker->problems, REED_LOG_ERROR, &error);
    }
    reed_asset_release(assets, asset);
}

static void check_theme(Checker *checker, const char *path) {
    const ThemeFile *file = loader_get(&checker->loader, &theme_type, reed_name(path));
    for (uint32_t i = 0; file && i < file->uses.count; i++) {
        const ReedAssetUse *use = &file->uses.items[i];
        check_use(checker, use, strcmp(use->kind, font_type.kind) == 0 ? &font_type : NULL);
    }
}

/// Scenes and prefabs in Lua are reviewed as what they return.
static void check_file(void *user, const char *path) {
    if (reed_path_has_suffix(path, THEME_SUFFIX)) {
        check_theme(user, path);
    } else if (reed_path_is_script(path)) {
        check_script(user, path);
    }
}

/// A null `phrase` blames the whole table.
static void warn(Checker *checker, const Language *language, const Phrase *phrase,
                 const char *format, ...) REED_PRINTF(4, 5);

static void warn(Checker *checker, const Language *language, const Phrase *phrase,
                 const char *format, ...) {
    ReedError error;
    va_list arguments;
    va_start(arguments, format);
    reed_error_set_list(&error, reed_name_text(language->path), format, arguments);
    va_end(arguments);

    if (phrase && checker->problems->list.count < REED_PROBLEM_LIMIT) {
        reed_text_locate(table_of(checker, language)->source, phrase->offset, &error.line,
                         &error.column);
    }
    reed_problems_add(checker->problems, REED_LOG_WARNING, &error);
}

static void check_missing_keys(Checker *checker, const Language *language) {
    ReedMap reported = {0};
    REED_ARRAY_EACH(other, &checker->translator.languages) {
        const StringTable *table = table_of(checker, other);
        for (uint32_t i = 0; table && i < table->phrases.count; i++) {
            ReedString key = reed_string(table->phrases.items[i].key);
            if (!translator_find(&checker->translator, language->code, key) &&
                reed_map_set(&reported, reed_hash_bytes(key.text, key.length, 0), 1) == 0) {
                warn(checker, language, NULL, "the key \"%s\" is missing; %s has it", key.text,
                     reed_name_text(other->path));
            }
        }
    }
    reed_map_free(&reported);
}

static bool has_gap(const Phrase *phrase, ReedString name) {
    for (Plural plural = 0; plural < PLURAL_COUNT; plural++) {
        const char *form = phrase->forms[plural] ? phrase->forms[plural] : "";
        for (ReedString gap, pattern = reed_string(form); pattern.length > 0;) {
            pattern_next(&pattern, &gap);
            if (reed_string_equal(gap, name)) {
                return true;
            }
        }
    }
    return phrase->has_plurals && reed_string_like(name, "count");
}

/// A gap that the original lacks has as a rule been translated by mistake, and nothing will fill
/// it.
static void check_gaps(Checker *checker, const Language *language, const Phrase *phrase) {
    Translator *translator = &checker->translator;
    const Phrase *original =
        translator_find(translator, translator->default_language, reed_string(phrase->key));
    for (Plural plural = 0; original && plural < PLURAL_COUNT; plural++) {
        const char *form = phrase->forms[plural] ? phrase->forms[plural] : "";
        for (ReedString gap, pattern = reed_string(form); pattern.length > 0;) {
            pattern_next(&pattern, &gap);
            if (gap.length > 0 && !has_gap(original, gap)) {
                warn(checker, language, phrase,
                     "\"%s\" has the gap {%.*s}, which it lacks in \"%s\"", phrase->key,
                     REED_STRING_ARGS(gap), reed_name_text(translator->default_language));
            }
        }
    }
}

static void check_phrases(Checker *checker, const Language *language) {
    int examples[PLURAL_COUNT] = {0}; ///< The least count above zero that takes each form.
    for (int count = LARGEST_TRIED_COUNT; count > 0; count--) {
        examples[plural_of(reed_name_text(language->code), count)] = count;
    }

    REED_ARRAY_EACH(phrase, &table_of(checker, language)->phrases) {
        check_gaps(checker, language, phrase);
        for (Plural plural = 0; phrase->has_plurals && plural < PLURAL_COUNT; plural++) {
            if (examples[plural] != 0 && !phrase->forms[plural]) {
                warn(checker, language, phrase,
                     "\"%s\" lacks the form \"%s\", for counts such as %d", phrase->key,
                     plural_names[plural], examples[plural]);
            }
        }
    }
}

static void check_settings(Checker *checker, const ReedUiSettings *settings) {
    Translator *translator = &checker->translator;
    const char *language = reed_name_text(translator->default_language);
    ReedPath found;
    ReedError error;
    if (translator->languages.count > 0 && !translator_knows(translator, language)) {
        reed_error_set(&error, REED_PROJECT_FILE,
                       "\"ui.language\" is \"%s\", but there is no %s/%s" STRING_TABLE_SUFFIX,
                       language, reed_name_text(translator->folder), language);
        reed_problems_add(checker->problems, REED_LOG_ERROR, &error);
    }

    const char *theme = reed_name_text(settings->theme);
    if (*theme && !reed_project_resolve(checker->loader.desc.project, theme, &found, &error)) {
        reed_error_set(&error, REED_PROJECT_FILE, "\"ui.theme\" names \"%s\": %s", theme,
                       error.message);
        reed_problems_add(checker->problems, REED_LOG_ERROR, &error);
    }
}

void reed_ui_check(ReedUi *ui, ReedProblems *problems) {
    Checker checker;
    checker_start(&checker, ui, problems);
    check_settings(&checker, &ui->settings);
    reed_project_walk(ui->loader.desc.project, ".", check_file, &checker);

    REED_ARRAY_EACH(language, &checker.translator.languages) {
        if (table_of(&checker, language)) {
            check_missing_keys(&checker, language);
            check_phrases(&checker, language);
        }
    }
    checker_free(&checker);
}
