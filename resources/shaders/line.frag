flat in vec4 colour;
flat in float halfWidth;
noperspective in float across;

out vec4 pixel;

void main() {
    pixel = vec4(colour.rgb, colour.a * clamp(halfWidth + 0.5 - abs(across), 0.0, 1.0));
}
