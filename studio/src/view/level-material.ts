// Paints the level: floors by the light over them, with a grid for scale, and everything higher in a paler tone.
import { DoubleSide, ShaderMaterial, Vector4 } from "three";
import { FULL_LIGHT, type LightMap } from "./light-map.ts";

export const MOST_ZONES = 48;

const vertexShader = `
varying vec3 place;
void main() {
  vec4 world = modelMatrix * vec4(position, 1.0);
  place = world.xyz;
  gl_Position = projectionMatrix * viewMatrix * world;
}`;

// A zone is its centre and level, then its half extents, or with a fourth number its radius.
const fragmentShader = `
uniform vec4 centers[${MOST_ZONES}];
uniform vec4 extents[${MOST_ZONES}];
uniform int zoneCount;
uniform sampler2D lightMap;
uniform vec4 lightArea;
uniform float ambient, ground, ceiling, gridStep, opacity;
uniform vec3 tint;
varying vec3 place;

// Negative in plain daylight.
float lightHere() {
  vec2 onMap = (place.xz - lightArea.xy) / lightArea.zw;
  if (lightArea.z > 0.0 && onMap == clamp(onMap, 0.0, 1.0)) {
    return min(texture2D(lightMap, onMap).r * 255.0 / ${FULL_LIGHT}.0, 1.2);
  }
  float light = ambient == 1.0 ? -1.0 : ambient;
  for (int i = 0; i < zoneCount; i++) {
    vec3 away = abs(place + vec3(0.0, 0.02, 0.0) - centers[i].xyz) / extents[i].xyz;
    float outside = extents[i].w > 0.0 ? length(away) : max(away.x, max(away.y, away.z));
    light = outside <= 1.0 ? centers[i].w : light;
  }
  return min(light, 1.2);
}

void main() {
  if (place.y > ceiling) discard;
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  vec2 lines = abs(fract(place.xz / gridStep - 0.5) - 0.5) / max(fwidth(place.xz / gridStep), 1e-5);
  float grid = 0.028 * (1.0 - min(min(lines.x, lines.y), 1.0));
  float light = lightHere();
  vec3 lamp = light < 0.0 ? vec3(0.16, 0.18, 0.215) : mix(vec3(0.24, 0.27, 0.35), vec3(0.27, 0.245, 0.185), light);
  vec3 floorColor = mix(vec3(0.03, 0.04, 0.06), lamp, abs(light)) + grid;
  float height = place.y - ground;
  float raised = smoothstep(0.05, 0.4, height) * (0.22 + 0.78 * min(height / 4.0, 1.0));
  vec3 top = mix(floorColor * (1.0 - 0.4 * smoothstep(0.0, 8.0, -height)), tint, raised);
  vec3 side = tint * (0.56 + 0.13 * dot(normal, vec3(0.6, 0.0, 0.8)));
  gl_FragColor = vec4(mix(side, top, smoothstep(0.3, 0.8, abs(normal.y))), opacity);
}`;

/** Uniforms that all of a level's materials share. */
export function levelUniforms({ texture, area }: LightMap) {
  const vectors = () => ({ value: Array.from({ length: MOST_ZONES }, () => new Vector4()) });
  return {
    centers: vectors(),
    extents: vectors(),
    zoneCount: { value: 0 },
    lightMap: texture,
    lightArea: area,
    ambient: { value: 1 },
    ground: { value: 0 },
    ceiling: { value: 1e9 },
    gridStep: { value: 2 },
  };
}

export function levelMaterial(shared: ReturnType<typeof levelUniforms>, tint: number[], opacity = 1): ShaderMaterial {
  return new ShaderMaterial({
    ...{ vertexShader, fragmentShader, side: DoubleSide, transparent: opacity < 1, depthWrite: opacity === 1 },
    ...{ polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 },
    uniforms: { ...shared, tint: { value: tint }, opacity: { value: opacity } },
  });
}
