// What shading.wgsl asks of a surface. For a material with more lobes than the base layer's,
// lobed_response.wgsl is compiled in this file's place.
#include "base_layer.wgsl"

const DIELECTRIC_HEAD_ON = 0.04;

struct LobeResponse {
    let_in: f32, // The share of the light from all round that the dielectric does not reflect.
}

fn response_of(surface: Surface, to_eye: vec3f) -> Response {
    var response = bare_response(surface, to_eye);
    let dielectric = facets_of(response, vec3f(DIELECTRIC_HEAD_ON), 1.0);
    response.lobes.let_in = 1.0 - dielectric.in_all.x;
    return with_facets(response, surface, dielectric);
}

// Scaled so that a light of strength one makes a white surface that faces it white.
fn reflect_light(response: Response, to_light: vec3f) -> vec3f {
    let halfway = halfway_between(to_light, response.to_eye, response.normal);
    let lobe = specular_lobe(response.normal, response.normal_dot_eye, to_light, halfway, response.roughness);
    let cosine = dot(halfway, to_light);
    let diffuse = response.diffuse * (1.0 - mix(DIELECTRIC_HEAD_ON, 1.0, grazing_weight(cosine)));
    return (diffuse + base_fresnel(response, cosine) * response.boost * lobe) * saturate(dot(response.normal, to_light));
}

// It includes what the surface emits.
fn reflect_ambient(response: Response, ambient: Ambient) -> vec3f {
    let albedos = specular_albedos(response);
    let scattered = albedos.again + response.diffuse * response.lobes.let_in;
    return response.emissive + scattered * ambient_irradiance(ambient, response.normal)
        + albedos.once * mirrored_radiance(ambient, response.to_eye, response.normal, response.roughness);
}
