layout(location = 0) in vec3 vertexPosition;
layout(location = 4) in mat4 transform;

void main() {
    gl_Position = viewProjection * transform * vec4(vertexPosition, 1.0);
}
