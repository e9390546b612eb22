// The plain values of the API, and its error.
import type { StatusCode } from "./generated/abi.js";

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];

/** Three numbers, two in the ground plane, or an object such as a three.js Vector3. */
export type VectorLike = ArrayLike<number> | { x: number; y: number; z: number };
export type QuatLike = ArrayLike<number> | { x: number; y: number; z: number; w: number };

/** A place on an actor's body, in metres from its position. */
export interface Offset {
  forward: number;
  up: number;
  right: number;
}

/** A height, `[forward, up, right]`, or the same by name. */
export type OffsetLike = number | ArrayLike<number> | Offset;

type Loose<T> = T extends Vec3 ? VectorLike : T extends Quat ? QuatLike : T extends Offset ? OffsetLike : T;

/** The fields of T, each optional, with vectors in any of their forms. */
export type Options<T> = { [Key in keyof T]?: Loose<T[Key]> };

/** @internal */
export interface LayoutField {
  name: string;
  offset: number;
  kind: string;
  words?: string;
}

/** @internal A C struct that reads as a T. */
export interface Layout<T, Member extends string = never> {
  size: number;
  at: Record<Member, number>;
  fields: LayoutField[];
  type?: T;
}

/** A place in a file. Lines and columns count from 1; 0 means that no line is meant. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

/** What a refused call throws. The call has changed nothing. */
export class WaryError extends Error {
  override name = "WaryError";

  constructor(
    readonly code: StatusCode,
    message: string,
    /** For a fault in a file: where it is, and its cause without the place. */
    readonly place: (Place & { message: string }) | null = null,
  ) {
    super(message);
  }
}

/** @internal */
export function refuse(field: string, value: unknown, wanted: string): never {
  const shown = typeof value === "string" ? `"${value}"` : Array.isArray(value) ? `[${value.join(", ")}]` : value;
  const text =
    String(shown) === "[object Object]" ? `{${Object.keys(Object(value) as object).join(", ")}}` : String(shown);
  throw new WaryError("invalid", `${field} is ${text}, but must be ${wanted}`);
}
