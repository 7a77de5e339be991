// Put in front of every shader. Colours are in linear light until encode().

layout(std140) uniform Frame {
    mat4 viewProjection;
    mat4 toShadow;
    vec4 eye;     // w: 1 in perspective, 0 in an orthographic view
    vec4 forward;
    vec4 right;   // scaled to reach the edge of the picture, at depth 1 in perspective
    vec4 up;      // likewise
    vec4 screen;  // width, height, pixels per unit of line width, metres per pixel at depth 1
    vec4 sun;     // towards it; w: 1 if it casts shadows
    vec4 sunLight;
    vec4 skyLight;
    vec4 horizonColour; // these two stand for the sky's table where there is no time for it
    vec4 zenithColour;
    vec4 crop;    // the middle and half the size of the part that is drawn, where the whole picture runs from -1 to 1
    vec4 weather; // the wind along x and z, and the time
    vec4 water;   // deep colour, level
    vec4 air;     // haze per metre, 1 / the water's clarity, 1 / the scene's size, how many lamps
    vec4 groundLightPlace; // texture units per metre; zw: 1 / the terrain's size
    vec4 cascades[4];      // see ShadowPass::Cascades; zeros for those that it lacks
    vec4 lampPlaces[8]; // w: range; with none, xyz is the direction towards it
    vec4 lampLights[8]; // w: its row of shadow maps, or -1
    vec4 lampAims[8];
    vec4 lampCones[8];  // see Lamp::cone
};

vec3 decode(vec3 colour) {
    return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

vec4 encode(vec3 light) {
    light = clamp(light, 0.0, 1.0);
#ifdef HURRIED
    vec3 root = sqrt(light); // Within 4 of 255, for a fraction of the cost.
    return vec4(root + 0.171 * (root - light) - 0.0127 * (1.0 - root), 1.0);
#endif
    return vec4(mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light)), 1.0);
}

vec3 sightTo(vec3 position) {
    return normalize(mix(forward.xyz, position - eye.xyz, eye.w));
}

float metresPerPixelAt(vec3 position) {
    return screen.w * mix(1.0, dot(position - eye.xyz, forward.xyz), eye.w);
}
