/// The tests of drawing layers share one game and one renderer, because compiling shaders is most
/// of the time that they take.
#pragma once

#include "program.h"

#include <reed/appearance.h>
#include <reed/atmosphere.h>
#include <reed/bench_scene.h>
#include <reed/camera.h>
#include <reed/hash.h>
#include <reed/instance_layer.h>
#include <reed/layer_pass.h>
#include <reed/physics.h>
#include <reed/plugin.h>
#include <reed/transform.h>
#include <reed/visuals.h>

#define TUFT "plugins/instance_brush/Content/tuft.obj"
#define GRASS "plugins/instance_brush/Content/grass.material.json"

enum {
    WIDTH = 160,
    HEIGHT = 96,
};

typedef struct Stage {
    ReedPath folder;
    ReedHost *host;
    ReedProject *project;
    ReedGame *game;
    ReedWorld *world;
    ReedGpu *gpu;
    ReedRenderer *renderer;
    void *pass;
    ReedRenderSettings *settings;
    ReedEntityArray entities;
} Stage;

extern Stage stage;

void close_stage(void);
void write_asset(const char *name, const char *text);
void look(ReedVec3 from, ReedVec3 to);
ReedEntity place(ReedVec3 position);
ReedEntity place_mesh(const char *model, ReedTransform transform, ReedColor color);

/// Empties the stage but for a brown ground, and gives an entity with an empty layer.
ReedEntity begin(ReedVec3 ground);

ReedLayer *dress(ReedEntity entity, const char *model, const char *material);
void hand_over(void);
ReedImage draw_as_it_is(void);
ReedImage draw(void);

/// In decibels, and at most 99.
double likeness(ReedImage a, ReedImage b, uint32_t block);

void sow(ReedLayer *layer, uint32_t count, float reach);
ReedLayer *show_one_cube(ReedInstance cube);

#define SET(layer, field, value) \
    do { \
        ReedLayerSettings changed = *reed_layer_settings(layer); \
        changed.field = value; \
        reed_layer_configure(layer, &changed); \
    } while (0)

/// Each runs the tests of one file, as RUN_TESTS does.
int run_lamp_tests(void);
int run_upload_tests(void);
