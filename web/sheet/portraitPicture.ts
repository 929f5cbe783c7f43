/** A picture that someone chose → the small square one that a character holds. */

import { MAX_PORTRAIT } from "../generated/limits";

/** Sharp at the size that it is drawn and printed, mostly in about 25 KB. */
const SIDE = 320;
/** A detailed picture takes the first of these at which it fits. */
const QUALITIES = [0.8, 0.65, 0.5, 0.35, 0.2, 0.1];
/** Some browsers add faint noise to a canvas, which does no harm. */
const NEARLY_WHITE = 240;

export async function portraitFrom(file: File): Promise<string> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(
      `“${file.name}” is not a picture that this browser can read. Try a JPEG or a PNG.`,
    );
  });
  try {
    return squareOf(image);
  } finally {
    image.close();
  }
}

/** Crops to a square, near the top of a tall picture, where the face usually is. */
function squareOf(image: ImageBitmap): string {
  const side = Math.min(image.width, image.height);
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.min(side, SIDE);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  // A JPEG has no transparency, and would be black there.
  context.fillStyle = "white";
  context.fillRect(0, 0, SIDE, SIDE);
  // Firefox's resistFingerprinting gives back random pixels in place of what was drawn.
  const { data } = context.getImageData(0, 0, canvas.width, 1);
  if (data.some((channel) => channel < NEARLY_WHITE)) {
    throw new Error(
      "This browser’s protection against fingerprinting would scramble the picture. Allow this site to use canvas data, beside the address, and choose it again.",
    );
  }
  context.imageSmoothingQuality = "high";
  const [left, top] = [(image.width - side) / 2, (image.height - side) / 5];
  context.drawImage(image, left, top, side, side, 0, 0, canvas.width, canvas.height);
  for (const quality of QUALITIES) {
    const address = canvas.toDataURL("image/jpeg", quality);
    if (address.length <= MAX_PORTRAIT) return address;
  }
  throw new Error("This picture has too much detail for a portrait. Try a plainer one.");
}
