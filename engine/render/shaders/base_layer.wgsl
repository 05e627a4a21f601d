// How the layer that every surface has answers light. Whoever includes this says what light there
// is, with `Ambient`, `ambient_radiance` and `ambient_irradiance`.
#include "brdf.wgsl"
#include "surface.wgsl"

const SMOOTHEST = 0.05; // A smoother surface would shrink a light's highlight to nothing.

// A surface as seen from one direction.
struct Response {
    normal: vec3f,
    to_eye: vec3f,
    normal_dot_eye: f32,
    roughness: f32,
    diffuse: vec3f,
    head_on: vec3f, // Specular reflectance.
    grazing: f32,
    emissive: vec3f,
    once: vec3f, // The share of the light from all round that one bounce off a facet mirrors.
    boost: vec3f, // What further bounces between facets multiply that by.
    lobes: LobeResponse,
}

// What the facets of one kind of matter mirror.
struct Facets {
    head_on: vec3f,
    grazing: f32,
    once: vec3f, // Of the light from all round, in one bounce,
    in_all: vec3f, // and in any number.
}

// From the split-sum table, as Fdez-Agüera describes, so that rough metal keeps its energy.
fn facets_of(response: Response, head_on: vec3f, grazing: f32) -> Facets {
    let table_uv = vec2f(response.normal_dot_eye, response.roughness);
    let table = textureSampleLevel(reflectance_table, linear_sampler, table_uv, 0.0).xy;
    let average = mix(head_on, vec3f(grazing), 1.0 / 21.0);
    let once = head_on * table.x + grazing * table.y;
    return Facets(head_on, grazing, once, once / (1.0 - average * (1.0 - table.x - table.y)));
}

// The dielectric and the metal each keep their own energy, so they are worked out apart and mixed.
fn with_facets(start: Response, surface: Surface, dielectric: Facets) -> Response {
    // No real material reflects under 2% head on, so less than that means no reflection.
    let metal = facets_of(start, surface.base_color, saturate(50.0 * largest(surface.base_color)));

    var response = start;
    response.head_on = mix(dielectric.head_on, metal.head_on, surface.metallic);
    response.grazing = mix(dielectric.grazing, metal.grazing, surface.metallic);
    response.once = mix(dielectric.once, metal.once, surface.metallic);
    response.boost = mix(dielectric.in_all, metal.in_all, surface.metallic) / max(response.once, vec3f(1e-6));
    return response;
}

// It has no facets yet, and nothing has been taken from its diffuse light.
fn bare_response(surface: Surface, to_eye: vec3f) -> Response {
    var response: Response;
    response.normal = surface.normal;
    response.to_eye = to_eye;
    response.normal_dot_eye = clamp(dot(surface.normal, to_eye), 1e-4, 1.0);
    response.roughness = surface.roughness;
    response.diffuse = surface.base_color * (1.0 - surface.metallic);
    response.emissive = surface.emissive;
    return response;
}

fn halfway_between(to_light: vec3f, to_eye: vec3f, normal: vec3f) -> vec3f {
    return normalize(to_light + to_eye + normal * 1e-6);
}

fn base_fresnel(response: Response, cosine: f32) -> vec3f {
    return mix(response.head_on, vec3f(response.grazing), grazing_weight(cosine));
}

// Times pi, and without the Fresnel term.
fn specular_lobe(normal: vec3f, normal_dot_eye: f32, to_light: vec3f, halfway: vec3f, roughness: f32) -> f32 {
    let alpha = square(max(roughness, SMOOTHEST));
    return PI * ggx_distribution(saturate(dot(normal, halfway)), alpha)
        * ggx_visibility(normal_dot_eye, saturate(dot(normal, to_light)), alpha);
}

// The shares of the light from all round that a surface mirrors, and that it sends every way.
struct Albedos {
    once: vec3f,
    again: vec3f, // After bouncing between facets.
}

fn specular_albedos(response: Response) -> Albedos {
    return Albedos(response.once, response.once * (response.boost - 1.0));
}

// A rough lobe leans from the mirror direction towards the normal.
fn mirrored_radiance(ambient: Ambient, to_eye: vec3f, normal: vec3f, roughness: f32) -> vec3f {
    return ambient_radiance(ambient, mix(reflect(-to_eye, normal), normal, square(square(roughness))), roughness);
}
