uniform sampler2D heights;
uniform sampler2D normals;
uniform sampler2D ramp; // the colour bands, or an analysis's legend
uniform sampler2D photo;
uniform sampler2D colours;
uniform sampler2D paint;
uniform vec3 rampPlace;  // lowest height, 1 / the range, how far noise may shift a blended edge
uniform vec4 rock;       // colour, and the slope in degrees at which it shows
uniform vec4 photoPlace; // north-west corner, 1 / the size
uniform vec4 coloursPlace;
uniform vec4 paintPlace;
uniform vec3 intervals;  // of contours, of the grid, and the slope at the top of its legend
uniform vec2 lastSample;
uniform vec2 cellSize;

in vec3 position;
in vec2 pageUv;
in vec2 patchCell;
in float normalMorph;
in float wallDepth; // metres below the rim, on the terrain's sides
flat in vec2 wallFacing;
flat in vec4 triangle;

out vec4 pixel;

vec3 draped(vec3 beneath, sampler2D image, vec4 place) {
    vec2 uv = (position.xz - place.xy) * place.zw;
    vec4 colour = texture(image, uv);
    return mix(beneath, colour.rgb, uv == clamp(uv, 0.0, 1.0) && wallFacing == vec2(0.0) ? colour.a : 0.0);
}

// How much of this pixel is on a line where `value` is whole. Lines fade out where they would crowd.
float onLine(float value, float pixels) {
    float perPixel = length(vec2(dFdx(value), dFdy(value)));
    float distance = abs(value - round(value)) / max(perPixel, 1e-9);
    return perPixel < 1e-6 ? 0.0 : clamp(pixels * screen.z / 2.0 + 0.5 - distance, 0.0, 1.0) * (1.0 - smoothstep(0.2, 0.5, perPixel));
}

// Graphics cards filter with weights of 8 bits. From close by that gives steps, which have no slope to draw a line by.
float exactHeight() {
    ivec2 size = textureSize(heights, 0);
    vec2 place = pageUv * vec2(size) - 0.5;
    ivec2 first = clamp(ivec2(floor(place)), ivec2(0), size - 2);
    vec2 share = place - vec2(first);
    vec2 west = vec2(texelFetch(heights, first, 0).r, texelFetch(heights, first + ivec2(0, 1), 0).r);
    vec2 east = vec2(texelFetch(heights, first + ivec2(1, 0), 0).r, texelFetch(heights, first + 1, 0).r);
    vec2 sides = west + (east - west) * share.x;
    return sides.x + (sides.y - sides.x) * share.y;
}

vec3 natural(float height, vec3 normal) {
    vec2 grain = vec2(0.0);
#ifdef DETAIL
    // Finer than the samples can show. It is stretched along the level, so that cliffs show strata.
    // It never grows with the cells, since on a coarse model it would pass for real relief.
    vec3 place = position / min(cellSize.x, 1.5);
    vec4 coarse = texture(noise, place.xz / 211.0 + place.y * vec2(0.004, 0.007)) - 0.5;
    vec4 fine = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * place.xz / 23.0) - 0.5;
    grain = vec2(coarse.g + 0.4 * fine.g, 0.6 * coarse.g + fine.g);
#endif
    vec3 albedo = texture(ramp, vec2((height - rampPlace.x) * rampPlace.y + grain.x * rampPlace.z, 0.5)).rgb;
    float slope = degrees(acos(normal.y));
    float bare = rock.a < 90.0 ? smoothstep(rock.a - 5.0, rock.a + 5.0, slope + 14.0 * grain.x) : 0.0;
    albedo = mix(albedo, rock.rgb, bare);
#ifndef MATERIAL_GROUPS
    albedo *= 1.0 + grain.y * (0.3 + 0.7 * bare);
#endif
#ifdef PHOTO
    albedo = draped(albedo, photo, photoPlace);
#endif
#ifdef COLOURS
    albedo = draped(albedo, colours, coloursPlace);
#endif
#ifdef OBJECT_SHADOWS
    // On a smoothed ridge the position can lie far off its triangle; see mesh.frag.
    vec3 along = position - triangle.xyz;
    vec2 exposure = exposureAt(triangle.xyz + along * triangle.w / max(max(abs(along.x), abs(along.z)), triangle.w), vec3(0.0));
#else
    vec2 exposure = exposureAt(position, vec3(0.0));
#endif
    vec3 shine = vec3(0.0);
#if defined(MATERIAL_GROUPS)
    Surface surface = materialsAt(position, normal, albedo, position.xz / (lastSample * cellSize) + 0.5);
    albedo = surface.albedo;
#ifdef DETAIL
    normal = normalize(normal + surface.bump + vec3(coarse.b, 0.0, coarse.a) * 0.1);
    exposure *= vec2(0.5 + 0.5 * surface.finish.y, surface.finish.y);
    shine = sunLight.rgb * exposure.x * shineOf(normal, sightTo(position), sun.xyz, vec3(0.025), surface.finish.x);
#endif
#elif defined(DETAIL)
    normal = normalize(normal + vec3(coarse.b + fine.b, 0.0, coarse.a + fine.a) * (0.06 + 0.5 * bare));
#endif
    if (wallFacing != vec2(0.0)) {
        albedo = mix(vec3(0.25, 0.16, 0.09), vec3(0.2, 0.17, 0.145), min(wallDepth * air.z * 25.0, 1.0)) * (1.0 + grain.x * 0.3);
        normal = vec3(wallFacing.x, 0.0, wallFacing.y);
        exposure = vec2(1.0);
        shine = vec3(0.0);
    }

    float depth = 0.0;
    float sunSeen = exposure.x;
#ifdef WATER
    // The bed seems to drop away towards the terrain's edge, which hides that edge in the open sea.
    vec2 inset = 1.0 - abs(position.xz) / (lastSample * cellSize / 2.0);
    float inland = clamp(min(inset.x, inset.y) * 5.0, 0.0001, 1.0);
    depth = max(water.w - height + wallDepth, 0.0) / inland;
    sunSeen = mix(1.0, sunSeen, inland);
#endif
    return seenFromEye(albedo * (lightOn(normal, exposure) + lampLightOn(position, normal)) + shine, position, depth, sunSeen, wallFacing == vec2(0.0));
}

// Unlit, so that a colour can be read off the legend.
vec3 analysed(vec3 normal) {
#if defined(SLOPE)
    float value = degrees(acos(normal.y)) / intervals.z;
#elif defined(ASPECT)
    float value = fract(atan(normal.x, -normal.z + 1e-9) / radians(360.0));
#else
    float value = dot(normal, vec3(-0.5, 0.7071, -0.5));
#endif
    vec3 colour = texture(ramp, vec2(value, 0.5)).rgb;
#ifdef ASPECT
    colour = mix(vec3(0.35), colour, smoothstep(0.0005, 0.005, length(normal.xz))); // Level ground faces nowhere.
#endif
    return wallFacing != vec2(0.0) ? vec3(0.05) : colour;
}

void main() {
    vec2 ground = texture(heights, pageUv).rg;
    vec4 packedNormals = texture(normals, pageUv);
    vec2 lean = mix(packedNormals.xy, packedNormals.zw, normalMorph);
    vec3 normal = vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);

#if defined(SLOPE) || defined(ASPECT) || defined(HILLSHADE)
    vec3 colour = analysed(normal);
#else
    vec3 colour = natural(ground.r, normal);
#endif
#ifdef PAINT
    colour = draped(colour, paint, paintPlace);
#endif

    float onTop = wallFacing != vec2(0.0) ? 0.0 : 1.0;
#ifdef CONTOURS
    float level = exactHeight() / intervals.x;
    colour = mix(colour, vec3(0.035, 0.018, 0.008), onTop * max(0.6 * onLine(level, 0.9), 0.9 * onLine(level / 5.0, 1.7)));
#endif
#ifdef GRID
    colour = mix(colour, vec3(1.0), onTop * 0.55 * max(onLine(position.x / intervals.y, 1.1), onLine(position.z / intervals.y, 1.1)));
#endif
#ifdef WIREFRAME
    colour = mix(colour, vec3(0.0), onTop * 0.7 * max(max(onLine(patchCell.x, 0.7), onLine(patchCell.y, 0.7)), onLine(patchCell.x - patchCell.y, 0.7)));
#endif
#ifdef VOIDS
    if (ground.g < 0.99)
        discard;
#endif
    pixel = encode(colour);
}
