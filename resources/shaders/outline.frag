uniform sampler2D mask;
uniform vec2 reach;

in vec2 uv;

out vec4 pixel;

void main() {
    vec2 across = vec2(reach.x, -reach.y);
    float near = texture(mask, uv + reach).r + texture(mask, uv - reach).r + texture(mask, uv + across).r + texture(mask, uv - across).r;
    pixel = vec4(1.0, 0.62, 0.1, min(near, 1.0) * (1.0 - texture(mask, uv).r));
}
