layout(location = 0) in vec3 endPosition;
layout(location = 1) in vec4 endColour;
layout(location = 2) in vec2 widthAndLift;

out vec4 colourAtEnd;
out float widthAtEnd;

void main() {
    // Drawn a little towards the eye, so that a line on the ground is not swallowed by a coarser level of it.
    vec3 lifted = endPosition - sightTo(endPosition) * metresPerPixelAt(endPosition) * screen.z * widthAndLift.y;
    colourAtEnd = endColour;
    widthAtEnd = widthAndLift.x * screen.z;
    gl_Position = viewProjection * vec4(lifted, 1.0);
}
