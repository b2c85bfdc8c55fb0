// Films a figure frame by frame, so that a slow machine takes longer and drops nothing.
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  WebMOutputFormat,
} from "mediabunny";
import type { Filmable } from "../../ui/film.js";

const FRAME_RATE = 30;
/** Seconds of video at most. */
export const MAX_SECONDS = 20;

export async function film(
  player: Filmable,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<{ video: Blob; extension: string }> {
  const { app } = player;
  const { from, to } = app.playback.homeRange!;
  const first = player.snapshot();
  // Encoders want even sizes.
  const [width, height] = [first.width & ~1, first.height & ~1];
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height });
  if (!codec)
    throw new Error("this browser can’t encode video on this page. It needs WebCodecs, and https or localhost.");
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const output = new Output({
    format: codec === "avc" ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate: FRAME_RATE });
  const frames = Math.max(Math.floor(Math.min((to - from) / app.playback.speed, MAX_SECONDS) * FRAME_RATE), 1);
  const wasPlaying = app.playback.playing;
  player.setFilming(true);
  try {
    await output.start();
    app.playback.setPlaying(false);
    app.playback.seek(Math.round(from * app.runs.current!.info.tick_rate));
    player.snapshot();
    app.playback.setPlaying(true);
    for (let frame = 0; frame < frames; frame++) {
      signal.throwIfAborted();
      canvas.getContext("2d")!.drawImage(player.snapshot(frame === 0 ? 0 : 1 / FRAME_RATE), 0, 0);
      await source.add(frame / FRAME_RATE, 1 / FRAME_RATE);
      onProgress((frame + 1) / frames);
      await new Promise((resolve) => setTimeout(resolve));
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  } finally {
    player.setFilming(false);
    app.playback.setPlaying(wasPlaying);
  }
  return { video: new Blob([output.target.buffer!]), extension: output.format.fileExtension.slice(1) };
}
