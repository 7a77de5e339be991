layout(location = 0) in vec4 corner;     // within the patch, in its cells; at a wall's foot, the way it faces
layout(location = 1) in vec3 patchPlace; // first sample, and samples per cell
layout(location = 2) in vec3 pagePlace;  // first sample, and samples per texel
layout(location = 3) in vec3 morphRange; // where it starts, 1 / its length, whether the next level has coarser pages

uniform sampler2D heights;
uniform vec2 lastSample;
uniform vec2 cellSize;
uniform float wallFoot;
uniform vec4 lodOrigin; // see TerrainLod

out vec3 position;
out vec2 pageUv;
out vec2 patchCell;
out float normalMorph;
out float wallDepth;
flat out vec2 wallFacing;
flat out vec4 triangle; // one of its corners, and how far east or south of that the others can lie

vec2 sampleOf(vec2 cell) {
    return patchPlace.xy + cell * patchPlace.z;
}

// Texels beyond the terrain's edge repeat its last sample.
float heightOf(vec2 cell) {
    return texelFetch(heights, ivec2((sampleOf(cell) - pagePlace.xy) / pagePlace.z), 0).r;
}

void main() {
    vec2 vertex = corner.xy;
    vec2 here = min(sampleOf(vertex), lastSample);
    vec2 map = (here - lastSample / 2.0) * cellSize;
    float distance = length(vec3((map - lodOrigin.xz) * lodOrigin.w, lodOrigin.y));
    float morph = clamp((distance - morphRange.x) * morphRange.y, 0.0, 1.0);

    // A vertex that the next level lacks lies on an edge or diagonal between two that it has.
    vec2 odd = mod(vertex, 2.0);
    vec2 from = min(sampleOf(vertex - odd), lastSample);
    vec2 along = min(sampleOf(vertex + odd), lastSample) - from;
    float share = dot(here - from, along) / max(dot(along, along), 1.0);
    float coarse = mix(heightOf(vertex - odd), heightOf(vertex + odd), share);

    position = vec3(map.x, mix(heightOf(vertex), coarse, morph), map.y);
    wallFacing = corner.zw;
    wallDepth = wallFacing == vec2(0.0) ? 0.0 : position.y - wallFoot;
    position.y -= wallDepth;
    triangle = vec4(position, patchPlace.z * max(cellSize.x, cellSize.y));
    patchCell = vertex;
    pageUv = ((here - pagePlace.xy) / pagePlace.z + 0.5) / vec2(textureSize(heights, 0));
    normalMorph = morph * morphRange.z;
    gl_Position = viewProjection * vec4(position, 1.0);
}
