uniform vec3 ambient;
uniform vec4 diffuse;  // w: opacity
uniform vec4 specular; // w: shininess
uniform vec3 emission;
uniform sampler2D picture;

in vec3 position;
in vec3 normal;
in vec3 albedo;
in vec2 uv;

out vec4 pixel;

void main() {
    vec4 surface = diffuse * vec4(albedo, 1.0);
#ifdef TEXTURE
    vec4 texel = texture(picture, uv);
    surface.rgb *= texel.rgb;
#endif
    // Both sides are lit. Models' windings cannot be trusted, so the side comes from the triangle itself.
    vec3 facing = normalize(normal);
    facing *= dot(facing, cross(dFdx(position), dFdy(position))) < 0.0 ? -1.0 : 1.0;

    vec2 exposure = exposureAt(position);
    vec3 fromSky = lightOn(facing, vec2(0.0, exposure.y));
    vec3 colour = surface.rgb * (lightOn(facing, exposure) + fromSky * (ambient - 1.0) + lampLightOn(position, facing)) + emission * albedo;
#ifdef SHINE
    vec3 sight = sightTo(position);
    float lobe = pow(max(dot(facing, normalize(sun.xyz - sight)), 0.0), specular.w) * (1.0 + specular.w / 16.0);
    colour += specular.rgb * (sunLight.rgb * exposure.x * lobe * max(dot(facing, sun.xyz), 0.0) + lampShineOn(position, facing, sight, specular.w));
#endif
#ifdef HOLES
    if (texel.a < 0.5)
        discard;
#endif
    pixel = vec4(encode(seenFromEye(colour, position, max(water.w - position.y, 0.0), exposure.x)).rgb, surface.a);
}
