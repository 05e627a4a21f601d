// The module, the life of a UI, and what a game chooses for all of it.
#include "internal.h"

#define LEAST_ZOOM 0.1f
#define GREATEST_ZOOM 10

static bool startup(ReedHost *host, ReedError *error) {
    (void)error;
    reed_host_provide(host, REED_RENDER_PASS_SERVICE, &ui_pass);
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &font_type);
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &theme_type);
    reed_host_provide(host, REED_ASSET_TYPE_SERVICE, &string_table_type);
    return true;
}

REED_MODULE(ui, .dependencies = {"input", "render", "scene"}, .types = &reed_ui_types,
            .functions = &reed_ui_functions, .startup = startup);

ReedUi *reed_ui_create(const ReedUiDesc *desc) {
    const ReedUiSettings *settings = REED_PROJECT_SETTINGS(desc->project, ReedUiSettings);
    ReedUi *ui = REED_NEW(ReedUi);
    ui->loader.desc = *desc;
    ui->input = desc->input;
    ui->settings = *settings;
    ui->tick_seconds =
        1.0f / (float)REED_PROJECT_SETTINGS(desc->project, ReedProjectSettings)->tick_rate;
    ui->zoom = 1;

    ui->styles = (Styles){&ui->loader, settings->theme};
    ui->fonts = (Fonts){&ui->loader};
    ui->images = (Images){&ui->loader};
    ui->translator =
        (Translator){&ui->loader, settings->translations, settings->language, settings->language};
    ui->painter = (Painter){&ui->fonts, &ui->images};
    return ui;
}

/// A theme or a language that the game has chosen stays, unless that very setting has changed.
static bool follow_settings(ReedUi *ui) {
    ReedUiSettings old = ui->settings;
    ui->settings = *REED_PROJECT_SETTINGS(ui->loader.desc.project, ReedUiSettings);
    ui->translator.folder = ui->settings.translations;
    ui->translator.default_language = ui->settings.language;
    if (ui->settings.theme.id != old.theme.id) {
        ui->styles.path = ui->settings.theme;
    }
    if (ui->settings.language.id != old.language.id) {
        reed_ui_set_language(ui, reed_name_text(ui->settings.language));
    }
    return !reed_type_equal(REED_TYPE(ReedUiSettings), &old, &ui->settings);
}

bool reed_ui_reload(ReedUi *ui) {
    uint32_t old_font_count = ui->loader.old_fonts.count;
    bool has_changed = loader_reload(&ui->loader);
    has_changed |= images_reload(&ui->images);
    has_changed |= follow_settings(ui);
    has_changed |= translator_relist(&ui->translator);

    if (ui->loader.old_fonts.count != old_font_count) {
        reed_map_free(&ui->fonts.by_path);
    }
    if (has_changed) {
        styles_set_theme(&ui->styles, ui->styles.path);
        ui->is_stale = ui->needs_paint = true;
    }
    return has_changed;
}

void reed_ui_destroy(ReedUi *ui) {
    REED_ARRAY_EACH(caption, &ui->captions) {
        label_free(&caption->label);
    }
    REED_ARRAY_FREE(&ui->captions);
    REED_ARRAY_FREE(&ui->notices);
    reed_text_free(&ui->scratch);

    tree_free(ui);
    painter_free(&ui->painter);
    translator_free(&ui->translator);
    images_free(&ui->images);
    fonts_free(&ui->fonts);
    styles_free(&ui->styles);
    loader_free(&ui->loader);
    reed_free(ui);
}

bool reed_ui_is_interactive(const ReedUi *ui) {
    return !ui->state.ignores_input;
}

void reed_ui_set_interactive(ReedUi *ui, bool interactive) {
    ui->state.ignores_input = !interactive;
    if (!interactive) {
        control_hold(ui, NULL, NO_GRIP);
        list_close(ui);
    }
}

const char *reed_ui_theme(const ReedUi *ui) {
    return reed_name_text(ui->styles.path);
}

void reed_ui_set_theme(ReedUi *ui, const char *path) {
    styles_set_theme(&ui->styles, reed_name(*path ? reed_path_normalize(path).text : ""));
    ui->is_stale = true;
}

float reed_ui_zoom(const ReedUi *ui) {
    return ui->zoom;
}

void reed_ui_set_zoom(ReedUi *ui, float zoom) {
    ui->zoom = REED_CLAMP(zoom, LEAST_ZOOM, GREATEST_ZOOM);
}

const char *reed_ui_translate(ReedUi *ui, const char *key, ReedJsonText arguments) {
    return translator_text(&ui->translator, reed_string(key),
                           reed_string(arguments ? arguments : ""))
        .text;
}

void reed_ui_text_translate(ReedWorld *world, ReedEntity entity, const char *key,
                            ReedJsonText arguments) {
    ReedUiText *text = REED_WRITE(world, entity, ReedUiText);
    if (text) {
        text->key = reed_name(key);
        text->arguments = reed_world_changing_name(world, reed_string(arguments ? arguments : ""));
    }
}

const char *reed_ui_language(const ReedUi *ui) {
    return reed_name_text(ui->translator.language);
}

void reed_ui_set_language(ReedUi *ui, const char *language) {
    Translator *translator = &ui->translator;
    if (!translator_knows(translator, language)) {
        loader_warn(&ui->loader, "there is no string table %s/%s" STRING_TABLE_SUFFIX,
                    reed_name_text(translator->folder), language);
    }

    if (reed_name(language).id != translator->language.id) {
        translator->language = reed_name(language);
        ui->is_stale = true;
        notify(ui, REED_NO_ENTITY, LANGUAGE_CHANGED);
    }
}

void reed_ui_languages(ReedUi *ui, ReedNameArray *languages) {
    translator_list(&ui->translator);
    REED_ARRAY_EACH(language, &ui->translator.languages) {
        REED_ARRAY_PUSH(languages, language->code);
    }
}

const char *reed_ui_language_name(ReedUi *ui, const char *language) {
    const StringTable *table = translator_table(&ui->translator, reed_string(language));
    return table && table->name && *table->name ? table->name : language;
}
