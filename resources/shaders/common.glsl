// Put in front of every shader. Colours are in linear light until encode().

layout(std140) uniform Frame {
    mat4 viewProjection;
    vec4 eye;     // w: 1 in perspective, 0 in an orthographic view
    vec4 forward;
    vec4 right;   // scaled to reach the edge of the picture, at depth 1 in perspective
    vec4 up;      // likewise
    vec4 screen;  // width, height, pixels per unit of line width, metres per pixel at depth 1
    vec4 sun;     // towards it
    vec4 water;   // deep colour, level
    vec4 air;     // haze per metre, 1 / the water's clarity
};

const vec3 sunLight = vec3(1.0, 0.95, 0.84);
const vec3 skyLight = vec3(0.30, 0.36, 0.46);
const vec3 horizonColour = vec3(0.62, 0.72, 0.82);
const vec3 zenithColour = vec3(0.16, 0.33, 0.68);

vec3 decode(vec3 colour) {
    return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

vec4 encode(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return vec4(mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
}

vec3 sightTo(vec3 position) {
    return normalize(mix(forward.xyz, position - eye.xyz, eye.w));
}

float metresPerPixelAt(vec3 position) {
    return screen.w * mix(1.0, dot(position - eye.xyz, forward.xyz), eye.w);
}

vec3 skyColour(vec3 direction) {
    float lowness = 1.0 - max(direction.y, 0.0);
    lowness *= lowness;
    return mix(zenithColour, horizonColour, lowness * lowness);
}

vec3 lightOn(vec3 normal) {
    return sunLight * max(dot(normal, sun.xyz), 0.0) + skyLight * (0.6 + 0.4 * normal.y);
}

vec3 throughAir(vec3 colour, float distance) {
    return mix(horizonColour, colour, exp(-distance * air.x));
}

// `bed` seen through this depth of water. Red light is lost first.
vec3 throughWater(vec3 bed, float depth, vec3 sight) {
    vec3 body = mix(water.rgb, bed, exp(-depth * air.y * vec3(4.5, 1.6, 1.3)));
    float grazing = 1.0 - abs(sight.y);
    float fresnel = 0.02 + 0.6 * grazing * grazing * grazing * grazing * grazing;
    return mix(body, skyColour(vec3(sight.x, abs(sight.y), sight.z)), fresnel * min(depth * air.y * 20.0, 1.0));
}

// What reaches the eye from a lit surface. The sea has no geometry: it is applied to whatever lies under it.
vec3 seenFromEye(vec3 colour, vec3 position, float depth) {
    float distance = length(position - eye.xyz);
#ifdef WATER
    vec3 sight = sightTo(position);
    colour = throughWater(colour, depth, sight);
    distance = max(distance - max(water.w - position.y, 0.0) / max(-sight.y, 0.001), 0.0);
#endif
    return throughAir(colour, distance);
}
