// The files that the program sees. They are only in memory.
import type { Program } from "./engine";

/** File contents, keyed by their paths inside some folder. */
export type Files = Record<string, Uint8Array>;

export function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export class Disk {
  private fs: Program["FS"];

  constructor(program: Program) {
    this.fs = program.FS;
  }

  /** Calls `changed` with the path of each file or folder that is written, moved or removed, by us or by the program. */
  watch(changed: (path: string) => void): void {
    const { fs } = this;
    const { close, rename, unlink, utime } = fs;
    fs.close = (stream) => {
      close(stream);
      if (stream.isWrite) changed((stream as FS.FSStream & { path: string }).path);
    };
    fs.rename = (from, to) => {
      rename(from, to);
      changed(from);
      changed(to);
    };
    fs.unlink = (path) => {
      unlink(path);
      changed(path);
    };
    fs.utime = (path, accessed, modified) => {
      utime(path, accessed, modified);
      changed(path);
    };
  }

  has(path: string): boolean {
    return this.fs.analyzePath(path).exists;
  }

  isFolder(path: string): boolean {
    return this.has(path) && this.fs.isDir(this.fs.stat(path).mode);
  }

  /** Returns the sorted names in a folder, without hidden ones. */
  names(folder: string): string[] {
    const names: string[] = this.isFolder(folder) ? this.fs.readdir(folder) : [];
    return names.filter((name) => !name.startsWith(".")).sort();
  }

  /** Returns the relative path of every file below a folder. */
  paths(folder: string): string[] {
    const inside = (name: string) => this.paths(`${folder}/${name}`).map((path) => `${name}/${path}`);
    return this.names(folder).flatMap((name) => (this.isFolder(`${folder}/${name}`) ? inside(name) : [name]));
  }

  modified(path: string): number {
    return this.fs.stat(path).mtime.getTime();
  }

  /** Returns the bytes in a file, or in all the files below a folder. */
  size(path: string): number {
    if (!this.isFolder(path)) return this.fs.stat(path).size;
    return this.names(path).reduce((sum, name) => sum + this.size(`${path}/${name}`), 0);
  }

  read(path: string): Uint8Array {
    return this.fs.readFile(path);
  }

  readAll(folder: string): Files {
    return Object.fromEntries(this.paths(folder).map((path) => [path, this.read(`${folder}/${path}`)]));
  }

  write(path: string, content: Uint8Array | string, modified = Date.now()): void {
    this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.fs.writeFile(path, content);
    this.fs.utime(path, modified, modified);
  }

  writeAll(folder: string, files: Files): void {
    this.fs.mkdirTree(folder);
    for (const [path, content] of Object.entries(files)) this.write(`${folder}/${path}`, content);
  }

  move(from: string, to: string): void {
    this.fs.rename(from, to);
  }

  remove(path: string): void {
    if (this.isFolder(path)) {
      const names: string[] = this.fs.readdir(path);
      for (const name of names) {
        if (name !== "." && name !== "..") this.remove(`${path}/${name}`);
      }
      this.fs.rmdir(path);
    } else if (this.has(path)) {
      this.fs.unlink(path);
    }
  }

  /** Removes `path` and any folders below `root` that become empty. The database stores no empty folders either. */
  removeWithEmptyFolders(path: string, root: string): void {
    this.remove(path);
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== root && this.names(parent).length === 0) this.removeWithEmptyFolders(parent, root);
  }
}
