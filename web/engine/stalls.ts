/**
 * Telling a dead connection from a busy one. An HTTP/2 host may send files one after another, so a
 * file that waits its turn has not stalled while any other advances.
 */

const STALLED_SECONDS = 10;

let advances = 0;

export function noteAdvance(): void {
  advances++;
}

/** Counts ticks and not the clock, which also runs while Python is busy or the device sleeps. */
export function unlessStalled<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    let [seen, quiet] = [advances, 0];
    const timer = setInterval(() => {
      quiet = seen === advances ? quiet + 1 : 0;
      seen = advances;
      if (quiet < STALLED_SECONDS) return;
      clearInterval(timer);
      resolve(undefined);
    }, 1000);
    work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}
