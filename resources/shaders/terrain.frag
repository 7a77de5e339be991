uniform sampler2D heights;
uniform sampler2D normals;
uniform sampler2D ramp;
uniform sampler2D photo;
uniform sampler2D paint;
uniform vec2 rampPlace;  // lowest height, 1 / the range
uniform vec4 photoPlace; // north-west corner, 1 / the size
uniform vec4 paintPlace;
uniform vec2 lastSample;
uniform vec2 cellSize;

in vec3 position;
in vec2 pageUv;
in float normalMorph;

out vec4 pixel;

vec3 draped(vec3 beneath, sampler2D image, vec4 place) {
    vec2 uv = (position.xz - place.xy) * place.zw;
    vec4 colour = texture(image, uv);
    return mix(beneath, colour.rgb, uv == clamp(uv, 0.0, 1.0) ? colour.a : 0.0);
}

void main() {
    vec2 ground = texture(heights, pageUv).rg;
#ifdef VOIDS
    if (ground.g < 0.99)
        discard;
#endif
    vec4 packedNormals = texture(normals, pageUv);
    vec2 lean = mix(packedNormals.xy, packedNormals.zw, normalMorph);
    vec3 normal = vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);

    vec3 albedo = texture(ramp, vec2((ground.r - rampPlace.x) * rampPlace.y, 0.5)).rgb;
#ifdef PHOTO
    albedo = draped(albedo, photo, photoPlace);
#endif

    float depth = 0.0;
#ifdef WATER
    // The bed seems to drop away towards the terrain's edge, which hides that edge in the open sea.
    vec2 inset = 1.0 - abs(position.xz) / (lastSample * cellSize / 2.0);
    depth = max(water.w - ground.r, 0.0) / clamp(min(inset.x, inset.y) * 5.0, 0.001, 1.0);
#endif
    vec3 colour = seenFromEye(albedo * lightOn(normal), position, depth);
#ifdef PAINT
    colour = draped(colour, paint, paintPlace);
#endif
    pixel = encode(colour);
}
