export type { ActorOptions, ActorState } from "./actor-def.js";
export { Actor, type MemoryRecord, type RelayOptions, type Search } from "./actor.js";
export type { Blackboard, Fact, FactOf } from "./blackboard.js";
export type { Calming, CheckOptions, StageTimes, Timing } from "./check.js";
export type { Checkpoint } from "./checkpoint.js";
export type { WorldEvent } from "./events.js";
export type { Candidate, Explanation, PlaceCandidate } from "./explain.js";
export type { Field } from "./fields.js";
export type { Asset, AssetKind, AssetSpecs, FileOptions, WaryFile } from "./file.js";
export type { HostFunctions, RayCaster } from "./functions.js";
export type {
  Axis,
  DefKind,
  DrawKind,
  PlaceRejection,
  Reason,
  Relation,
  SenseType,
  Stage,
  StatusCode,
  WaryBelief as Belief,
  WaryChange as Change,
  WaryChoice as Choice,
  WaryCounters as Counters,
  WaryDrawing as Drawing,
  WaryEntry as Entry,
  WaryExpectation as Expectation,
  WaryGroundDef as GroundSettings,
  WaryGroundUsage as GroundUsage,
  WaryLampDef as LampState,
  WaryLampReport as LampReport,
  WaryLevelWarning as LevelWarning,
  WaryLinkDef as LinkState,
  WaryMeterReport as MeterReport,
  WaryNoiseReport as NoiseReport,
  WaryOccluderDef as OccluderState,
  WaryPose as Pose,
  WaryProgress as Progress,
  WaryRay as Ray,
  WaryReplayProgress as ReplayProgress,
  WarySelectorReport as SelectorReport,
  WarySenseReport as SenseReport,
  WaryWarning as Warning,
  WaryWaypoint as Waypoint,
  WaryZoneDef as ZoneState,
} from "./generated/abi.js";
export type * from "./generated/specs.js";
export type { Ground, Route } from "./ground.js";
export type { Group } from "./group.js";
export type { GroundLink, Lamp, Mesh, Occluder, Zone } from "./level.js";
export type { PlaceQuery } from "./place-query.js";
export type { Player, PlayerOptions, RecordingPlayerOptions } from "./player.js";
export type { Profile } from "./profiles.js";
export type { RecordingOptions, RecordingStatus } from "./recording.js";
export type { Replay, ReplayOptions, Tuning } from "./replay.js";
export { partsOf, type ThreeGeometry, type ThreeObject, type ThreePart } from "./three.js";
export {
  type MeshPart,
  type MeshParts,
  type MeshReader,
  type MeshSource,
  type Triangles,
  trianglesOf,
} from "./triangles.js";
export { type Offset, type Options, type Place, type Quat, type Vec3, type VectorLike, WaryError } from "./values.js";
export { loadWary, type Wary } from "./wary.js";
export type { RelationOptions, SaveNeed, World, WorldOptions } from "./world.js";
