/** Reads the files of a drop. A dropped folder gives the game files that are in it. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  // Copy both lists now, since the browser empties them once the event is over.
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folders = entries.filter((entry) => entry.isDirectory) as FileSystemDirectoryEntry[];
  const loose = [...files].filter((file) => !folders.some(({ name }) => name === file.name));
  const inside = await Promise.all(folders.map((folder) => gameFilesIn(folder).catch(() => [])));
  return [...loose, ...inside.flat()];
}

async function gameFilesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const reader = folder.createReader();
  const files: File[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!some.length) return files;
    for (const entry of some.filter(({ isFile, name }) => isFile && /\.(toml|csv)$/.test(name))) {
      files.push(await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)));
    }
  }
}
