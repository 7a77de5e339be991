// For a shadow map, or with COLOUR for an impostor.
uniform sampler2D picture;
uniform vec3 diffuse;

in vec2 uv;
in vec3 albedo;

out vec4 pixel;

void main() {
    vec4 texel = vec4(1.0);
#ifdef TEXTURE
    texel = texture(picture, uv);
#endif
#ifdef HOLES
    if (texel.a < 0.45)
        discard;
#endif
#ifdef COLOUR
    pixel = vec4(sqrt(texel.rgb * diffuse * decode(albedo)), 1.0);
#endif
}
