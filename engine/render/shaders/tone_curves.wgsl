// From light of any brightness to linear colours that a display can show.
#include "math.wgsl"

// The Khronos PBR Neutral curve: base colours come out as they were painted, and only highlights
// are compressed and paled.
fn neutral_curve(light: vec3f) -> vec3f {
    const REFLECTANCE = 0.04;
    const KNEE = 0.76;
    const PALING = 0.15;

    let darkest = min(light.r, min(light.g, light.b));
    let toe = darkest - darkest * darkest / (4.0 * REFLECTANCE);
    let color = light - select(REFLECTANCE, toe, darkest < 2.0 * REFLECTANCE);
    let peak = largest(color);
    if peak <= KNEE {
        return color;
    }

    let compressed = 1.0 - square(1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3f(compressed), color * compressed / peak, 1.0 / (PALING * (peak - compressed) + 1.0));
}

// Hill's fit to the ACES reference and output transforms: strong contrast, and bright colours that
// drift towards yellow and white, as on film. It is scaled to keep middle grey.
fn aces_curve(light: vec3f) -> vec3f {
    const GAIN = 1.4538;
    const INWARDS = mat3x3f(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const OUTWARDS = mat3x3f(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);

    let x = INWARDS * light * GAIN;
    return OUTWARDS * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

// Sobotka's AgX, with Wrensch's polynomial for its curve: sixteen and a half stops, in which every
// colour pales to white without changing hue.
fn agx_curve(light: vec3f) -> vec3f {
    const DARKEST = -12.47393;
    const BRIGHTEST = 4.026069;
    const INWARDS = mat3x3f(0.8424791, 0.0423282, 0.0423757, 0.0784336, 0.8784686, 0.0784336, 0.0792237, 0.0791661, 0.8791430);
    const OUTWARDS = mat3x3f(1.1968790, -0.0528969, -0.0529716, -0.0980209, 1.1519031, -0.0980435, -0.0990297, -0.0989612, 1.1510737);

    let x = saturate((log2(INWARDS * light + 1e-10) - DARKEST) / (BRIGHTEST - DARKEST));
    let encoded = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(OUTWARDS * encoded, vec3f(1e-10)), vec3f(2.2));
}

// Hable's filmic curve, with his constants multiplied out.
fn hable_curve(x: vec3f) -> vec3f {
    return (x * (0.15 * x + 0.05) + 0.004) / (x * (0.15 * x + 0.5) + 0.06) - 0.02 / 0.3;
}

// `curve` is a ReedToneMapping.
fn tone_curve(light: vec3f, curve: u32) -> vec3f {
    switch curve {
        case 0u: { return neutral_curve(light); }
        case 1u: { return agx_curve(light); }
        case 2u: { return aces_curve(light); }
        case 3u: { return hable_curve(2.0 * light) / hable_curve(vec3f(11.2)); }
        case 4u: { return light / (1.0 + light); }
        default: { return light; }
    }
}
