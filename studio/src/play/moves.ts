// What the actor played by hand does in one step. Vectors are in the scenario's axes.
import type { Vec3 } from "wary";

export type Gait = "standing" | "crouching" | "walking" | "running";

interface GaitTraits {
  speed: number;
  /** Seconds between footsteps. */
  stride?: number;
  footstep?: { radius: number; loudness: number };
}

export const GAITS: Record<Gait, GaitTraits> = {
  standing: { speed: 0 },
  crouching: { speed: 1.1 },
  walking: { speed: 2.2, stride: 0.5, footstep: { radius: 2.5, loudness: 0.5 } },
  running: { speed: 4.8, stride: 0.3, footstep: { radius: 12, loudness: 1 } },
};

/** A crouching actor's share of its height. */
export const CROUCHED = 0.55;

export interface Stone {
  from: Vec3;
  to: Vec3;
  /** Steps since it was thrown, this one included. */
  age: number;
  position: Vec3;
  lands: boolean;
}

/** A door or lamp goes by its name and place, since an edit to the level changes its id. */
export interface Use {
  kind: "door" | "lamp";
  name: string | null;
  place: Vec3;
  /** Whether it is left shut, or lit. */
  on: boolean;
}

export interface Move {
  name: string;
  gait: Gait;
  /** The way that he tried to go; zero to stand. */
  heading: Vec3;
  /** Where that took him when it was first played. */
  position: Vec3;
  /** The far end of the ladder, or other link, that he is on. */
  climbsTo?: Vec3;
  stone?: Stone;
  use?: Use;
}

/** By step. Where there is none, the script plays. */
export type Moves = (Move | undefined)[];
