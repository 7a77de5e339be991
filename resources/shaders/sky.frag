uniform samplerCube skybox;

in vec2 screenPlace;

out vec4 pixel;

vec3 above(vec3 sight) {
    vec3 colour = skyColour(sight) + sunLight.rgb * 4.0 * smoothstep(0.99988, 0.99994, dot(sight, sun.xyz));
#ifdef DETAIL
    vec2 place = sight.xz / (max(sight.y, 0.0) + 0.06) * 0.03;
    float cover = texture(noise, place).r + 0.25 * (texture(noise, place * 4.3).r - 0.5);
    vec3 cloud = hazeColour(sight) * 0.35 + skyLight.rgb * 0.8 + sunLight.rgb * 0.3 * (1.0 - smoothstep(0.6, 0.95, cover));
    colour = mix(colour, cloud, 0.9 * smoothstep(0.53, 0.72, cover) * smoothstep(0.0, 0.05, sight.y));
#endif
    return colour;
}

vec3 below(vec3 sight) {
#ifdef WATER
    float distance = max(eye.y - water.w, 0.0) / max(-sight.y, 1e-5);
    return throughAir(throughWater(vec3(0.0), 1e9, sight, eye.xyz + sight * distance, 1.0, vec2(0.0), 0.0), sight, distance);
#else
    return mix(hazeColour(sight), skyLight.g * vec3(0.25, 0.3, 0.37), 1.0 - exp(3.5 * min(sight.y, 0.0)));
#endif
}

void main() {
    vec3 sight = normalize(forward.xyz + (right.xyz * screenPlace.x + up.xyz * screenPlace.y) * eye.w);
    pixel = encode(shoulder(mix(below(sight), above(sight), step(0.0, sight.y))));
#ifdef SKYBOX
    vec4 boxed = vec4(texture(skybox, sight * vec3(1.0, 1.0, -1.0)).rgb, 1.0);
#ifdef WATER
    boxed = mix(pixel, boxed, step(0.0, sight.y));
#endif
    pixel = boxed;
#endif
}
