// Put in front of a material's own shader, which defines: void surface(inout Surface s)

#define SURFACE

struct Surface {
    vec3 position; // in the world
    vec3 local;    // in the entity's frame, in metres
    vec2 uv;
    float seconds;
    // It may change these. Colours are in linear light.
    vec3 normal;
    vec3 colour;
    vec3 emission;
    float roughness;
    float metallic;
};
