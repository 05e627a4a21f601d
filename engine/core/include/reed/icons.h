/// Icons, as line drawings on a grid of 16 by 16 that are rasterised at the size shown. Those
/// here are for components and assets.
///
/// An icon is a series of commands, each a capital letter and its numbers:
///
///     M x y x y ...   a line through the points       P x y x y ...   a closed outline
///     R x y x y       a rectangle between corners     O x y radius    a circle
///     A x y rx ry from to   an arc of an ellipse, in degrees clockwise from the right
///     F               fills the shape before it
///
/// Lines are a little over one unit wide, so those on half units are the sharpest.
#pragma once

typedef const char *ReedIcon;

#define REED_ICON_ENTITY "O8 8 4.5 O8 8 .6 F"
#define REED_ICON_MESH \
    "P8 1.5 13.5 4.5 13.5 11.5 8 14.5 2.5 11.5 2.5 4.5 M2.5 4.5 8 7.5 13.5 4.5 M8 7.5 8 14.5"
#define REED_ICON_PREFAB REED_ICON_MESH " P8 1.5 13.5 4.5 8 7.5 2.5 4.5 F"
#define REED_ICON_SCENE "P1.5 13.5 6 5.5 9 10.5 11 8 14.5 13.5 O11.5 3.5 1.2 F"
#define REED_ICON_CAMERA "R1.5 4.5 10.5 11.5 M10.5 7 14.5 4.5 14.5 11.5 10.5 9"
#define REED_ICON_LIGHT "A8 6 4.3 4.3 130 410 M5.3 9.3 6 11.5 10 11.5 10.7 9.3 M6.5 14.5 9.5 14.5"
#define REED_ICON_SUN \
    "O8 8 2.7 M8 1 8 2.5 M8 13.5 8 15 M1 8 2.5 8 M13.5 8 15 8 M3 3 4 4 M12 12 13 13 M13 3 12 4 " \
    "M4 12 3 13"
#define REED_ICON_SPOT \
    "P6.5 2.5 9.5 2.5 12.5 9.5 3.5 9.5 M8 12 8 14.5 M4.5 12 3.5 14 M11.5 12 12.5 14"
#define REED_ICON_SOUND \
    "P1.5 6.5 4.5 6.5 8.5 3 8.5 13 4.5 9.5 1.5 9.5 A8.5 8 3 3 -40 40 A8.5 8 6 6 -45 45"
#define REED_ICON_PARTICLES \
    "P6.5 4 7.7 7.8 11.5 9 7.7 10.2 6.5 14 5.3 10.2 1.5 9 5.3 7.8 M12.5 1.5 12.5 5.5 M10.5 3.5 " \
    "14.5 3.5 O13 13 .4 F"
#define REED_ICON_ANIMATION "O11 5 3 A7.5 8.5 3 3 45 225 A4.5 11.5 3 3 45 225"
#define REED_ICON_CHARACTER "O8 3 1.3 F M3 6.5 13 6.5 M8 6.5 8 10 M5 14.5 8 10 11 14.5"
#define REED_ICON_PHYSICS "P4.5 6.5 11.5 6.5 13.5 13.5 2.5 13.5 O8 4.2 2"
#define REED_ICON_COLLIDER \
    "R3.5 3.5 12.5 12.5 O3.5 3.5 1 F O12.5 3.5 1 F O3.5 12.5 1 F O12.5 12.5 1 F"
#define REED_ICON_SCRIPT "M5 4.5 1.5 8 5 11.5 M11 4.5 14.5 8 11 11.5 M9 3 7 13"
#define REED_ICON_COMPONENT "P8 2 14 8 8 14 2 8 O8 8 .8 F"
#define REED_ICON_INTERFACE "R1.5 2.5 14.5 13.5 M4.5 5.5 8.5 5.5 R7.5 9.5 11.5 10.5 F"
#define REED_ICON_MATERIAL "O8 8 6 A8 8 6 6 -45 135 F"
#define REED_ICON_IMAGE "R1.5 2.5 14.5 13.5 M1.5 12 5.5 8 9 11.5 11 9.5 14.5 12.5 O10.5 6 .7 F"
#define REED_ICON_FONT "M3 13.5 8 2.5 13 13.5 M5 9.5 11 9.5"
#define REED_ICON_STATES "R1.5 2.5 7.5 6.5 R8.5 9.5 14.5 13.5 M4.5 6.5 4.5 11.5 8.5 11.5"
#define REED_ICON_FILE "P3.5 1.5 9.5 1.5 12.5 4.5 12.5 14.5 3.5 14.5 M8.5 1.5 8.5 5.5 12.5 5.5"
#define REED_ICON_FOLDER "P1.5 3.5 6 3.5 7.5 5.5 14.5 5.5 14.5 13.5 1.5 13.5"
#define REED_ICON_WORLD "O8 8 6 A8 8 2.6 6 0 360 M2 8 14 8"
#define REED_ICON_GRID "M5.5 2 5.5 14 M10.5 2 10.5 14 M2 5.5 14 5.5 M2 10.5 14 10.5"
#define REED_ICON_SETTINGS \
    "M2 4.5 8.5 4.5 M12.5 4.5 14 4.5 O10.5 4.5 1.8 M2 11.5 3.5 11.5 M7.5 11.5 14 11.5 O5.5 11.5 " \
    "1.8"
#define REED_ICON_MOVE \
    "M8.5 2 8.5 15 M2 8.5 15 8.5 M6.5 4 8.5 2 10.5 4 M6.5 13 8.5 15 10.5 13 M4 6.5 2 8.5 4 10.5 " \
    "M13 6.5 15 8.5 13 10.5"
#define REED_ICON_FOLIAGE "M8 14 7.5 7 9.5 2 M5.5 14 4.5 9 2 6 M10.5 14 11.5 9.5 14 7"
#define REED_ICON_WIND \
    "M2 6 10 6 A10 4 2 2 -160 90 M2 9.5 12 9.5 A12 11.5 2 2 -90 160 M3 12.5 7 12.5"
