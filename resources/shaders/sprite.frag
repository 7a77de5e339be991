uniform sampler2D picture;
uniform vec2 frames;

in vec2 corner;
flat in vec3 centre;
flat in vec4 look; // light, opacity
flat in float glow;
flat in float frame;

out vec4 pixel;

void main() {
    float core = max(1.0 - dot(corner, corner), 0.0);
    vec4 texel = vec4(1.0, 1.0, 1.0, core * core);
#ifdef PICTURE
    float row = floor((frame + 0.5) / frames.x);
    texel = texture(picture, (vec2(frame - row * frames.x, row) + 0.5 + vec2(0.49, -0.49) * corner) / frames);
#endif
    float cover = look.a * texel.a;
    vec3 upwards = vec3(0.0, 1.0, 0.0);
    vec3 lit = look.rgb * texel.rgb * mix(lightOn(upwards, vec2(0.7, 1.0)) + 0.2 * lampLightOn(centre, -sightTo(centre)), vec3(1.0), glow);
    pixel = vec4(encode(shoulder(lit)).rgb * cover, cover * (1.0 - glow));
}
