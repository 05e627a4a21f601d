/// The icons of the editor's own actions and panels, besides those of <reed/icons.h>.
#pragma once

#include <reed/icons.h>
#include <reed/reflect.h>

// Actions.
#define REED_ICON_ADD "M8.5 3.5 8.5 13.5 M3.5 8.5 13.5 8.5"
#define REED_ICON_REMOVE "M3.5 8.5 13.5 8.5"
#define REED_ICON_CLOSE "M4.5 4.5 11.5 11.5 M11.5 4.5 4.5 11.5"
#define REED_ICON_CHECK "M3.5 8.5 6.5 11.5 12.5 4.5"
#define REED_ICON_RIGHT "M6.5 4.5 10 8 6.5 11.5"
#define REED_ICON_LEFT "M9.5 4.5 6 8 9.5 11.5"
#define REED_ICON_DOWN "M4.5 6.5 8 10 11.5 6.5"
#define REED_ICON_UP "M4.5 9.5 8 6 11.5 9.5"
#define REED_ICON_MORE "O8 3.5 .6 F O8 8 .6 F O8 12.5 .6 F"
#define REED_ICON_SEARCH "O7 7 4.5 M10.5 10.5 14 14"
#define REED_ICON_UNDO \
    "M5.5 2.5 2.5 5.5 5.5 8.5 M2.5 5.5 9.5 5.5 A9.5 9.5 4 4 -90 90 M9.5 13.5 6 13.5"
#define REED_ICON_REDO \
    "M10.5 2.5 13.5 5.5 10.5 8.5 M13.5 5.5 6.5 5.5 A6.5 9.5 4 4 90 270 M6.5 13.5 10 13.5"
#define REED_ICON_RESET "A8 8 5.5 5.5 -150 160 M2.5 2 2.5 5.5 6 5.5"
#define REED_ICON_SAVE \
    "P2.5 2.5 11 2.5 13.5 5 13.5 13.5 2.5 13.5 R5.5 9.5 10.5 13.5 M5.5 2.5 5.5 5.5 9.5 5.5"
#define REED_ICON_COPY "R5.5 5.5 13.5 13.5 M2.5 10.5 2.5 2.5 10.5 2.5"
#define REED_ICON_TRASH \
    "M2.5 4.5 13.5 4.5 M4 4.5 4.5 13.5 11.5 13.5 12 4.5 M6 4.5 6.5 2.5 9.5 2.5 10 4.5 M6.5 7.5 " \
    "6.5 11 M9.5 7.5 9.5 11"
#define REED_ICON_EDIT "P2.5 13.5 3 10.5 11 2.5 13.5 5 5.5 13 M9.5 4.5 11.5 6.5"
#define REED_ICON_PLAY "P4.5 3 13 8 4.5 13 F"
#define REED_ICON_PAUSE "R4.5 3.5 5.5 12.5 F R10.5 3.5 11.5 12.5 F"
#define REED_ICON_STEP "P3.5 3.5 9.5 8 3.5 12.5 F M12.5 3.5 12.5 12.5"
#define REED_ICON_STOP "R3.5 3.5 12.5 12.5 F"
#define REED_ICON_VISIBLE "A8 11 7.2 7.2 -155 -25 A8 5 7.2 7.2 25 155 O8 8 1.4 F"
#define REED_ICON_HIDDEN "A8 3 7 7 25 155 M3.5 8.5 2 11 M8 10 8 12.5 M12.5 8.5 14 11"
#define REED_ICON_LOCKED "R3.5 7.5 12.5 13.5 F A8 5 2.5 2.5 180 360 M5.5 5 5.5 7.5 M10.5 5 10.5 7.5"
#define REED_ICON_UNLOCKED "R3.5 7.5 12.5 13.5 A8 4.5 2.5 2.5 180 340 M5.5 4.5 5.5 7.5"

// Tools of the viewport.
#define REED_ICON_SELECT "P3.5 2 12.5 8.5 8 9.5 5.5 13.5"
#define REED_ICON_ROTATE "A8 8 5.5 5.5 20 330 M13.5 2 13.5 5.5 10 5.5 O8 8 .6 F"
#define REED_ICON_SCALE "R2.5 8.5 7.5 13.5 M7.5 8.5 13.5 2.5 M9 2.5 13.5 2.5 13.5 7"
#define REED_ICON_LOCAL "M6.5 2 6.5 9.5 14 9.5 M6.5 9.5 2.5 13.5 O6.5 9.5 1 F"
#define REED_ICON_SNAP \
    "A8 8 5.5 5.5 0 180 A8 8 1.5 2 0 180 M2.5 8 2.5 2.5 6.5 2.5 6.5 8 M9.5 8 9.5 2.5 13.5 2.5 " \
    "13.5 8 M2.5 5.5 6.5 5.5 M9.5 5.5 13.5 5.5"
#define REED_ICON_FRAME \
    "M2.5 5.5 2.5 2.5 5.5 2.5 M10.5 2.5 13.5 2.5 13.5 5.5 M13.5 10.5 13.5 13.5 10.5 13.5 M5.5 " \
    "13.5 2.5 13.5 2.5 10.5 O8 8 1.2 F"
#define REED_ICON_DEBUG \
    "A8 9.5 3.5 4.2 0 360 A8 5 2.2 2.5 170 370 M1.5 9.5 4.5 9.5 M11.5 9.5 14.5 9.5 M2.5 5 5 7 " \
    "M13.5 5 11 7 M2.5 14 5 12 M13.5 14 11 12"

// Panels and messages.
#define REED_ICON_OUTLINER \
    "M2.5 3.5 9.5 3.5 M4.5 3.5 4.5 12.5 M4.5 8.5 13.5 8.5 M4.5 12.5 13.5 12.5"
#define REED_ICON_CONSOLE "M2.5 4 6.5 8 2.5 12 M8.5 12.5 13.5 12.5"
#define REED_ICON_PROFILER "M1.5 8.5 4.5 8.5 6.5 3 9.5 13.5 11.5 8.5 14.5 8.5"
#define REED_ICON_KEYBOARD "R1.5 3.5 14.5 12.5 M5.5 9.5 10.5 9.5 O4.5 6.5 .1 O8 6.5 .1 O11.5 6.5 .1"
#define REED_ICON_INFO "O8 8 6 M8 7.5 8 11 O8 5 .2 F"
#define REED_ICON_WARNING "P8 2 14.5 13.5 1.5 13.5 M8 6.5 8 9 O8 11.3 .2 F"
#define REED_ICON_ERROR "O8 8 6 M5.8 5.8 10.2 10.2 M10.2 5.8 5.8 10.2"

/// The colour of a component's icon, as 0xRRGGBBAA.
static inline uint32_t reed_gui_icon_color(const ReedType *type) {
    return (type->icon_color != 0 ? type->icon_color : 0xd9dce1) << 8 | 0xff;
}
