// For a shadow map, or with COLOUR for an impostor.
uniform sampler2D colourMap;
uniform vec4 colourMapping[2];
uniform float cutoff;
uniform vec3 diffuse;

in vec4 uvs;
in vec4 albedo;

out vec4 pixel;

void main() {
    vec4 texel = vec4(1.0);
#ifdef TEXTURE
    texel = texture(colourMap, mapped(uvs, colourMapping));
#endif
#ifdef HOLES
    if (texel.a * albedo.a < 0.9 * cutoff)
        discard;
#endif
#ifdef COLOUR
    pixel = vec4(sqrt(texel.rgb * diffuse * decode(albedo.rgb)), 1.0);
#endif
}
