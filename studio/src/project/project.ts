// A scenario with the files that it needs. Edits go to localStorage at once, so that a reload loses none.

/** Files are known by their last name alone, since a file picker tells no more. */
export interface Bundle {
  id: string;
  title: string;
  entry: string;
  files: Record<string, string | ArrayBuffer>;
}

export const baseName = (path: string): string => path.replace(/.*[/\\]/, "");
export const isText = (name: string): boolean => /\.(ya?ml|json)$/i.test(name);
export const isLevel = (name: string): boolean => /\.(obj|gltf|glb|fbx)$/i.test(name);

const keyOf = (id: string, name: string) => `wary-studio/${id}/${name}`;

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Null forgets. False if the browser refuses. */
export function remember(key: string, value: string | null): boolean {
  try {
    if (value === null) {
      localStorage.removeItem(key);
    } else {
      localStorage.setItem(key, value);
    }
    return true;
  } catch {
    return false;
  }
}

export class Project {
  readonly bundle: Bundle;
  /** The files whose edits the browser would not store. */
  readonly unstored = new Set<string>();
  readonly #texts = new Map<string, string>();

  constructor(bundle: Bundle) {
    this.bundle = bundle;
  }

  get textNames(): string[] {
    return Object.keys(this.bundle.files).filter(isText);
  }

  get editedNames(): string[] {
    return this.textNames.filter((name) => this.text(name) !== this.original(name));
  }

  original(name: string): string | undefined {
    const text = this.bundle.files[name];
    return typeof text === "string" ? text : undefined;
  }

  text(path: string): string | undefined {
    const name = baseName(path);
    const text = this.#texts.get(name) ?? recall(keyOf(this.bundle.id, name)) ?? this.original(name);
    if (text !== undefined) {
      this.#texts.set(name, text);
    }
    return text;
  }

  setText(name: string, text: string): void {
    this.#texts.set(name, text);
    const stored = remember(keyOf(this.bundle.id, name), text === this.original(name) ? null : text);
    this.unstored[stored ? "delete" : "add"](name);
  }

  download(name: string): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([this.text(name) ?? this.bundle.files[name]]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}
