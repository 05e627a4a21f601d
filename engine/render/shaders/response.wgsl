// What shading.wgsl asks of a surface. For a material with more lobes than the base layer's,
// lobed_response.wgsl is compiled in this file's place.
#include "base_layer.wgsl"

alias LobeResponse = bool;

fn response_of(surface: Surface, to_eye: vec3f) -> Response {
    return base_response(surface, to_eye);
}

// Scaled so that a light of strength one makes a white surface that faces it white.
fn reflect_light(response: Response, to_light: vec3f) -> vec3f {
    let halfway = halfway_between(to_light, response.to_eye, response.normal);
    let lobe = specular_lobe(response.normal, response.normal_dot_eye, to_light, halfway, response.roughness);
    let fresnel = base_fresnel(response, dot(halfway, to_light));
    return mix(response.diffuse, lobe * response.boost, fresnel) * saturate(dot(response.normal, to_light));
}

// It includes what the surface emits.
fn reflect_ambient(response: Response, ambient: Ambient) -> vec3f {
    let albedos = specular_albedos(response);
    let scattered = albedos.again + response.diffuse * (1.0 - albedos.once - albedos.again);
    return response.emissive + scattered * ambient_irradiance(ambient, response.normal)
        + albedos.once * mirrored_radiance(ambient, response.to_eye, response.normal, response.roughness);
}
