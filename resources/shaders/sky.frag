in vec2 screenPlace;

out vec4 pixel;

void main() {
    vec3 sight = normalize(forward.xyz + (right.xyz * screenPlace.x + up.xyz * screenPlace.y) * eye.w);
#ifdef WATER
    float distance = max(eye.y - water.w, 0.0) / max(-sight.y, 1e-6);
    vec3 below = throughAir(throughWater(water.rgb, 1e9, sight), distance);
#else
    vec3 below = mix(horizonColour, vec3(0.16, 0.19, 0.23), 1.0 - exp(3.0 * min(sight.y, 0.0)));
#endif
    pixel = encode(sight.y > 0.0 ? skyColour(sight) : below);
}
