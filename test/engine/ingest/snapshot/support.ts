export async function textsOf(snapshot) {
  const texts = {};
  for (const path of snapshot.list()) texts[path] = await snapshot.read(path);
  return texts;
}

export function streamOf(bytes, chunkSize = 65_536) {
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at >= bytes.length) return controller.close();
      controller.enqueue(new Uint8Array(bytes.subarray(at, at + chunkSize)));
      at += chunkSize;
    },
  });
}
