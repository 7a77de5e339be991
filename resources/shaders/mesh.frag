uniform vec3 ambient;
uniform vec4 diffuse;  // w: opacity
uniform vec4 specular; // the reflectance head on; w: roughness
uniform float metallic;
uniform vec3 emission;
uniform float cutoff;
uniform sampler2D mirror;
uniform sampler2D colourMap, finishMap, normalMap, occlusionMap, emissionMap;
uniform vec4 colourMapping[2], finishMapping[2], normalMapping[2], occlusionMapping[2], emissionMapping[2];

in vec3 position;
in vec3 normal;
in vec4 albedo;
in vec4 uvs;
in vec3 local;
flat in vec3 lowest, highest;

out vec4 pixel;

// The picture's right and up are found from how its coordinates change across the screen, so no tangents are needed.
vec3 bumped(vec3 facing, float side) {
    vec2 uv = mapped(uvs, normalMapping);
    vec3 lean = texture(normalMap, uv).xyz * 2.0 - 1.0;
    vec2 alongX = dFdx(uv);
    vec2 alongY = dFdy(uv);
    float handed = sign(alongX.x * alongY.y - alongY.x * alongX.y);
    vec3 right = (dFdx(position) * alongY.y - dFdy(position) * alongX.y) * handed;
    vec3 up = (dFdx(position) * alongY.x - dFdy(position) * alongX.x) * handed;
    right -= facing * dot(facing, right);
    if (dot(right, right) < 1e-30)
        return facing;
    right = normalize(right);
    up = cross(facing, right) * sign(dot(cross(facing, right), up));
    return normalize((right * lean.x + up * lean.y) * normalMapping[1].w * side + facing * max(lean.z, 1e-3));
}

void main() {
    vec4 texel = vec4(1.0);
#ifdef TEXTURE
    texel = texture(colourMap, mapped(uvs, colourMapping));
#endif
    vec3 base = diffuse.rgb * albedo.rgb * texel.rgb;
    float cover = texel.a * albedo.a;
    float roughness = specular.w;
    float metal = metallic;
#ifdef FINISH_MAP
    vec4 finish = texture(finishMap, mapped(uvs, finishMapping));
    roughness *= finish.g;
    metal *= finish.b;
#endif
    vec3 glow = emission * albedo.rgb;
#ifdef EMISSION_MAP
    glow *= texture(emissionMap, mapped(uvs, emissionMapping)).rgb;
#endif
    vec3 facing = normalize(normal);
    vec3 sight = sightTo(position);
    // A smoothed edge is shaded at its pixel's middle, which on a face seen edge-on lies far off the object, even behind
    // the eye. Mesa's software renderer does not cure that with `centroid`.
    vec3 onObject = clamp(position, lowest, highest);
    vec2 exposure = exposureAt(onObject, vec3(0.0));
#ifdef OCCLUSION_MAP
    exposure.y *= mix(1.0, texture(occlusionMap, mapped(uvs, occlusionMapping)).r, occlusionMapping[1].w);
#endif
#if defined(UNLIT)
    vec3 colour = base;
#elif defined(PLANT) && defined(HOLES)
    // Their normals are those of the whole crown, which also lets a little sun into its own shade.
    exposure.x = mix(exposure.x, exposureAt(onObject, sun.xyz * 2.5).x, 0.45);
    vec3 colour = base * (lightOnLeaves(facing, sight, exposure) + lampLightOn(position, facing));
    cover += 0.05 + min(2.0 * fwidth(uvs.y), 0.25); // Filtering would thin a far crown out.
#else
    // Both sides are lit. Models' windings cannot be trusted, so the side comes from the triangle itself.
    float side = dot(facing, cross(dFdx(position), dFdy(position))) < 0.0 ? -1.0 : 1.0;
    facing *= side;
#ifdef NORMAL_MAP
    facing = bumped(facing, side);
#endif
#ifdef SURFACE
    Surface own = Surface(position, local, uvs.xy, weather.z, facing, base, glow, roughness, metal);
    surface(own);
    facing = normalize(own.normal);
    base = own.colour;
    glow = own.emission;
    roughness = own.roughness;
    metal = own.metallic;
#endif
    vec3 fromSky = lightOn(facing, vec2(0.0, exposure.y));
    vec3 colour = base * (1.0 - metal) * (lightOn(facing, exposure) + fromSky * (ambient - 1.0) + lampLightOn(position, facing)) + glow;
#ifdef SHINE
    vec3 reflectance = mix(specular.rgb, base, metal);
    roughness = max(roughness, 0.05);
    colour += sunLight.rgb * exposure.x * shineOf(facing, sight, sun.xyz, reflectance, roughness);
    colour += lampShineOn(position, facing, sight, reflectance, roughness);
    vec3 mirrored = reflect(sight, facing);
    vec3 around = mix(skyLight.rgb * 0.4, skyColour(mirrored), smoothstep(-0.1, 0.05, mirrored.y));
    colour += reflectance * ambient * mix(around * exposure.y, fromSky, roughness);
#endif
#endif
    colour = seenFromEye(colour, position, max(water.w - position.y, 0.0), exposure.x, false);
#ifdef MIRROR
    colour = base * decode(texture(mirror, vec2(screen.x - gl_FragCoord.x, gl_FragCoord.y) / screen.xy).rgb);
#endif
#ifdef HOLES
    // Last, since derivatives are undefined after it.
    if (cover < cutoff)
        discard;
#endif
#ifndef BLEND
    cover = 1.0;
#endif
    pixel = vec4(encode(colour).rgb, diffuse.a * cover);
}
