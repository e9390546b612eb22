// What Save downloads: files that the wary command runs as they come.
import { zipSync } from "fflate";
import type { Bundle, Content } from "../project/bundle.ts";
import { baseName, freeName, joinPath, relativePath, rootOf, stemOf } from "../project/paths.ts";
import { withNewNames } from "./references.ts";

export interface Download {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** The scenario's path in it. */
  entry: string;
}

export const bytesOf = (content: Content): Uint8Array<ArrayBuffer> =>
  typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);

/** A zip has no place above its top, so the whole project sinks into folders until every "../" fits. */
function placesInZip(paths: string[]): (path: string) => string {
  const folders = paths.flatMap((path) => path.split("/"));
  const height = Math.max(...paths.map((path) => path.split("/").filter((part) => part === "..").length));
  const home = `${freeName("scenario", folders)}/`.repeat(height);
  const elsewhere = freeName("elsewhere", folders);
  return (path) => (rootOf(path) ? joinPath("", `${elsewhere}/${path.replace(":", "")}`) : joinPath(home, path));
}

export function downloadOf({ entry, files }: Bundle): Download {
  const paths = Object.keys(files);
  if (paths.length === 1) {
    return { name: baseName(entry), bytes: bytesOf(files[entry]), entry: baseName(entry) };
  }
  const placeOf = placesInZip(paths);
  const zipped = Object.entries(files).map(([from, content]) => {
    // A full path would lead out of the zip, to a file that another machine lacks.
    const portable =
      typeof content === "string" && paths.some(rootOf)
        ? withNewNames(from, content, ({ path, written }) =>
            rootOf(joinPath("", written)) && paths.includes(path)
              ? relativePath(placeOf(from), placeOf(path))
              : undefined,
          )
        : content;
    return [placeOf(from), bytesOf(portable)] as const;
  });
  const bytes = zipSync(Object.fromEntries(zipped), { level: 1 });
  return { name: `${stemOf(baseName(entry))}.zip`, bytes, entry: placeOf(entry) };
}

export function download(name: string, parts: Uint8Array<ArrayBuffer>[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
