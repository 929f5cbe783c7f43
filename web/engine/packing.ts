/** Reads what `pyrules/files/packing.py` packs today, so that it can be drawn before Python is up. */

/** DEFLATE's preset dictionary, which the build takes from Python. */
declare const VOCABULARY: string;

const VERSION = "2";
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const [BLOCK_BYTES, BLOCK_DIGITS, HEAD_DIGITS, CHECK_BYTES] = [32, 43, 4, 4];

export async function unpack(text: string, mostBytes: number): Promise<unknown> {
  const digits = text.replace(/[^0-9A-Za-z]/g, "");
  const length = Number(numberOf(digits.slice(1, HEAD_DIGITS)));
  const body = digits.slice(HEAD_DIGITS, HEAD_DIGITS + length);
  const blocks = body.match(new RegExp(`.{1,${BLOCK_DIGITS}}`, "g")) ?? [];
  const deflated = Uint8Array.from(blocks.flatMap(bytesOf));
  const check = deflated.slice(-CHECK_BYTES).reduce((sum, byte) => sum * 256 + byte, 0);
  const data = deflated.slice(0, -CHECK_BYTES);
  if (digits[0] !== VERSION || !length || body.length < length || check !== crc32(data)) {
    throw new Error("This is cut short or altered.");
  }
  return JSON.parse(await inflateWithVocabulary(data, mostBytes));
}

export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

/** Browsers take no preset dictionary, so ours is put in front as an uncompressed block. */
async function inflateWithVocabulary(
  data: Uint8Array<ArrayBuffer>,
  mostBytes: number,
): Promise<string> {
  const size = VOCABULARY.length;
  const header = Uint8Array.of(0, size, size >> 8, ~size, ~size >> 8);
  const packed = new Blob([header, VOCABULARY, data]);
  return (await inflate(packed, "deflate-raw", size + mostBytes)).slice(size);
}

/** Rejects with a RangeError as soon as there is more than `mostBytes`. */
export async function inflate(packed: Blob, format: CompressionFormat, mostBytes: number) {
  let total = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      total += chunk.length;
      if (total > mostBytes) output.error();
      else output.enqueue(chunk);
    },
  });
  const stream = packed.stream().pipeThrough(new DecompressionStream(format)).pipeThrough(limit);
  return new Response(stream).text().catch((error) => {
    throw total > mostBytes ? new RangeError("This unpacks to more than the limit.") : error;
  });
}

function numberOf(numeral: string): bigint {
  return [...numeral].reduce((number, digit) => number * 62n + BigInt(DIGITS.indexOf(digit)), 0n);
}

function bytesOf(block: string): number[] {
  const [number, length] = [
    numberOf(block),
    Math.floor((block.length * BLOCK_BYTES) / BLOCK_DIGITS),
  ];
  return Array.from({ length }, (_, at) =>
    Number((number >> BigInt(8 * (length - 1 - at))) & 255n),
  );
}
