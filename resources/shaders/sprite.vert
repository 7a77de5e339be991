layout(location = 0) in vec4 centreAndRadius;
layout(location = 1) in vec3 streak;
layout(location = 2) in vec4 lightAndOpacity;
layout(location = 3) in vec2 glowAndFrame;

out vec2 corner;
flat out vec3 centre;
flat out vec4 look;
flat out float glow;
flat out float frame;

void main() {
    centre = centreAndRadius.xyz;
    vec3 sight = sightTo(centre);
    vec3 along = streak - sight * dot(streak, sight);
    vec3 across = normalize(cross(sight, along + 1e-6 * normalize(up.xyz)));
    // One that is smaller than a pixel fades rather than flickers.
    float radius = max(centreAndRadius.w, 0.9 * metresPerPixelAt(centre));
    look = lightAndOpacity * vec4(1.0, 1.0, 1.0, centreAndRadius.w / radius);
    glow = glowAndFrame.x;
    frame = glowAndFrame.y;
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = viewProjection * vec4(centre + across * radius * corner.x + (cross(across, sight) * radius + along) * corner.y, 1.0);
}
