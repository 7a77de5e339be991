uniform sampler2DArray pictures; // the square root of the colour, times its cover

in vec3 uv;
in vec3 position;
in vec3 normal;
flat in vec4 tint;

out vec4 pixel;

void main() {
    vec4 texel = texture(pictures, uv);
    // When it is a few pixels tall, a sparse plant shows as often as it covers, where it would always vanish.
    if (texel.a < mix(0.42, 0.05 + 0.5 * fract(917.0 * tint.w), smoothstep(0.05, 0.15, fwidth(uv.y))))
        discard;
#ifndef CASTING
    vec3 albedo = texel.rgb / texel.a;
    // Its shadow is looked up on its sunny side, clear of the rectangle that it casts itself.
    vec2 exposure = exposureAt(position, sun.xyz * tint.w * 1.3);
    vec3 colour = albedo * albedo * tint.rgb * lightOnLeaves(normalize(normal), sightTo(position), exposure);
    pixel = encode(shoulder(throughAir(colour, sightTo(position), length(position - eye.xyz))));
#endif
}
