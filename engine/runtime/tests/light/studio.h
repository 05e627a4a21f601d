/// The tests of light share one game and one renderer, since compiling shaders is most of their
/// cost.
#pragma once

#include "program.h"

#include <reed/atmosphere.h>
#include <reed/file_copy.h>
#include <reed/game.h>
#include <reed/renderer.h>
#include <reed/scene.h>
#include <reed/text.h>
#include <reed/transform.h>
#include <reed/visuals.h>

enum {
    SIZE = 96
};

#define NO_SKY "{'components': {'environment': {'intensity': 0}}},"
#define EVEN_SKY \
    "{'name': 'Sky', 'components': {'environment': {'zenith': [0.5, 0.5, 0.5], " \
    "'horizon': [0.5, 0.5, 0.5], 'ground': [0.5, 0.5, 0.5], 'clouds': 0, 'ambient': 1, " \
    "'follows_sun': false}}},"
#define GROUND \
    "{'components': {'transform': {'scale': [400, 1, 400]}, 'mesh': {'model': 'builtin:plane', " \
    "'material': 'matte.material.json'}}},"

typedef struct Stage {
    ReedPath folder;
    ReedHost *host;
    ReedProject *project;
    ReedGame *game;
    ReedWorld *world;
    ReedGpu *gpu;
    ReedRenderer *renderer;
    ReedRenderSettings *settings, first_settings;
    ReedRenderCamera camera; ///< Zeroed for the scene's own.
    uint32_t scene_count;
    ReedImage picture;
} Stage;

extern Stage stage;

void write_asset(const char *name, const char *text);
void close_stage(void);

/// Gives the stage its first settings.
void begin(void);

void show(const char *entities);
void look(ReedVec3 from, ReedVec3 along, float height);

/// Without perspective, from `altitude`, at twelve metres of ground with -Z up the picture.
void look_down(float altitude);

ReedRenderStatistics draw(void);
ReedVec3 pixel(uint32_t x, uint32_t y);
ReedVec3 middle(void);

/// What look_down sees at a place on the ground.
float ground_at(float x, float z);

float brightest(void);
const char *box(const char *name, ReedVec3 place, ReedVec3 size, const char *material);
const char *lamp(const char *name, ReedVec3 place, const char *fields);

/// It stands towards +X.
const char *sun(float degrees_high, const char *fields);

ReedEntity find(const char *name);
void move(const char *name, ReedVec3 place);

/// As RUN_TESTS.
int run_shadow_tests(void);
