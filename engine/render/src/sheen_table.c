#include "extensions.h"

/// As lobed_response.wgsl has it.
#define SMOOTHEST_SHEEN 0.1f

enum {
    STEP_COUNT = 24
};

/// Sums sheen_lobe over the half of the sky on one side of the eye's plane, and doubles that.
static float integrate(float eye, float roughness) {
    float sharpness = 1 / (roughness * roughness);
    float sum = 0;
    for (int i = 0; i < STEP_COUNT * STEP_COUNT; i++) {
        float light = ((float)(i % STEP_COUNT) + 0.5f) / STEP_COUNT;
        float turn = ((float)(i - i % STEP_COUNT) / STEP_COUNT + 0.5f) / STEP_COUNT * REED_PI;
        float between = eye * light + sqrtf((1 - eye * eye) * (1 - light * light)) * cosf(turn);
        float sine2 = fmaxf(1 - (eye + light) * (eye + light) / (2 + 2 * between), 0);
        sum += (2 + sharpness) * powf(sine2, sharpness / 2) / (8 * (light + eye - light * eye)) *
               light;
    }
    return fminf(2 * sum / (STEP_COUNT * STEP_COUNT), 1);
}

void sheen_table_fill(float table[SHEEN_TABLE_SIDE][SHEEN_TABLE_SIDE]) {
    for (int row = 0; row < SHEEN_TABLE_SIDE; row++) {
        for (int column = 0; column < SHEEN_TABLE_SIDE; column++) {
            float root = (float)column / (SHEEN_TABLE_SIDE - 1);
            table[row][column] =
                integrate(root * root, fmaxf((float)row / (SHEEN_TABLE_SIDE - 1), SMOOTHEST_SHEEN));
        }
    }
}
