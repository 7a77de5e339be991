// Only depth is written.
uniform sampler2D picture;

in vec2 uv;

void main() {
#ifdef HOLES
    if (texture(picture, uv).a < 0.5)
        discard;
#endif
}
