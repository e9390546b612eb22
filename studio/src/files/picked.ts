// The files of a picker or a drop, with their paths. Folders and zips are listed, and read only where needed.
import { unzipSync } from "fflate";
import { messageOf } from "../dom.ts";
import { joinPath } from "../project/paths.ts";

export interface Picked {
  /** From the folder or zip that it came in. A loose file has only its name. */
  path: string;
  /** Picked by itself, and so meant to be opened, unlike most of what a game's folder holds. */
  isLoose: boolean;
  read(): Promise<ArrayBuffer>;
}

const LARGEST_UNZIPPED = 2 ** 30;
const isHidden = (path: string) => /(^|\/)(\.[^./]|__MACOSX(\/|$)|node_modules(\/|$))/.test(path);

export function unzipped(zip: string, bytes: Uint8Array): Picked[] {
  const unzip = (filter: (file: { name: string; originalSize: number }) => boolean) => {
    try {
      return unzipSync(bytes, { filter });
    } catch (error) {
      throw new Error(`${zip} cannot be unzipped: ${messageOf(error)}.`, { cause: error });
    }
  };
  const sizes = new Map<string, number>();
  unzip(({ name, originalSize }) => !sizes.set(name, originalSize));
  const read = (name: string) =>
    (sizes.get(name) ?? 0) > LARGEST_UNZIPPED
      ? Promise.reject(new Error(`${name} in ${zip} is over 1 GiB.`))
      : Promise.resolve().then(() => unzip((file) => file.name === name)[name].slice().buffer);
  return [...sizes.keys()]
    .filter((name) => !/[/\\]$/.test(name))
    .map((name) => ({ path: joinPath("", name), isLoose: false, read: () => read(name) }))
    .filter(({ path }) => !isHidden(path));
}

export async function pickedOf(files: File[]): Promise<Picked[]> {
  const lists = files.map(async (file): Promise<Picked[]> => {
    const path = file.webkitRelativePath;
    if (!path && /\.zip$/i.test(file.name)) {
      return unzipped(file.name, new Uint8Array(await file.arrayBuffer()));
    }
    return isHidden(path) ? [] : [{ path: path || file.name, isLoose: !path, read: () => file.arrayBuffer() }];
  });
  return (await Promise.all(lists)).flat();
}

async function walk(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = () => new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [{ path: entry.fullPath.slice(1), isLoose: false, read: async () => (await file()).arrayBuffer() }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
  const lists: Picked[][] = [];
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    lists.push(...(await Promise.all(batch.filter(({ name }) => !isHidden(name)).map(walk))));
  }
  return lists.flat();
}

/** To be called during the drop, since the browser empties the transfer afterwards. */
export async function droppedOf({ items }: DataTransfer): Promise<Picked[]> {
  const lists = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry) : pickedOf(file ? [file] : []);
  });
  return (await Promise.all(lists)).flat();
}
