// Put in front of every fragment shader, after common.glsl: the sun, the sky and the air.

uniform sampler2D noise; // soft, rough, and the slope of waves; each about 0.5
uniform sampler2D groundLight;
uniform sampler2DShadow objectShadows;
uniform sampler2DShadow lampShadows;
uniform sampler2D skyTable; // see Atmosphere; the square root of half the light

// Where a mesh's two sets of coordinates lie in a picture. See Mapping: its matrix, and then its offset, set and strength.
vec2 mapped(vec4 uvs, vec4 mapping[2]) {
    return mat2(mapping[0]) * mix(uvs.xy, uvs.zw, mapping[1].z) + mapping[1].xy;
}

// Bright light rolls off instead of clipping; all below 0.75 stays as it is.
vec3 shoulder(vec3 light) {
    vec3 over = max(light - 0.75, 0.0);
    return min(light, 0.75) + over / (1.0 + 4.0 * over);
}

vec3 skyAt(vec3 direction, float height) {
#ifndef DETAIL
    float low = 1.0 / (1.0 + 4.0 * max(height, 0.0));
    return mix(zenithColour.rgb, horizonColour.rgb, low * low);
#else
    float cosine = dot(direction.xz, sun.xz) * inversesqrt(dot(direction.xz, direction.xz) * dot(sun.xz, sun.xz) + 1e-12);
    vec3 root = textureLod(skyTable, sqrt(max(vec2(0.5 - 0.5 * cosine, height), 0.0)), 0.0).rgb;
    return 2.0 * root * root;
#endif
}

vec3 hazeColour(vec3 direction) {
    return skyAt(direction, 0.0);
}

vec3 skyColour(vec3 direction) {
    return skyAt(direction, direction.y);
}

// The share of the sun and of the sky that reaches a place. The shadows of objects are looked up `shift` from it.
vec2 exposureAt(vec3 position, vec3 shift) {
    vec2 seen = vec2(1.0);
#ifdef GROUND_LIGHT
    seen = textureLod(groundLight, position.xz * groundLightPlace.xy + 0.5, 0.0).rg;
    seen.x = mix(1.0, seen.x, sun.w);
    // What lies far beyond the terrain's edge is not in its shade.
    vec2 outward = abs(position.xz * groundLightPlace.zw);
    seen = mix(seen, vec2(1.0), smoothstep(0.501, 0.53, max(outward.x, outward.y)));
#endif
#ifdef OBJECT_SHADOWS
    vec3 inSun = (toShadow * vec4(position + shift, 1.0)).xyz;
    vec3 inMap = vec3(0.0, 0.0, -1.0);
    for (int index = 3; index >= 0; --index) {
        vec2 place = (inSun.xy - cascades[index].xy) * cascades[index].z;
        if (cascades[index].z > 0.0 && max(abs(place.x), abs(place.y)) < 0.99)
            inMap = vec3((place * 0.5 + 0.5 + vec2(index % 2, index / 2)) * 0.5, inSun.z * 0.5 + 0.5);
    }
    vec3 aside = vec3(0.45, 0.3, 0.0) / float(textureSize(objectShadows, 0).x);
    float lit = (textureLod(objectShadows, inMap + aside, 0.0) + textureLod(objectShadows, inMap - aside, 0.0)) / 2.0;
    seen *= vec2(lit, 0.85 + 0.15 * lit);
#endif
    return seen;
}

// Cook and Torrance's highlight, with GGX facets, for light that comes from `towards`.
vec3 shineOf(vec3 normal, vec3 sight, vec3 towards, vec3 reflectance, float roughness) {
    vec3 halfway = normalize(towards - sight);
    float alpha = roughness * roughness;
    float lit = max(dot(normal, towards), 0.0);
    float seen = max(-dot(normal, sight), 0.01);
    float aligned = dot(normal, halfway);
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float unmasked = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    vec3 fresnel = mix(reflectance, vec3(min(25.0 * reflectance.g, 1.0)), pow(1.0 - clamp(dot(halfway, towards), 0.0, 1.0), 5.0));
    return fresnel * spread * spread * unmasked * lit;
}

vec3 lightOn(vec3 normal, vec2 exposure) {
    vec3 bounce = sunLight.rgb * 0.1 * sun.y * (1.1 - normal.y);
    return sunLight.rgb * max(dot(normal, sun.xyz), 0.0) * exposure.x * (0.7 + 0.3 * exposure.y) +
           (skyLight.rgb * (0.6 + 0.4 * normal.y) + bounce) * exposure.y;
}

// Leaves let light round and through.
vec3 lightOnLeaves(vec3 normal, vec3 sight, vec2 exposure) {
    float behind = max(dot(sight, sun.xyz), 0.0);
    return lightOn(normal, exposure) + sunLight.rgb * exposure.x * vec3(0.9, 1.0, 0.5) * (0.07 + 0.35 * behind * behind) +
           skyLight.rgb * 0.3 * (1.0 - normal.y) * exposure.y;
}

// The share of a lamp that no object hides, at an offset from it. See LampShadowPass.
float lampSeenFrom(vec3 offset, float range, float row) {
    vec3 size = abs(offset);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    vec3 turned = axis == 0.0 ? offset : axis == 1.0 ? offset.yzx : offset.zxy;
    vec2 cell = vec2(2.0 * axis + float(turned.x < 0.0), row) + 0.5 + 0.485 * turned.yz / abs(turned.x);
    float near = 0.004 * range;
    float depth = range * (1.0 - near / (0.99 * abs(turned.x))) / (range - near);
    vec2 texels = vec2(textureSize(lampShadows, 0));
    return textureLod(lampShadows, vec3(cell / vec2(6.0, 6.0 * texels.y / texels.x), depth), 0.0);
}

// The light of one lamp that arrives at a place, and the way towards it.
vec3 lampAt(int lamp, vec3 position, out vec3 towards) {
    float range = lampPlaces[lamp].w;
    vec3 offset = lampPlaces[lamp].xyz - position * sign(range);
    towards = normalize(offset);
    float reach = range > 0.0 ? dot(offset, offset) / (range * range) : 0.0;
    float fade = max(1.0 - reach * reach, 0.0);
    float share = smoothstep(lampCones[lamp].x, lampCones[lamp].y, -dot(towards, lampAims[lamp].xyz));
#ifdef LAMP_SHADOWS
    if (lampLights[lamp].w >= 0.0)
        share *= lampSeenFrom(-offset, range, lampLights[lamp].w);
#endif
    return lampLights[lamp].rgb * share * (range > 0.0 ? fade * fade * 2.0 / (1.0 + 25.0 * reach) : 1.0);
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

vec3 lampShineOn(vec3 position, vec3 normal, vec3 sight, vec3 reflectance, float roughness) {
    vec3 sum = vec3(0.0);
#ifdef LAMPS
    for (int lamp = 0; lamp < int(air.w); ++lamp) {
        vec3 towards;
        vec3 light = lampAt(lamp, position, towards);
        sum += light * shineOf(normal, sight, towards, reflectance, roughness);
    }
#endif
    return sum;
}

vec3 throughAir(vec3 colour, vec3 sight, float distance) {
    // Blue is scattered in first, so far land turns blue before it turns pale.
    return mix(hazeColour(sight), colour, exp(-distance * air.x * vec3(0.7, 0.9, 1.3)));
}


