// Makes a form's change to a profile.
import { messageOf } from "../dom.ts";
import type { Studio } from "../studio.ts";
import { editProfile, type Path, valueAt } from "./profile-edit.ts";
import { SECTIONS } from "./sections.ts";

export { SECTIONS };

/** Sets a field of a profile; undefined takes it back to its default. */
export function tune(studio: Studio, profile: string, path: Path, value: unknown): void {
  const resolved = () => studio.file?.spec("profile", profile);
  const write = () => {
    const { sources } = studio;
    const assets = studio.file?.assets().filter(({ preset }) => !preset) ?? [];
    const fileOf = (section: string, name: string) => {
      const asset = assets.find((each) => each.kind === SECTIONS[section] && each.name === name);
      return asset && sources.nameOf(asset.file);
    };
    const { file, text } = editProfile({ ...sources, fileOf }, { profile, spec: resolved(), path, value });
    studio.change({ [file]: text });
  };
  try {
    write();
    // Taking a field out may uncover an inherited one, which a second write cancels.
    if (value === undefined && typeof path.at(-1) === "string" && valueAt(resolved(), path) !== undefined) {
      write();
    }
  } catch (error) {
    studio.tell(`Not changed: ${messageOf(error)}`);
  }
}
