// Six vertices for each plant: a rectangle that faces the eye, or with CASTING the sun.
layout(location = 1) in float widening;

uniform samplerBuffer plants; // two texels each: place and scale, tint and form
uniform vec4 forms[64];       // see PlantPass::Staged
uniform vec2 pixelSize;       // in metres: at the eye, and more for each metre from it
uniform float range;
uniform mat4 toMap;

out vec3 uv;
out vec3 position;
out vec3 normal;
flat out vec4 tint; // w: its radius

void main() {
    int index = gl_VertexID / 6;
    int corner = gl_VertexID - 6 * index;
    vec2 side = vec2((0x16 >> corner) & 1, (0x34 >> corner) & 1) * 2.0 - 1.0;
    vec4 place = texelFetch(plants, 2 * index);
    vec4 look = texelFetch(plants, 2 * index + 1);
    vec4 form = forms[int(look.w)];

    float distance = length(place.xyz - eye.xyz);
    float scale = pixelSize.x + pixelSize.y * distance < 0.9999 * place.w * form.w ? 0.0 : place.w;
    scale *= range > 0.0 ? 1.0 - smoothstep(0.55 * range, range, distance) : 1.0;
    vec3 middle = place.xyz + vec3(0.0, form.x * scale, 0.0);
#ifdef CASTING
    vec3 towards = sun.xyz;
#else
    vec3 towards = -sightTo(middle);
#endif
    vec3 across = towards.y > 0.999 ? normalize(right.xyz) : normalize(vec3(towards.z, 0.0, -towards.x));
    vec3 upwards = cross(towards, across);
    float rise = clamp(towards.y, 0.0, 1.0);
    vec2 size = vec2(form.z, form.y * sqrt(1.0 - rise * rise) + form.z * rise) * scale * widening;

    // Seen from above, it is drawn at its crown, or the ground would cut it in half.
    position = middle + across * side.x * size.x + upwards * side.y * size.y + towards * rise * form.y * scale * 0.6;
    float mirrored = fract(place.x * 7.3 + place.z * 3.1) < 0.5 ? -1.0 : 1.0;
    float view = dot(step(vec3(0.26, 0.71, 0.966), vec3(rise)), vec3(1.0));
    uv = vec3((view + 0.5 + 0.5 * side.x * mirrored) / 4.0, 0.5 + 0.5 * side.y, look.w);
    normal = 1.2 * (across * side.x + upwards * side.y) + 0.7 * towards + vec3(0.0, range > 0.0 ? 4.0 : 0.4, 0.0);
    tint = vec4(look.rgb, max(form.y, form.z) * scale * widening);
#ifdef CASTING
    gl_Position = toMap * vec4(position, 1.0);
#else
    gl_Position = viewProjection * vec4(position, 1.0);
#endif
}
