// The farthest depth in a block of 8 x 8 pixels.

#ifdef SAMPLES
uniform sampler2DMS depths;
#else
uniform sampler2D depths;
#endif
uniform int samples;

out vec4 pixel;

void main() {
    float farthest = 0.0;
    for (int index = 0; index < 64 && farthest < 1.0; ++index) {
        ivec2 place = min(ivec2(gl_FragCoord.xy) * 8 + ivec2(index & 7, index >> 3), ivec2(screen.xy) - 1);
        for (int number = 0; number < samples; ++number)
            farthest = max(farthest, texelFetch(depths, place, number).r);
    }
    pixel = vec4(farthest);
}
