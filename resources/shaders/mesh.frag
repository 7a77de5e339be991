uniform vec3 ambient;
uniform vec4 diffuse;  // w: opacity
uniform vec4 specular; // the reflectance head on; w: roughness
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
    vec3 facing = normalize(normal);
    vec3 sight = sightTo(position);
    vec2 exposure = exposureAt(position, vec3(0.0));
#if defined(PLANT) && defined(HOLES)
    // Their normals are those of the whole crown, which also lets a little sun into its own shade.
    exposure.x = mix(exposure.x, exposureAt(position, sun.xyz * 2.5).x, 0.45);
    vec3 colour = surface.rgb * (lightOnLeaves(facing, sight, exposure) + lampLightOn(position, facing));
    texel.a += 0.05 + min(2.0 * fwidth(uv.y), 0.25); // Filtering would thin a far crown out.
#else
    // Both sides are lit. Models' windings cannot be trusted, so the side comes from the triangle itself.
    facing *= dot(facing, cross(dFdx(position), dFdy(position))) < 0.0 ? -1.0 : 1.0;
    vec3 fromSky = lightOn(facing, vec2(0.0, exposure.y));
    vec3 colour = surface.rgb * (lightOn(facing, exposure) + fromSky * (ambient - 1.0) + lampLightOn(position, facing)) + emission * albedo;
#endif
#ifdef SHINE
    colour += sunLight.rgb * exposure.x * shineOf(facing, sight, sun.xyz, specular.rgb, specular.w);
    colour += lampShineOn(position, facing, sight, specular.rgb, specular.w);
    vec3 mirrored = reflect(sight, facing);
    vec3 around = mix(skyLight.rgb * 0.4, skyColour(mirrored), smoothstep(-0.1, 0.05, mirrored.y));
    colour += specular.rgb * ambient * mix(around * exposure.y, fromSky, specular.w);
#endif
#ifdef HOLES
    if (texel.a < 0.5)
        discard;
#endif
    pixel = vec4(encode(seenFromEye(colour, position, max(water.w - position.y, 0.0), exposure.x, false)).rgb, surface.a);
}
