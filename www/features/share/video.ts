// A figure as a video.
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  WebMOutputFormat,
} from "mediabunny";
import type { Capture } from "./capture.js";

const FRAME_RATE = 30;
const MAX_SECONDS = 20;

export async function video(
  capture: Capture,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<[video: Blob, extension: string]> {
  const { canvas } = capture;
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], {
    width: canvas.width,
    height: canvas.height,
  });
  if (!codec)
    throw new Error("this browser can’t encode video on this page. It needs WebCodecs, and https or localhost.");
  const output = new Output({
    format: codec === "avc" ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate: FRAME_RATE });
  try {
    await output.start();
    let frame = 0;
    for await (const _ of capture.film(FRAME_RATE, MAX_SECONDS, signal, onProgress))
      await source.add(frame++ / FRAME_RATE, 1 / FRAME_RATE);
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return [new Blob([output.target.buffer!]), output.format.fileExtension.slice(1)];
}
