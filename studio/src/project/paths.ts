// The paths of a project's files. They have forward slashes, and may start with "../" or a root.

export const baseName = (path: string): string => path.replace(/.*[/\\]/, "");
export const stemOf = (path: string): string => path.replace(/\.\w+$/, "");
export const isText = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);
export const isLevel = (path: string): boolean => /\.(obj|gltf|glb|fbx)$/i.test(path);

/** A leading "/", "C:/" or "res://", or else nothing. */
export const rootOf = (path: string): string => /^([^:/]*:)?\/+/.exec(path)?.[0] ?? "";

/** The path of what the file at `from` calls `name`, by the same rules as the library. */
export function joinPath(from: string, name: string): string {
  const written = name.replaceAll("\\", "/");
  const whole = rootOf(written) ? written : from.slice(0, from.lastIndexOf("/") + 1) + written;
  const root = rootOf(whole);
  const parts: string[] = [];
  for (const part of whole.slice(root.length).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") {
      parts.pop();
    } else if (part !== "" && part !== ".") {
      parts.push(part);
    }
  }
  return root + parts.join("/");
}

/** What the file at `from` would call the one at `to`. */
export function relativePath(from: string, to: string): string {
  const [folders, parts] = [from.split("/").slice(0, -1), to.split("/")];
  while (folders.length > 0 && parts.length > 1 && folders[0] === parts[0]) {
    folders.shift();
    parts.shift();
  }
  return "../".repeat(folders.length) + parts.join("/");
}

/** The name itself, or if that is taken, "name (2).ext" and so on. */
export function freeName(name: string, taken: string[]): string {
  let free = name;
  for (let number = 2; taken.includes(free); number++) {
    free = `${stemOf(name)} (${number})${name.slice(stemOf(name).length)}`;
  }
  return free;
}
