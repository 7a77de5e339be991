layout(location = 0) in vec3 vertexPosition;
layout(location = 4) in mat4 transform;
layout(location = 8) in vec2 vertexUv;

out vec2 uv;

void main() {
    uv = vertexUv;
    gl_Position = toShadow * transform * vec4(vertexPosition, 1.0);
}
