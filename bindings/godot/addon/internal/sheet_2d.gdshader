shader_type canvas_item;
render_mode unshaded;

uniform vec4 color : source_color;
uniform vec3 extent = vec3(1.0);
uniform float far_opacity = 1.0;

varying vec2 share;

void vertex() {
	share = VERTEX / extent.xy;
}

void fragment() {
	COLOR = vec4(color.rgb, color.a * mix(1.0, far_opacity, min(length(share), 1.0)));
}
