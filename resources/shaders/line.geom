layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in vec4 colourAtEnd[];
in float widthAtEnd[];

flat out vec4 colour;
flat out float halfWidth;
noperspective out float across; // pixels from the middle of the line

void main() {
    vec4 ends[2] = vec4[](gl_in[0].gl_Position, gl_in[1].gl_Position);
    vec2 ahead = vec2(ends[0].z + ends[0].w, ends[1].z + ends[1].w); // of the near plane
    if (max(ahead.x, ahead.y) <= 0.0)
        return;
    if (min(ahead.x, ahead.y) < 0.0)
        ends[ahead.x < 0.0 ? 0 : 1] = mix(ends[0], ends[1], ahead.x / (ahead.x - ahead.y));

    vec2 along = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * screen.xy;
    vec2 sideways = vec2(-along.y, along.x) / max(length(along), 1e-6) * 2.0 / screen.xy;
    for (int corner = 0; corner < 4; ++corner) {
        vec4 end = ends[corner >> 1];
        colour = colourAtEnd[0];
        halfWidth = widthAtEnd[0] / 2.0;
        across = (halfWidth + 0.5) * float(2 * (corner & 1) - 1);
        gl_Position = end + vec4(sideways * across * end.w, 0.0, 0.0);
        EmitVertex();
    }
}
