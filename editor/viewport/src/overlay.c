// The notes and the frame that lie over the picture.
#include "panel.h"

#include <reed/clock.h>

#include <stdio.h>

#define NOTE_PADDING 9.0f
#define NOTE_MARGIN 10.0f

void overlay_note(const Panel *panel, ReedVec2 place, const char *text) {
    ReedGui *gui = panel->frame.gui;
    ReedRect picture = panel->frame.rect;
    float width = reed_gui_measure_text(gui, text).x + 2 * NOTE_PADDING;
    float left = fmaxf(fminf(place.x - width / 2, picture.width - width), 0);
    float top = fmaxf(fminf(place.y, picture.height - REED_GUI_ROW_HEIGHT), 0);

    ReedRect rect = {picture.x + left, picture.y + top, width, REED_GUI_ROW_HEIGHT};
    reed_gui_draw_rect(gui, rect, OVERLAY_BACKDROP, REED_GUI_ROW_HEIGHT / 2, 0);
    reed_gui_draw_text_in(gui, rect, text, REED_GUI_TEXT, 0.5f);
}

void overlay_draw_status(const Panel *panel) {
    ReedGui *gui = panel->frame.gui;
    ReedRect picture = panel->frame.rect;
    const Play *play = &panel->viewport->play;
    ReedVec2 bottom = {picture.width / 2, picture.height - REED_GUI_ROW_HEIGHT - NOTE_MARGIN};

    if (panel_is_running(panel)) {
        ReedGuiColor color = play->is_paused   ? REED_GUI_WARNING
                             : play->has_input ? REED_GUI_SUCCESS
                                               : REED_GUI_FAINT;
        reed_gui_draw_rect(gui, picture, color, 0, 3);
    }

    double seconds_left = panel->speed_shown_until - reed_clock_seconds();
    if (panel->gesture == GESTURE_FLY && seconds_left > 0) {
        char text[32];
        snprintf(text, sizeof text, "%.4g m/s", panel->viewport->settings.fly_speed);
        overlay_note(panel, bottom, text);
        reed_gui_request_frame(gui, seconds_left);
    }
}
