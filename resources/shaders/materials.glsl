
// Follows water.glsl: the ground materials, as MaterialTextures lays them out.
#ifdef MATERIAL_GROUPS

uniform sampler2DArray materialWeights;
uniform sampler2DArray materialColours;
uniform sampler2DArray materialReliefs;
uniform vec4 materialOwn[4 * MATERIAL_GROUPS];      // its share of the mean colour; w: grandeur
uniform vec4 materialBeneath[4 * MATERIAL_GROUPS];  // multiplies the colour of the bands
uniform vec4 materialFrames[4 * MATERIAL_GROUPS];   // cosine and sine over the tile size; whether it shuffles each way
uniform vec4 materialPictures[4 * MATERIAL_GROUPS]; // 1 / their mean colour; w: their layer

struct Surface {
    vec3 albedo;
    vec3 bump; // added to the normal
    vec2 finish; // roughness, and the share of the sky that is seen
};

// The plane that pictures are laid on.
struct Facet {
    vec2 place;
    vec3 across;
    vec3 along;
    float footprint; // metres of it in a pixel
    vec2 shift;      // of this patch's pictures
    vec2 farShift;   // of the larger ones, whose patches are larger too
};

// Cliffs take their pictures from the side. Each pixel has one plane and one patch, and their borders are too ragged to see.
Facet facetAt(vec3 position, vec3 normal, float breadth) {
    vec3 stepX = dFdx(position);
    vec3 stepY = dFdy(position);
    vec2 skewed = position.xz + position.y * vec2(0.63, 0.81);
    vec4 ragged = texture(noise, skewed / 5.3) - 0.5;
    vec3 facing = abs(normal) + vec3(ragged.r * 0.3, ragged.g * 0.4, 0.0);
    bool isLevel = facing.y > max(facing.x, facing.z);
    vec3 across = isLevel || facing.z > facing.x ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec3 along = isLevel ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0);
    float area = length(cross(stepX, stepY));
    float longest = max(dot(stepX, stepX), dot(stepY, stepY));
    float patchNumber = floor(textureLod(noise, skewed / 71.0, 0.0).r * 9.0 + ragged.g);
    float farPatchNumber = floor(breadth * 7.0 + ragged.g * 0.5);
    const vec2 strides = vec2(0.618, 0.755);
    return Facet(vec2(dot(position, across), dot(position, along)), across, along, sqrt(sqrt(area * longest)) * 0.8,
                 fract(patchNumber * strides), fract(farPatchNumber * strides));
}

// Gives its height too. The pictures show again many times larger, which carries them into the distance.
Surface materialAt(int material, Facet facet, vec3 beneath, out float height) {
    vec4 frame = materialFrames[material];
    vec4 pictures = materialPictures[material];
    vec4 own = materialOwn[material];
    mat2 turn = mat2(frame.x, -frame.y, frame.y, frame.x);
    float lod = log2(facet.footprint * length(frame.xy) * float(textureSize(materialColours, 0).x));
    vec3 near = vec3(turn * facet.place + facet.shift * frame.zw, pictures.w);
    vec3 far = vec3(turn * facet.place / 11.3 + facet.farShift, pictures.w);
    float farLod = max(lod - 3.5, 4.0 - 4.0 * own.w);
    float grandeur = own.w * frame.w;
    vec4 colour = textureLod(materialColours, near, lod);
    vec4 relief = textureLod(materialReliefs, near, lod);
    vec4 farColour = textureLod(materialColours, far, farLod);
    vec2 lean = 2.0 * (relief.xy - 0.5 + grandeur * (textureLod(materialReliefs, far, farLod).xy - 0.5));
    lean = vec2(lean.x, -lean.y) * turn / length(frame.xy);
    height = colour.a + grandeur * (farColour.a - 0.5);
    vec3 pattern = colour.rgb * pictures.rgb * mix(vec3(1.0), farColour.rgb * pictures.rgb, grandeur);
    return Surface((own.rgb + materialBeneath[material].rgb * beneath) * pattern, facet.across * lean.x + facet.along * lean.y, relief.ba);
}

Surface materialsAt(vec3 position, vec3 normal, vec3 beneath, vec2 uv) {
    uv = (uv - 0.5) * (1.0 - 1.0 / vec2(textureSize(materialWeights, 0).xy)) + 0.5;
    vec4 weights[MATERIAL_GROUPS];
    float bare = 1.0;
    vec3 mean = vec3(0.0);
    for (int group = 0; group < MATERIAL_GROUPS; ++group) {
        weights[group] = textureLod(materialWeights, vec3(uv, group), 0.0);
        for (int index = 0; index < 4; ++index) {
            bare -= weights[group][index];
            mean += weights[group][index] * (materialOwn[4 * group + index].rgb + materialBeneath[4 * group + index].rgb * beneath);
        }
    }
    bare = bare > 0.01 ? bare : 0.0;
#ifndef DETAIL
    return Surface(mean + bare * beneath, vec3(0.0), vec2(1.0));
#else
    vec4 broad = texture(noise, (position.xz + position.y * vec2(0.9, -0.7)) / 263.0) - 0.5;
    Facet facet = facetAt(position, normal, broad.r);
    Surface sum = Surface(bare * beneath, vec3(0.0), vec2(bare));
    float total = bare;
    // Each material that lies here, from the top. The higher texel wins, and from afar all are equally high.
    int material = 4 * MATERIAL_GROUPS;
    int below;
    do {
        int next = 0;
        float weight = 0.0;
        below = 0;
        for (int other = 0; other < 4 * MATERIAL_GROUPS; ++other) {
            bool isNext = other < material && weights[other / 4][other % 4] > 0.003;
            next = isNext ? other : next;
            weight = isNext ? weights[other / 4][other % 4] : weight;
            below += int(isNext);
        }
        material = next;
        float height;
        Surface one = materialAt(material, facet, beneath, height);
        weight *= exp2(18.0 * (height - 0.5));
        sum = Surface(sum.albedo + weight * one.albedo, sum.bump + weight * one.bump, sum.finish + weight * one.finish);
        total += weight;
    } while (below > 1);
    total = max(total, 1e-9);
    vec3 mottle = 1.0 + broad.g * vec3(0.55, 0.42, 0.35) * (1.0 - bare) * (1.0 - min(mean.b, 0.8));
    return Surface(sum.albedo / total * mottle, sum.bump / total, sum.finish / total);
#endif
}

#endif
