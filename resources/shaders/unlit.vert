layout(location = 0) in vec3 vertexPosition;
layout(location = 2) in vec4 vertexColour;
layout(location = 4) in mat4 transform;
layout(location = 8) in vec2 vertexUv;
layout(location = 9) in vec2 vertexSecondUv;

uniform mat4 toMap;

out vec4 uvs;
out vec4 albedo;

void main() {
    uvs = vec4(vertexUv, vertexSecondUv);
    albedo = vertexColour;
    gl_Position = toMap * transform * vec4(vertexPosition, 1.0);
}
