layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexColour;
layout(location = 3) in vec4 tint;
layout(location = 4) in mat4 transform;
layout(location = 8) in vec2 vertexUv;

out vec3 position;
out vec3 normal;
out vec3 albedo;
out vec2 uv;

void main() {
    position = (transform * vec4(vertexPosition, 1.0)).xyz;
    // The cofactors keep normals upright under an uneven scale.
    mat3 axes = mat3(transform);
    normal = normalize(mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * vertexNormal);
    albedo = decode(vertexColour.rgb) * decode(tint.rgb);
    uv = vertexUv;
    gl_Position = viewProjection * vec4(position, 1.0);
}
