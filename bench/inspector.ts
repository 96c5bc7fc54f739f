import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";

const MEGABYTE = 1024 * 1024;

/** A connection to the isolate's own inspector, since the process's size says little about the 128 MB limit. */
export async function inspect({ inspectorUrl }) {
  const socket = new WebSocket(inspectorUrl, { origin: "http://localhost" });
  await once(socket, "open");
  const waiting = new Map();
  const chunks = [];
  let lastId = 0;
  socket.on("message", (data) => {
    const { id, result, error, method, params } = JSON.parse(data);
    if (method === "HeapProfiler.addHeapSnapshotChunk") chunks.push(params.chunk);
    waiting.get(id)?.(error ? Promise.reject(new Error(error.message)) : result);
    waiting.delete(id);
  });
  socket.on("close", () => {
    for (const settle of waiting.values()) settle(Promise.reject(new Error("The inspector hung up")));
  });
  const send = (method, params = {}) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      socket.send(JSON.stringify({ id: lastId, method, params }));
    });

  /** All that is alive: heap, buffers and Wasm memory. Taking a snapshot collects the garbage first. */
  async function live() {
    await send("HeapProfiler.enable");
    await send("HeapProfiler.takeHeapSnapshot");
    const { snapshot, nodes, strings } = JSON.parse(chunks.splice(0).join(""));
    const fields = snapshot.meta.node_fields;
    const [name, size] = [fields.indexOf("name"), fields.indexOf("self_size")];
    // The heap's own figures leave Wasm memory out. It is by far the largest buffer, and it never shrinks.
    let wasm = 0;
    for (let at = 0; at < nodes.length; at += fields.length) {
      if (/JSArrayBufferData/.test(strings[nodes[at + name]])) wasm = Math.max(wasm, nodes[at + size]);
    }
    return { total: (await inUse()) + wasm / MEGABYTE, wasm: wasm / MEGABYTE };
  }

  async function inUse() {
    const { usedSize, backingStorageSize } = await send("Runtime.getHeapUsage");
    return (usedSize + backingStorageSize) / MEGABYTE;
  }

  /** The most heap and buffers seen while the work runs, garbage included. */
  async function highWater(work) {
    let isDone = false;
    let peak = 0;
    const done = work().finally(() => {
      isDone = true;
    });
    while (!isDone) {
      peak = Math.max(peak, await inUse());
      await sleep(20);
    }
    await done;
    return peak;
  }

  return { send, live, highWater, close: () => socket.terminate() };
}
