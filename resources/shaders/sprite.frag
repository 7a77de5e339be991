in vec2 corner;
flat in vec3 centre;
flat in vec4 look; // light, opacity
flat in float glow;

out vec4 pixel;

void main() {
    float core = max(1.0 - dot(corner, corner), 0.0);
    float cover = look.a * core * core;
    vec3 upwards = vec3(0.0, 1.0, 0.0);
    vec3 lit = look.rgb * mix(lightOn(upwards, vec2(0.7, 1.0)) + 0.2 * lampLightOn(centre, -sightTo(centre)), vec3(1.0), glow);
    pixel = vec4(encode(shoulder(lit)).rgb * cover, cover * (1.0 - glow));
}
