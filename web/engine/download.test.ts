import { afterEach, beforeEach, expect, test, vi } from "vitest";

const FILE = [1, 2, 3, 4, 5, 6];
const fetchFile = vi.fn<typeof fetch>();
vi.stubGlobal("self", { fetch: fetchFile });
const { Damaged, Gone, readAll, request } = await import("./download");

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void fetchFile.mockReset());

type Ending = "ends" | "is cut" | "stalls";

function sending(bytes: number[], then: Ending, init?: ResponseInit): Response {
  const body = new ReadableStream(
    {
      start: (stream) => stream.enqueue(Uint8Array.from(bytes)),
      pull(stream) {
        if (then === "ends") stream.close();
        if (then === "is cut") stream.error();
      },
    },
    { highWaterMark: 0 },
  );
  return new Response(body, init);
}

const partial = (headers: Record<string, string>) => ({ status: 206, headers });
const from = (start: number) => partial({ "Content-Range": `bytes ${start}-5/6` });
const status = (status: number) => new Response("", { status });
const after = (seconds: number) => new Promise((done) => setTimeout(done, seconds * 1000));

/** The file, a byte every `gap` seconds once `wait` are over. */
function trickling(wait: number, gap: number): Response {
  const body = new ReadableStream({
    async start(stream) {
      await after(wait);
      for (const byte of FILE) await after(gap).then(() => stream.enqueue(Uint8Array.of(byte)));
      stream.close();
    },
  });
  return new Response(body);
}

async function read(first: Response | undefined) {
  const seen = { file: [] as number[], bytes: 0, interruptions: [] as number[] };
  const watcher = {
    arrived(bytes: number) {
      seen.bytes += bytes;
    },
    interrupted: (fruitless: number) => void seen.interruptions.push(fruitless),
  };
  await readAll(first, { url: "a/file", size: FILE.length }, watcher, (bytes) => {
    seen.file.push(...bytes);
  });
  return seen;
}

async function inTime<Result>(work: Promise<Result>): Promise<Result> {
  return (await Promise.all([work, vi.runAllTimersAsync()]))[0];
}

/** A download that is cut after two bytes, from a host that then gives `answers`. */
function resumed(...answers: Response[]) {
  for (const answer of answers) fetchFile.mockResolvedValueOnce(answer);
  return inTime(read(sending([1, 2], "is cut")));
}

const ranges = () =>
  fetchFile.mock.calls.map(([, options]) => new Headers(options?.headers).get("Range"));

const UNBROKEN = { file: FILE, bytes: 6, interruptions: [] };

test.each(["is cut", "stalls"] as const)(
  "a download that %s asks only for the rest",
  async (how) => {
    fetchFile.mockResolvedValueOnce(sending([3, 4], how, from(2)));
    fetchFile.mockRejectedValueOnce(new TypeError("offline"));
    fetchFile.mockResolvedValueOnce(sending([5, 6], "ends", from(4)));
    const seen = await inTime(read(sending([1, 2], how)));
    expect(seen).toEqual({ ...UNBROKEN, interruptions: [0, 0, 1] });
    expect(ranges()).toEqual(["bytes=2-", "bytes=4-", "bytes=4-"]);
  },
);

test("a file that waits while another advances has not stalled", async () => {
  fetchFile.mockReturnValueOnce(after(96).then(() => trickling(0, 8)));
  const queued = [read(trickling(0, 8)), read(trickling(48, 8)), request("third").then(read)];
  expect(await inTime(Promise.all(queued))).toEqual([UNBROKEN, UNBROKEN, UNBROKEN]);
  expect(ranges()).toEqual([null]);
});

test("a file that is stuck is asked for again once the others are done", async () => {
  fetchFile.mockResolvedValueOnce(sending([3, 4, 5, 6], "ends", from(2)));
  const both = Promise.all([read(trickling(0, 8)), read(sending([1, 2], "stalls"))]);
  await vi.advanceTimersByTimeAsync(50_000);
  expect(ranges()).toEqual([]);
  expect((await inTime(both))[1].file).toEqual(FILE);
});

test("a request that is never answered is withdrawn and made again", async () => {
  fetchFile.mockReturnValueOnce(new Promise(() => {}));
  fetchFile.mockResolvedValueOnce(sending(FILE, "ends"));
  expect((await inTime(request("file").then(read))).file).toEqual(FILE);
  expect(fetchFile.mock.calls.map(([, options]) => options?.signal?.aborted)).toEqual([
    true,
    false,
  ]);
});

test("a host that knows no ranges still gives the right file and count", async () => {
  const answers = [sending([1], "is cut"), sending([1, 2, 3], "is cut"), sending(FILE, "ends")];
  expect(await resumed(...answers)).toMatchObject({ file: FILE, bytes: 6 });
});

test.each([
  ["416", { status: 416 }],
  ["a range of its gzipped copy", partial({ "Content-Range": "bytes 2-4/5" })],
  ["the same, seen from another origin", partial({ "Content-Length": "3" })],
  ["gzipped bytes", partial({ "Content-Range": "bytes 2-5/6", "Content-Encoding": "gzip" })],
  ["another range", from(1)],
])("a host that answers a range with %s is asked for the whole", async (_, init) => {
  const seen = await resumed(sending([9, 9, 9], "ends", init), sending(FILE, "ends"));
  expect(seen).toMatchObject({ file: FILE, bytes: 6 });
  expect(ranges()).toEqual(["bytes=2-", null]);
});

test("another origin's range is known by its length", async () => {
  const rest = sending([3, 4, 5, 6], "ends", partial({ "Content-Length": "4" }));
  expect((await resumed(rest)).file).toEqual(FILE);
});

test("a host that gives a range in parts is asked for each", async () => {
  const part = sending([3], "ends", partial({ "Content-Range": "bytes 2-2/6" }));
  expect((await resumed(part, sending([4, 5, 6], "ends", from(3)))).file).toEqual(FILE);
});

test.each([
  ["404", () => status(404)],
  ["its home page", () => sending([9, 9, 9], "ends", { headers: { "Content-Type": "text/html" } })],
])("a site that was replaced, and answers with %s, is not asked again", async (_, answer) => {
  await expect(resumed(answer())).rejects.toThrow(Gone);
  expect(fetchFile).toHaveBeenCalledOnce();
});

test("a busy host is given three tries, and one that refuses is given one", async () => {
  const rest = sending([3, 4, 5, 6], "ends", from(2));
  expect((await resumed(status(503), status(429), rest)).file).toEqual(FILE);
  await expect(resumed(status(503), status(503), status(502))).rejects.toThrow("502 for file");
  await expect(resumed(status(403))).rejects.toThrow("403 for file");
});

test.each([[[1, 2]], [[...FILE, 7]]])("a file of another size is damaged", async (bytes) => {
  await expect(inTime(read(sending(bytes, "ends")))).rejects.toThrow(Damaged);
});
