out vec2 screenPlace;

// One triangle that covers the picture, at the far plane.
void main() {
    screenPlace = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screenPlace, 1.0, 1.0);
    screenPlace = crop.xy + crop.zw * screenPlace;
}
