/** Bytes. No reader takes more, so a larger file is refused before it fills the memory. */
const LARGEST = 400_000_000;

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > LARGEST) throw new Error(`it is larger than the limit of ${LARGEST / 1e6} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}
