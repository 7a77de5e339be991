// The ground's colour from afar, times each material's pattern where it lies.
shader_type spatial;

uniform sampler2D colour : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2DArray weights : filter_linear_mipmap, repeat_disable;
uniform sampler2DArray pictures : source_color, filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2DArray normals : filter_linear_mipmap_anisotropic, repeat_enable;
uniform vec2 extent;
uniform int count = 0;
uniform vec3 means[48];
uniform vec3 frames[48]; // The cosine and sine over the tile's size, and the roughness.

varying vec2 place; // East and south.

void vertex() {
	place = VERTEX.xz;
}

void fragment() {
	// The middles of the outermost pixels lie on the ground's edge.
	vec2 draped = place / extent * (1.0 - 1.0 / vec2(textureSize(weights, 0).xy)) + 0.5;
	vec2 across = dFdx(place);
	vec2 down = dFdy(place);
	vec3 pattern = vec3(1.0);
	vec2 lean = vec2(0.0);
	float roughness = 1.0;
	for (int layer = 0; layer < count; layer++) {
		float weight = texture(weights, vec3(draped, float(layer))).r;
		if (weight > 0.003) {
			vec3 frame = frames[layer];
			mat2 turn = mat2(vec2(frame.x, -frame.y), vec2(frame.y, frame.x));
			vec3 tiled = vec3(turn * place, float(layer));
			pattern += weight * (textureGrad(pictures, tiled, turn * across, turn * down).rgb / means[layer] - 1.0);
			vec2 own = textureGrad(normals, tiled, turn * across, turn * down).xy * 2.0 - 1.0;
			lean += weight * (vec2(own.x, -own.y) * turn) / length(frame.xy);
			roughness += weight * (frame.z - 1.0);
		}
	}
	ALBEDO = texture(colour, UV).rgb * pattern;
	NORMAL = normalize(NORMAL + (VIEW_MATRIX * vec4(lean.x, 0.0, lean.y, 0.0)).xyz);
	ROUGHNESS = roughness;
	SPECULAR = 0.2;
}
