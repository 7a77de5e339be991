
// Follows light.glsl. Water has no geometry: it is shaded onto whatever lies under it.

uniform sampler2D inlandWater; // see InlandWater
uniform sampler2D skyline;

// The sky, or the land in front of it.
vec3 mirroredAt(vec3 surface, vec3 way, bool isWet) {
    vec3 colour = skyColour(way);
#ifdef REFLECTIONS
    vec2 size = vec2(textureSize(skyline, 0));
    float longest = isWet ? 1.5 / groundLightPlace.z : 0.0;
    float distance = 0.8 / (groundLightPlace.z * size.x);
    vec4 land = vec4(0.0);
    vec3 place;
    float cover = 0.0;
    do {
        distance *= 1.22;
        place = surface + way * distance;
        vec2 uv = place.xz * groundLightPlace.zw * (1.0 - 1.0 / size) + 0.5;
        vec4 there = textureLod(skyline, uv, 0.0);
        float hidden = uv == clamp(uv, 0.0, 1.0) && there.w > surface.y ? smoothstep(-0.02, 0.01, (there.w - place.y) / distance) : 0.0;
        land += vec4(there.rgb, distance) * max(hidden - cover, 0.0);
        cover = max(cover, hidden);
    } while (cover < 0.99 && distance < longest);
    land /= max(cover, 1e-4);
    vec2 seen = textureLod(groundLight, (surface + way * land.w).xz * groundLightPlace.xy + 0.5, 0.0).rg;
    vec3 lit = land.rgb * lightOn(normalize(vec3(-way.x, 1.5, -way.z)), seen);
    colour = mix(colour, throughAir(lit, way, land.w), cover);
#endif
    return colour;
}

// The slope of the waves, and noise for foam. Two copies of the ripples take turns to drift with the flow.
vec3 wavesAt(vec2 surface, vec2 flow, float inland) {
    vec3 waves = vec3(0.0);
#ifdef DETAIL
    vec2 swellPlace = (surface - weather.xy * weather.z * 0.3) * air.z * vec2(5.0, 8.0);
    waves = (texture(noise, swellPlace).bag - 0.5) * mix(1.0, 0.12, inland);
    waves += (texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * swellPlace * 4.1).bag - 0.5) * vec3(vec2(mix(0.8, 0.15, inland)), 2.0 - 2.0 * inland);
    for (int copy = 0; copy < 2; ++copy) {
        float phase = fract(weather.z * 0.5 + 0.5 * float(copy) + 0.2);
        vec3 ripple = texture(noise, (surface - (flow * 4.0 + weather.xy * 0.05) * phase) / 7.0 + 0.37 * float(copy)).bag - 0.5;
        waves += ripple * (1.0 - abs(2.0 * phase - 1.0)) * vec3(vec2(mix(0.8, 0.2 + 2.0 * length(flow), inland)), 2.5);
    }
#endif
    return waves;
}

// `bed` seen through this depth of water, whose surface the line of sight meets at `surface`.
vec3 throughWater(vec3 bed, float depth, vec3 sight, vec3 surface, float sunSeen, vec2 flow, float inland) {
    float deepness = depth * mix(air.y, 0.3, inland);
    vec3 light = lightOn(vec3(0.0, 1.0, 0.0), vec2(0.6 + 0.4 * sunSeen, 1.0));
    vec3 deep = mix(water.rgb, vec3(0.012, 0.05, 0.052), inland);
    float wet = min(depth * mix(max(air.y * 20.0, 12.0), 25.0, inland), 1.0);
    #ifdef HURRIED
    vec3 clear = 1.0 / (1.0 + deepness * vec3(3.5, 1.1, 1.0));
    float slant = 1.0 + sight.y;
    slant *= slant;
    return mix(mix(deep * light, bed, clear * clear), skyAt(sight, -sight.y), wet * (0.02 + 0.5 * slant * slant));
#endif
    vec3 colour = mix(deep * light, bed * (1.0 - 0.25 * wet), exp(-deepness * vec3(4.5, 1.5, 1.3 + inland))); // Red is lost first.

    vec3 waves = wavesAt(surface.xz, flow, inland);
    vec3 normal = normalize(vec3(waves.x * 0.3, 1.0, waves.y * 0.3));
    vec3 mirrored = reflect(sight, normal);
    mirrored.y = abs(mirrored.y);
    float grazing = 1.0 - abs(dot(sight, normal));
    float fresnel = mix(0.02, 0.06, inland) + mix(0.55, 0.85, inland) * grazing * grazing * grazing * grazing * grazing;
    colour = mix(colour, mirroredAt(surface, mirrored, depth > 0.0), fresnel * wet);
    colour += sunLight.rgb * sunSeen * wet * eye.w * (0.1 + 2.0 * fresnel) * pow(max(dot(mirrored, sun.xyz), 0.0), 120.0 + 500.0 * inland);

    // Foam along the shore, and in rapids.
    float nearShore = depth * mix(min(air.y * 45.0, 8.0), 16.0, inland);
    float thinness = max(1.0, 2.0 * fwidth(nearShore)); // Narrower than a pixel, it fades rather than flickers.
    float foam = mix(0.6, 0.15, inland) / thinness * min(depth * 60.0, 1.0) * (1.0 - smoothstep(0.0, 0.7, nearShore + waves.z));
    foam = max(foam, 0.55 * wet * smoothstep(0.62, 1.25, length(flow) + 0.7 * waves.z));
    return mix(colour, light * 0.85, foam);
}

// What reaches the eye from a lit surface, at this depth under the sea. `isBed` is for the ground itself.
vec3 seenFromEye(vec3 colour, vec3 position, float seaDepth, float sunSeen, bool isBed) {
    vec3 sight = sightTo(position);
    float distance = length(position - eye.xyz);
#if defined(WATER) || defined(INLAND_WATER)
    float depth = 0.0;
    float above = 0.0;
    vec2 flow = vec2(0.0);
    float inland = 1.0;
#ifdef WATER
    depth = seaDepth;
    above = max(water.w - position.y, 0.0);
    inland = 0.0;
#endif
#ifdef INLAND_WATER
    vec2 uv = position.xz * groundLightPlace.zw * (1.0 - 1.0 / vec2(textureSize(inlandWater, 0))) + 0.5;
    vec4 fresh = textureLod(inlandWater, uv, 0.0);
    float freshDepth = isBed ? fresh.w : fresh.w > 0.0 ? fresh.x - position.y : 0.0;
    if (freshDepth > depth && uv == clamp(uv, 0.0, 1.0)) { // Rivers stop where endless land begins.
        depth = above = freshDepth;
        flow = fresh.yz;
        inland = 1.0;
    }
#endif
    float submerged = min(above / max(-sight.y, mix(0.001, 0.01 + 0.3 * length(flow), inland)), distance);
    colour = throughWater(colour, depth, sight, position - sight * submerged, sunSeen, flow, inland);
    distance -= submerged;
#endif
    return shoulder(throughAir(colour, sight, distance));
}
