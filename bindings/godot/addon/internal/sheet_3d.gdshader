shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never;

uniform vec4 color : source_color;
uniform vec3 extent = vec3(1.0);
uniform float far_opacity = 1.0;

varying vec3 share;

void vertex() {
	share = VERTEX / extent;
}

void fragment() {
	ALBEDO = color.rgb;
	ALPHA = color.a * mix(1.0, far_opacity, min(length(share), 1.0));
}
