layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexColour;
layout(location = 3) in vec4 tint;
layout(location = 4) in mat4 transform;
layout(location = 8) in vec2 vertexUv;
layout(location = 9) in vec2 vertexSecondUv;

uniform float sway; // see GrownModel
uniform vec3 boundsMiddle, boundsHalf; // of the model

out vec3 position;
out vec3 normal;
out vec4 albedo;
out vec4 uvs;
out vec3 local;
flat out vec3 lowest, highest; // round the object, in the world

void main() {
    position = (transform * vec4(vertexPosition, 1.0)).xyz;
#ifdef PLANT
    // Gusts travel with the wind, and each twig flutters in them.
    vec3 root = transform[3].xyz;
    float gust = 0.6 + 0.4 * sin(1.7 * weather.z - dot(root.xz, weather.xy) * 0.1 + fract(root.x + root.z) * 2.0);
    const float mostFlutter = 0.12;
    float flutter = mostFlutter * sin(6.0 * weather.z + dot(vertexPosition, vec3(5.0, 3.0, 4.0)));
    vec2 wind = weather.xy / (1.0 + 0.1 * length(weather.xy));
    vec2 bend = wind * sway * length(transform[1].xyz);
    position.xz += bend * (gust + flutter) * vertexPosition.y * vertexPosition.y;
#endif
    // The cofactors keep normals upright under an uneven scale.
    mat3 axes = mat3(transform);
    normal = normalize(mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * vertexNormal);
    albedo = vec4(decode(vertexColour.rgb) * decode(tint.rgb), vertexColour.a);
    uvs = vec4(vertexUv, vertexSecondUv);
    local = vertexPosition * vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    vec3 middle = (transform * vec4(boundsMiddle, 1.0)).xyz;
    vec3 reach = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * boundsHalf;
#ifdef PLANT
    float top = abs(boundsMiddle.y) + boundsHalf.y;
    reach.xz += abs(bend) * (gust + mostFlutter) * top * top;
#endif
    lowest = middle - reach;
    highest = middle + reach;
    gl_Position = viewProjection * vec4(position, 1.0);
}
