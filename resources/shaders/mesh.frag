in vec3 position;
in vec3 normal;
in vec3 albedo;

out vec4 pixel;

void main() {
    vec2 exposure = exposureAt(position);
    pixel = encode(seenFromEye(albedo * lightOn(normalize(normal), exposure), position, max(water.w - position.y, 0.0), exposure.x));
}
