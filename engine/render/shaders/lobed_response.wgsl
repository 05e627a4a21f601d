// Takes the place of response.wgsl for a material with glTF's further lobes. From the top down they
// are clear coat, sheen, and a base layer that may be anisotropic and may transmit.
#include "base_layer.wgsl"
#include "extension.wgsl"

const SMOOTHEST_SHEEN = 0.1;

struct LobeResponse {
    dielectric_head_on: vec3f,
    specular: f32,
    let_in: f32, // The share of the light from all round that the dielectric does not reflect.
    transmitted: vec3f, // Like `diffuse`, which it has been taken from.
    transmitted_roughness: f32,
    behind: vec4f,

    anisotropy: f32,
    along: vec3f, // The direction in which it is rougher.

    sheen: vec3f,
    sheen_roughness: f32,
    sheen_albedo: f32,

    coat: f32, // With its Fresnel term.
    coat_normal: vec3f,
    coat_roughness: f32,
}

fn sheen_table_entry(cell: vec2u) -> f32 {
    let index = cell.y * SHEEN_TABLE_SIDE + cell.x;
    return extension.sheen_albedos[index / 4u][index % 4u];
}

// The share of the light from all round that white sheen reflects.
fn sheen_albedo(cosine: f32, roughness: f32) -> f32 {
    let place = vec2f(sqrt(cosine), roughness) * f32(SHEEN_TABLE_SIDE - 1u);
    let cell = min(vec2u(place), vec2u(SHEEN_TABLE_SIDE - 2u));
    let rest = place - vec2f(cell);
    let low = mix(sheen_table_entry(cell), sheen_table_entry(cell + vec2u(1u, 0u)), rest.x);
    return mix(low, mix(sheen_table_entry(cell + vec2u(0u, 1u)), sheen_table_entry(cell + 1u), rest.x), rest.y);
}

fn response_of(surface: Surface, to_eye: vec3f) -> Response {
    var response = bare_response(surface, to_eye);
    var lobes: LobeResponse;
    let plain_head_on = square((surface.ior - 1.0) / (surface.ior + 1.0));
    lobes.dielectric_head_on = min(plain_head_on * surface.specular_color, vec3f(1.0)) * surface.specular;
    lobes.specular = surface.specular;

    let dielectric = facets_of(response, lobes.dielectric_head_on, surface.specular);
    response = with_facets(response, surface, dielectric);
    lobes.let_in = 1.0 - largest(dielectric.in_all);

    lobes.transmitted = response.diffuse * surface.transmission * exp(-surface.absorption * surface.thickness);
    lobes.transmitted_roughness = transmitted_roughness(surface.roughness, surface.ior);
    lobes.behind = surface.behind;
    response.diffuse *= 1.0 - surface.transmission;

    let along = surface.anisotropy_direction - surface.normal * dot(surface.anisotropy_direction, surface.normal);
    lobes.along = normalize_or_zero(along);
    lobes.anisotropy = select(0.0, surface.anisotropy, dot(along, along) > 1e-8);

    lobes.sheen = surface.sheen;
    lobes.sheen_roughness = max(surface.sheen_roughness, SMOOTHEST_SHEEN);
    lobes.sheen_albedo = sheen_albedo(response.normal_dot_eye, saturate(surface.sheen_roughness));

    lobes.coat_normal = normalize(surface.clear_coat_normal);
    lobes.coat_roughness = surface.clear_coat_roughness;
    lobes.coat = surface.clear_coat * mix(0.04, 1.0, grazing_weight(dot(lobes.coat_normal, to_eye)));
    response.lobes = lobes;
    return response;
}

// As specular_lobe, but rougher along one direction.
fn anisotropic_lobe(response: Response, to_light: vec3f, halfway: vec3f) -> f32 {
    let across = square(max(response.roughness, SMOOTHEST));
    let alphas = vec3f(mix(across, 1.0, square(response.lobes.anisotropy)), across, 1.0);
    let axes = mat3x3f(response.lobes.along, cross(response.normal, response.lobes.along), response.normal);

    let stretched = (halfway * axes) / alphas;
    let distribution = 1.0 / (alphas.x * alphas.y * square(dot(stretched, stretched)));
    let eye = saturate(dot(response.normal, to_light)) * length((response.to_eye * axes) * alphas);
    let light = response.normal_dot_eye * length((to_light * axes) * alphas);
    return distribution * 0.5 / max(eye + light, 1e-6);
}

// Estevez and Kulla's distribution, with Ashikhmin's visibility; times pi. sheen_table.c integrates it.
fn sheen_lobe(response: Response, normal_dot_light: f32, halfway: vec3f) -> f32 {
    let sharpness = 1.0 / square(response.lobes.sheen_roughness);
    let sine2 = max(1.0 - square(dot(response.normal, halfway)), 1e-6);
    let both = normal_dot_light + response.normal_dot_eye - normal_dot_light * response.normal_dot_eye;
    return (2.0 + sharpness) * pow(sine2, sharpness / 2.0) / (8.0 * both);
}

// What the Fresnel term of the part that is not metal leaves for the light that goes in.
fn share_let_in(response: Response, cosine: f32) -> f32 {
    return 1.0 - mix(largest(response.lobes.dielectric_head_on), response.lobes.specular, grazing_weight(cosine));
}

// A light behind the surface shows as the reflection of its mirror image would.
fn transmit_light(response: Response, to_light: vec3f) -> vec3f {
    let mirrored = reflect(to_light, response.normal);
    let halfway = halfway_between(mirrored, response.to_eye, response.normal);
    let lobe = specular_lobe(response.normal, response.normal_dot_eye, mirrored, halfway, response.lobes.transmitted_roughness);
    return response.lobes.transmitted * lobe * share_let_in(response, dot(halfway, mirrored)) * saturate(dot(response.normal, mirrored));
}

fn under_sheen(response: Response) -> f32 {
    return saturate(1.0 - largest(response.lobes.sheen) * response.lobes.sheen_albedo);
}

fn reflect_light(response: Response, to_light: vec3f) -> vec3f {
    let lobes = response.lobes;
    let normal_dot_light = saturate(dot(response.normal, to_light));
    let halfway = halfway_between(to_light, response.to_eye, response.normal);
    let cosine = dot(halfway, to_light);

    var lobe = specular_lobe(response.normal, response.normal_dot_eye, to_light, halfway, response.roughness);
    if lobes.anisotropy > 0.0 {
        lobe = anisotropic_lobe(response, to_light, halfway);
    }
    var light = (response.diffuse * share_let_in(response, cosine) + base_fresnel(response, cosine) * response.boost * lobe) * normal_dot_light;
    if TRANSMITS {
        light += transmit_light(response, to_light);
    }
    light = light * under_sheen(response) + lobes.sheen * sheen_lobe(response, normal_dot_light, halfway) * normal_dot_light;

    let coat_dot_eye = clamp(dot(lobes.coat_normal, response.to_eye), 1e-4, 1.0);
    let coat = specular_lobe(lobes.coat_normal, coat_dot_eye, to_light, halfway, lobes.coat_roughness);
    return mix(light, vec3f(coat * saturate(dot(lobes.coat_normal, to_light))), lobes.coat);
}

// Brushed metal reflects as a surface would that was bent across its grooves.
fn bent_normal(response: Response) -> vec3f {
    let grooves = cross(response.normal, response.lobes.along);
    let bent = cross(cross(grooves, response.to_eye), grooves);
    let straightness = square(square(1.0 - response.lobes.anisotropy * (1.0 - response.roughness)));
    return normalize(mix(bent, response.normal, straightness));
}

fn reflect_ambient(response: Response, ambient: Ambient) -> vec3f {
    let lobes = response.lobes;
    let albedos = specular_albedos(response);
    let irradiance = ambient_irradiance(ambient, response.normal);

    var light = (albedos.again + response.diffuse * lobes.let_in) * irradiance
        + albedos.once * mirrored_radiance(ambient, response.to_eye, bent_normal(response), response.roughness);
    if TRANSMITS {
        let around = ambient_radiance(ambient, -response.to_eye, lobes.transmitted_roughness);
        light += lobes.transmitted * lobes.let_in * mix(around, lobes.behind.rgb, lobes.behind.a);
    }
    light = light * under_sheen(response) + lobes.sheen * lobes.sheen_albedo * irradiance + response.emissive;
    return mix(light, mirrored_radiance(ambient, response.to_eye, lobes.coat_normal, lobes.coat_roughness), lobes.coat);
}
