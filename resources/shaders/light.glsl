// Put in front of every fragment shader, after common.glsl: the sun, the sky, the air and the sea.

uniform sampler2D noise; // soft, rough, and the slope of waves; each about 0.5
uniform sampler2D groundLight;
uniform sampler2DShadow objectShadows;

// Bright light rolls off instead of clipping; all below 0.75 stays as it is.
vec3 shoulder(vec3 light) {
    vec3 over = max(light - 0.75, 0.0);
    return min(light, 0.75) + over / (1.0 + 4.0 * over);
}

vec3 hazeColour(vec3 direction) {
    float towardsSun = max(dot(direction, sun.xyz), 0.0);
    towardsSun *= towardsSun;
    return horizonColour.rgb + sunLight.rgb * 0.16 * towardsSun * towardsSun;
}

vec3 skyColour(vec3 direction) {
    return mix(zenithColour.rgb, hazeColour(direction), exp(-5.5 * max(direction.y, 0.0)));
}

// The share of the sun and of the sky that reaches a place.
vec2 exposureAt(vec3 position) {
    vec2 seen = vec2(1.0);
#ifdef GROUND_LIGHT
    seen = texture(groundLight, position.xz * groundLightPlace.xy + 0.5).rg;
    seen.x = mix(1.0, seen.x, sun.w);
#endif
#ifdef OBJECT_SHADOWS
    vec3 inMap = (toShadow * vec4(position, 1.0)).xyz;
    float fade = smoothstep(0.85, 1.0, max(max(abs(inMap.x), abs(inMap.y)), abs(inMap.z)));
    seen.x *= mix(texture(objectShadows, inMap * 0.5 + 0.5), 1.0, fade);
#endif
    return seen;
}

vec3 lightOn(vec3 normal, vec2 exposure) {
    vec3 bounce = sunLight.rgb * 0.1 * sun.y * (1.1 - normal.y);
    return sunLight.rgb * max(dot(normal, sun.xyz), 0.0) * exposure.x * (0.7 + 0.3 * exposure.y) +
           (skyLight.rgb * (0.6 + 0.4 * normal.y) + bounce) * exposure.y;
}

// The light of one lamp that arrives at a place, and the way towards it.
vec3 lampAt(int lamp, vec3 position, out vec3 towards) {
    float range = lampPlaces[lamp].w;
    vec3 offset = lampPlaces[lamp].xyz - position * sign(range);
    towards = normalize(offset);
    float reach = range > 0.0 ? dot(offset, offset) / (range * range) : 0.0;
    float fade = max(1.0 - reach * reach, 0.0);
    return lampLights[lamp].rgb * (range > 0.0 ? fade * fade * 2.0 / (1.0 + 25.0 * reach) : 1.0);
}

vec3 lampLightOn(vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0);
#ifdef LAMPS
    for (int lamp = 0; lamp < int(air.w); ++lamp) {
        vec3 towards;
        vec3 light = lampAt(lamp, position, towards);
        sum += light * max(dot(normal, towards), 0.0);
    }
#endif
    return sum;
}

vec3 lampShineOn(vec3 position, vec3 normal, vec3 sight, float shininess) {
    vec3 sum = vec3(0.0);
#ifdef LAMPS
    for (int lamp = 0; lamp < int(air.w); ++lamp) {
        vec3 towards;
        vec3 light = lampAt(lamp, position, towards);
        sum += light * max(dot(normal, towards), 0.0) * pow(max(dot(normal, normalize(towards - sight)), 0.0), shininess);
    }
#endif
    return sum * (1.0 + shininess / 16.0);
}

vec3 throughAir(vec3 colour, vec3 sight, float distance) {
    // Blue is scattered in first, so far land turns blue before it turns pale.
    return mix(hazeColour(sight), colour, exp(-distance * air.x * vec3(0.7, 0.9, 1.3)));
}

// `bed` seen through this depth of water, whose surface the line of sight meets at `surface`.
vec3 throughWater(vec3 bed, float depth, vec3 sight, vec2 surface, float sunSeen) {
    float deepness = depth * air.y;
    vec3 light = lightOn(vec3(0.0, 1.0, 0.0), vec2(0.6 + 0.4 * sunSeen, 1.0));
    vec3 colour = mix(water.rgb * light, bed, exp(-deepness * vec3(4.5, 1.5, 1.3))); // Red is lost first.

    vec3 normal = vec3(0.0, 1.0, 0.0);
#ifdef DETAIL
    vec4 swell = texture(noise, surface * air.z * vec2(5.0, 8.0)) - 0.5;
    vec4 ripple = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * surface * air.z * 23.0) - 0.5;
    normal.xz = (swell.ba + ripple.ba) * 0.3 * min(deepness * 3.0, 1.0);
    normal = normalize(normal);
#endif
    vec3 mirrored = reflect(sight, normal);
    mirrored.y = abs(mirrored.y);
    float grazing = 1.0 - abs(dot(sight, normal));
    float fresnel = 0.02 + 0.55 * grazing * grazing * grazing * grazing * grazing;
    float wet = min(deepness * 20.0, 1.0);
    colour = mix(colour, skyColour(mirrored), fresnel * wet);
    colour += sunLight.rgb * sunSeen * wet * eye.w * (0.1 + 2.0 * fresnel) * pow(max(dot(mirrored, sun.xyz), 0.0), 120.0);

    // Foam along the shore.
    float shore = deepness * 14.0;
#ifdef DETAIL
    shore += ripple.g * 2.0 + swell.g;
#endif
    float thinness = max(1.0, 2.0 * fwidth(deepness * 14.0)); // Narrower than a pixel, it fades rather than flickers.
    return mix(colour, light * 0.85, 0.6 / thinness * min(deepness * 200.0, 1.0) * (1.0 - smoothstep(0.0, 0.9, shore)));
}

// What reaches the eye from a lit surface. The sea has no geometry: it is applied to whatever lies under it.
vec3 seenFromEye(vec3 colour, vec3 position, float depth, float sunSeen) {
    vec3 sight = sightTo(position);
    float distance = length(position - eye.xyz);
#ifdef WATER
    float submerged = min(max(water.w - position.y, 0.0) / max(-sight.y, 0.001), distance);
    colour = throughWater(colour, depth, sight, (position - sight * submerged).xz, sunSeen);
    distance -= submerged;
#endif
    return shoulder(throughAir(colour, sight, distance));
}
