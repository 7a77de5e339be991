layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexColour;
layout(location = 3) in vec4 tint;
layout(location = 4) in mat4 transform;

out vec3 position;
out vec3 normal;
out vec3 albedo;

void main() {
    position = (transform * vec4(vertexPosition, 1.0)).xyz;
    normal = mat3(transform) * vertexNormal;
    albedo = decode(vertexColour.rgb) * decode(tint.rgb);
    gl_Position = viewProjection * vec4(position, 1.0);
}
