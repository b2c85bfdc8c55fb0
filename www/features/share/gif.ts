// A figure as a looping GIF that a forum will take.
import { applyPalette, GIFEncoder, type Palette, quantize } from "gifenc";
import type { Capture } from "./capture.js";

/** Milliseconds. A GIF counts in hundredths of a second. */
const FRAME = 60;
const MAX_SECONDS = 12;
/** Under the 4 MB that common forum software allows by default. */
const MAX_BYTES = 3_500_000;
/** Flat shading needs few, and fewer pack smaller. One more stands for "as in the frame before". */
const COLOURS = 127;
/** The palette is chosen from so many frames. */
const SAMPLES = 6;

function paletteOf(frames: Uint8ClampedArray[]): Palette {
  const [size, count] = [frames[0]!.length, Math.min(SAMPLES, frames.length)];
  const sample = new Uint8ClampedArray(size * count);
  for (let at = 0; at < count; at++) sample.set(frames[Math.floor((at * frames.length) / count)]!, at * size);
  return quantize(sample, COLOURS);
}

/** With one frame in every `stride`. */
function encode(
  frames: Uint8Array[],
  palette: Palette,
  { width, height }: HTMLCanvasElement,
  stride: number,
): Uint8Array<ArrayBuffer> {
  const [encoder, unchanged] = [GIFEncoder(), palette.length];
  for (let at = 0; at < frames.length; at += stride) {
    const before = frames[at - stride];
    encoder.writeFrame(
      frames[at]!.map((colour, pixel) => (colour === before?.[pixel] ? unchanged : colour)),
      width,
      height,
      {
        ...(at === 0 && { palette: [...palette, [0, 0, 0]] }),
        delay: FRAME * stride,
        transparent: at > 0,
        transparentIndex: unchanged,
        dispose: 1,
      },
    );
  }
  encoder.finish();
  return encoder.bytes();
}

/** One that would be too large drops frames until it fits. */
export async function gif(
  capture: Capture,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<[gif: Blob, extension: string]> {
  const frames: Uint8ClampedArray[] = [];
  for await (const canvas of capture.film(1000 / FRAME, MAX_SECONDS, signal, onProgress))
    frames.push(canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height).data);
  const palette = paletteOf(frames);
  const indexed = frames.map((frame) => applyPalette(frame, palette));
  for (let stride = 1; ; stride++) {
    const bytes = encode(indexed, palette, capture.canvas, stride);
    if (bytes.length <= MAX_BYTES || stride >= frames.length) return [new Blob([bytes], { type: "image/gif" }), "gif"];
  }
}
