layout(location = 0) in vec3 vertexPosition;
layout(location = 2) in vec4 vertexColour;
layout(location = 4) in mat4 transform;
layout(location = 8) in vec2 vertexUv;

uniform mat4 toMap;

out vec2 uv;
out vec3 albedo;

void main() {
    uv = vertexUv;
    albedo = vertexColour.rgb;
    gl_Position = toMap * transform * vec4(vertexPosition, 1.0);
}
